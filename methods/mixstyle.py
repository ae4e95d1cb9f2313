import torch
from pydantic import Field
from torch import Tensor, nn

from harness.registry import register
from harness.settings import Settings
from harness.training.method import Method

DRAWS = 4096


def mix_styles(maps: Tensor, partners: Tensor, shares: Tensor) -> Tensor:
    """Give each window's channels a blend of their own mean and deviation with a partner's."""
    plain = maps.detach().float()
    mean = plain.mean((2, 3), keepdim=True)
    deviation = ((plain - mean).square().mean((2, 3), keepdim=True) + 1e-6).sqrt()
    shares = shares.view(-1, 1, 1, 1)
    scale = torch.lerp(deviation[partners], deviation, shares) / deviation
    shift = torch.lerp(mean[partners], mean, shares) - mean * scale
    return maps * scale.to(maps.dtype) + shift.to(maps.dtype)


@register("method", "mixstyle")
class MixStyle(Method):
    """Mix early feature statistics among windows, with no target (Zhou et al., 2021)."""

    adapts = False
    space = {"probability": {"uniform": [0.05, 0.9]}, "alpha": {"loguniform": [0.05, 1.0]}}
    shares: Tensor

    class Params(Settings):
        probability: float = Field(0.1, ge=0, le=1)
        alpha: float = Field(0.1, gt=0)
        layers: int = Field(2, ge=1)

    def build(self) -> None:
        super().build()
        norms = [each for each in self.extractor.modules() if isinstance(each, nn.BatchNorm2d)]
        if not norms:
            raise ValueError("MixStyle needs a convolutional network with BatchNorm")
        # Never the last, whose statistics are the class: its authors found that this does harm.
        for norm in norms[:-1][: self.params.layers]:
            norm.register_forward_hook(lambda _module, _inputs, maps: self._mix(maps))
        if len(norms) == 1:  # Then only the input is early.
            first = next(each for each in self.extractor.modules() if isinstance(each, nn.Conv2d))
            first.register_forward_pre_hook(lambda _module, inputs: self._mix(inputs[0]))
        # Drawn ahead, since the Beta sampler checks its arguments on the host.
        beta = torch.distributions.Beta(self.params.alpha, self.params.alpha)
        self.register_buffer("shares", beta.sample((DRAWS,)))

    def _mix(self, maps: Tensor) -> Tensor:
        if not self.training:
            return maps
        count, device = len(maps), maps.device
        shares = self.shares[torch.randint(DRAWS, (count,), device=device)]
        is_on = torch.rand((), device=device) < self.params.probability
        return mix_styles(maps, torch.randperm(count, device=device), 1 + is_on * (shares - 1))
