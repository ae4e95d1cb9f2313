from harness.registry import register
from harness.settings import Weight
from harness.training.method import Batch, Losses, Method, Outputs

from .dan import Dan, KernelParams
from .losses import lmmd


@register("method", "dsan")
class Dsan(Method):
    """Deep subdomain adaptation network: LMMD with soft pseudo-labels (Zhu et al., 2020)."""

    space = Dan.space

    class Params(KernelParams):
        distance: Weight = 3.0

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        shares = batch.target(outputs.logits).softmax(1)
        distance = lmmd(batch.pairs(outputs.features), batch.labels, shares, self.params.kernels)
        weight = self.params.distance * batch.ramp
        return super().losses(batch, outputs) | {"distance": weight * distance}
