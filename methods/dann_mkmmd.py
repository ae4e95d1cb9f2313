from pydantic import Field

from harness.registry import register
from harness.settings import Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Outputs

from .dan import layer_distance
from .dann import AdversaryParams, Dann


@register("method", "dann_mkmmd")
class DannMkMmd(Dann):
    """DANN with MK-MMD on the features and dense layers: the MCDANN paper's composite model."""

    space = {"adversarial": WEIGHT_RANGE, "distance": WEIGHT_RANGE}

    class Params(AdversaryParams):
        distance: Weight = 1.0
        kernels: int = Field(5, ge=1, le=11)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        distance = self.params.distance * layer_distance(batch, outputs, self.params.kernels)
        return super().losses(batch, outputs) | {"distance": distance}
