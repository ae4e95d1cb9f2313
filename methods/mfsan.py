from torch import Tensor

from harness.registry import register
from harness.settings import Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses

from ._per_source import PerSourceClassifiers
from .dan import KernelParams
from .losses import discrepancy, mmd


@register("method", "mfsan")
class Mfsan(PerSourceClassifiers):
    """MMD in a space of each source's own, and classifiers that agree (Zhu et al., 2019)."""

    min_sources = 2
    space = {"distance": WEIGHT_RANGE, "discrepancy": WEIGHT_RANGE}

    class Params(KernelParams):
        discrepancy: Weight = 1.0

    def pair_losses(self, batch: Batch, features: Tensor, hidden: Tensor, target: Tensor) -> Losses:
        return {
            "distance": self.params.distance * batch.ramp * mmd(hidden, self.params.kernels),
            "discrepancy": self.params.discrepancy * batch.ramp * discrepancy(target),
        }
