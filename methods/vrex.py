from torch import Tensor
from torch.nn.functional import cross_entropy

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import Batch, Losses, Method, Outputs


def risk_variance(logits: Tensor, labels: Tensor) -> Tensor:
    """The variance of the sources' mean errors; `labels` is (sources, windows)."""
    errors = cross_entropy(logits, labels.flatten(), reduction="none").view(labels.shape)
    return errors.mean(1).var(correction=0)


@register("method", "vrex")
class Vrex(Method):
    """Risk extrapolation: equal error on all sources, with no target (Krueger et al., 2021)."""

    adapts = False
    min_sources = 2
    space = {"variance": {"loguniform": [0.1, 1000.0]}}

    class Params(Settings):
        variance: Weight = 10.0

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        variance = self.params.variance * batch.ramp * risk_variance(outputs.logits, batch.labels)
        return super().losses(batch, outputs) | {"variance": variance}
