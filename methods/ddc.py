from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs


def linear_mmd(pairs: Tensor) -> Tensor:
    """The squared distance between each source's mean and the target's."""
    source, target = pairs.chunk(2, 1)
    return (source.mean(1) - target.mean(1)).square().sum(1).mean()


@register("method", "ddc")
class Ddc(Method):
    """Deep domain confusion: linear MMD on the layer before the output (Tzeng et al., 2014)."""

    space = {"distance": WEIGHT_RANGE}

    class Params(Settings):
        distance: Weight = 0.25

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        distance = self.params.distance * batch.ramp * linear_mmd(batch.pairs(outputs.hidden))
        return super().losses(batch, outputs) | {"distance": distance}
