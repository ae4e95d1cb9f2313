from torch import Tensor

from harness.registry import register
from harness.settings import Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses
from harness.training.scores import entropy

from .mcdann import Mcdann


@register("method", "mcdann_diverse")
class DiverseMcdann(Mcdann):
    """MCDANN with a reward for predicting every class. This term is ours, not the paper's."""

    space = Mcdann.space | {"diversity": WEIGHT_RANGE}

    class Params(Mcdann.Params):
        diversity: Weight = 1.0

    def pair_losses(self, batch: Batch, features: Tensor, hidden: Tensor, target: Tensor) -> Losses:
        # Consistency makes predictions sure, and merging two close classes is the easiest way.
        variety = entropy(target.softmax(2).mean((0, 1)))
        return super().pair_losses(batch, features, hidden, target) | {
            "diversity": -self.params.diversity * batch.ramp * variety
        }
