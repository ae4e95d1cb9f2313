from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs


def coral_loss(pairs: Tensor) -> Tensor:
    """The squared Frobenius distance between covariances, over four times the squared width."""
    centred = (side - side.mean(1, keepdim=True) for side in pairs.chunk(2, 1))
    source, target = (side.mT @ side / (side.shape[1] - 1) for side in centred)
    return (source - target).square().mean() / 4


@register("method", "coral")
class Coral(Method):
    """Deep CORAL: align the covariances of the last layer (Sun and Saenko, 2016)."""

    space = {"distance": WEIGHT_RANGE}

    class Params(Settings):
        distance: Weight = 1.0

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        distance = self.params.distance * batch.ramp * coral_loss(batch.pairs(outputs.logits))
        return super().losses(batch, outputs) | {"distance": distance}
