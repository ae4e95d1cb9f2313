import torch
from torch import Tensor, nn
from torch.nn.functional import normalize, softplus

from harness.networks.base import AsStrip, GlobalAverage
from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Method, Updates

from ._decoder import Decoder
from .dann import Adversary

WIDE = 512


def difference_loss(private: Tensor, shared: Tensor) -> Tensor:
    """Soft orthogonality (Bousmalis et al., 2016): the squared Frobenius norm of their product.

    Features are centred and each window's scaled to unit length, or shrinking them would do.
    The product is divided by the batch, so that the weight means the same at any batch size.
    """
    private, shared = (normalize(each - each.mean(0), dim=1) for each in (private, shared))
    if shared.shape[1] > WIDE:  # The same value, with no matrix of the width squared.
        return (private @ private.T * (shared @ shared.T)).sum() / len(private) ** 2
    return (private.T @ shared / len(private)).square().sum()


def realness_discriminator(rows: int) -> nn.Module:
    """No BatchNorm, through which originals and reconstructions would tell on each other."""
    return nn.Sequential(
        AsStrip(),
        nn.Conv2d(rows, 16, (1, 32), (1, 16), (0, 16)),
        nn.LeakyReLU(0.2),
        nn.Conv2d(16, 32, (1, 5), (1, 4), (0, 2)),
        nn.LeakyReLU(0.2),
        GlobalAverage(),
        nn.Linear(32, 1),
    )


@register("method", "dsran")
class Dsran(Method):
    """Domain separation with adversarial reconstruction (doi:10.1155/2021/5540084)."""

    space = dict.fromkeys(
        ["difference", "similarity", "reconstruction", "discrimination"], WEIGHT_RANGE
    )

    class Params(Settings):
        difference: Weight = 0.3
        similarity: Weight = 1.0
        reconstruction: Weight = 1.0
        discrimination: Weight = 1.0

    def build(self) -> None:
        """A part that no loss needs is not built."""
        super().build()
        params, width = self.params, self.extractor.width
        if params.similarity:
            self.adversary = Adversary(self.setup.sources, width)
        if params.difference or params.reconstruction:
            domains = self.setup.sources + 1
            self.private = nn.ModuleList(self.setup.extractor() for _ in range(domains))
        if params.reconstruction:
            self.reconstructor = Decoder(width, self.setup.shape)
            self.discriminator = realness_discriminator(self.setup.shape[0])

    def parameter_groups(self) -> dict[str, list[nn.Parameter]]:
        groups: dict[str, list[nn.Parameter]] = {}
        for name, parameter in self.named_parameters():
            group = "discriminator" if name.startswith("discriminator.") else "main"
            groups.setdefault(group, []).append(parameter)
        return groups

    def updates(self, batch: Batch) -> Updates:
        params, size = self.params, batch.labels.shape[1]
        outputs = self(batch.inputs)
        shared, losses = outputs.features, self.losses(batch, outputs)
        if params.similarity:
            losses["similarity"] = params.similarity * self.adversary.loss(
                batch.pairs(shared), batch.ramp
            )
        if params.difference or params.reconstruction:
            private = [
                own(x) for own, x in zip(self.private, batch.inputs.split(size), strict=True)
            ]
        if params.difference:
            differences = list(map(difference_loss, private, shared.split(size)))
            losses["difference"] = params.difference * torch.stack(differences).sum()
        if params.reconstruction:
            rebuilt = self.reconstructor(shared + torch.cat(private))
            if params.discrimination:
                real, fake = self.discriminator(torch.cat([batch.inputs, rebuilt.detach()])).chunk(
                    2
                )
                # softplus(-x) and softplus(x) are binary cross-entropy with labels 1 and 0.
                discrimination = (softplus(-real) + softplus(fake)).mean() / 2
                yield "discriminator", {"discrimination": params.discrimination * discrimination}
            losses["reconstruction"] = (
                params.reconstruction * softplus(-self.discriminator(rebuilt)).mean()
            )
        yield "main", losses
