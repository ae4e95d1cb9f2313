from pydantic import Field

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from .losses import lmmd


@register("method", "dsan")
class Dsan(Method):
    """Deep subdomain adaptation network: LMMD with soft pseudo-labels (Zhu et al., 2020)."""

    version = 1
    space = {"distance": WEIGHT_RANGE}

    class Params(Settings):
        distance: Weight = 1.0
        kernels: int = Field(5, ge=1, le=11)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        shares = batch.target(outputs.logits).softmax(1)
        distance = lmmd(batch.pairs(outputs.features), batch.labels, shares, self.params.kernels)
        weight = self.params.distance * batch.ramp
        return super().losses(batch, outputs) | {"distance": weight * distance}
