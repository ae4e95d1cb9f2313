import torch
from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs


def nuclear_norm_loss(logits: Tensor) -> Tensor:
    """Minus the nuclear norm of the predictions, for each window."""
    probabilities = logits.softmax(1)
    # The decomposition raises on NaN; the sum carries it to the loop, which reports divergence.
    norm: Tensor = torch.linalg.svdvals(probabilities.nan_to_num()).sum() + 0 * probabilities.sum()
    return -norm / len(logits)


@register("method", "bnm")
class Bnm(Method):
    """Batch nuclear-norm maximisation on the target (Cui et al., 2020)."""

    space = {"nuclear": WEIGHT_RANGE}

    class Params(Settings):
        nuclear: Weight = 1.0

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        nuclear = self.params.nuclear * batch.ramp * nuclear_norm_loss(batch.target(outputs.logits))
        return super().losses(batch, outputs) | {"nuclear": nuclear}
