from torch import Tensor

from harness.registry import register
from harness.training.method import Batch, Losses, Method, Outputs
from harness.training.scores import entropy

from .dann import Adversary, AdversaryParams, Dann


def multilinear_map(features: Tensor, probabilities: Tensor) -> Tensor:
    """Each window's outer product. The predictions condition; no gradient goes through them."""
    return (probabilities.detach()[:, :, None] * features[:, None]).flatten(1)


def entropy_weights(probabilities: Tensor) -> Tensor:
    """1 + exp(-entropy) for each window of pairs, scaled to a mean of one within each domain."""
    weights: Tensor = (1 + (-entropy(probabilities.detach())).exp()).unflatten(1, (2, -1))
    return (weights / weights.mean(2, keepdim=True)).flatten(1)


@register("method", "cdan")
class Cdan(Method):
    """Conditional adversarial adaptation, with entropy weights (Long et al., 2018)."""

    space = Dann.space

    class Params(AdversaryParams):
        entropy_weights: bool = True

    def build(self) -> None:
        super().build()
        width = self.extractor.width * self.setup.classes
        self.adversary = Adversary(self.setup.sources, width, self.params.adversary_dropout)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        probabilities = outputs.logits.softmax(1)
        weights = (
            entropy_weights(batch.pairs(probabilities)) if self.params.entropy_weights else None
        )
        conditioned = batch.pairs(multilinear_map(outputs.features, probabilities))
        adversarial = self.params.adversarial * self.adversary.loss(
            conditioned, batch.ramp, weights
        )
        return super().losses(batch, outputs) | {"adversarial": adversarial}
