from pydantic import Field
from torch import Tensor
from torch.nn.functional import cross_entropy

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.layers import Heads
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from .losses import reverse_gradient


def disparity_loss(logits: Tensor, rival: Tensor, labelled: int, margin: float) -> Tensor:
    """Low when the rival agrees with the classifier on the first `labelled` rows alone."""
    picked = logits.argmax(1)
    agreement = rival[labelled:].softmax(1).gather(1, picked[labelled:, None])
    on_target = -(1 - agreement).clamp_min(1e-6).log().mean()
    return margin * cross_entropy(rival[:labelled], picked[:labelled]) + on_target


@register("method", "mdd")
class Mdd(Method):
    """Margin disparity discrepancy, against a rival classifier (Zhang et al., 2019)."""

    space = {"disparity": WEIGHT_RANGE, "margin": {"uniform": [1, 6]}}

    class Params(Settings):
        disparity: Weight = 0.1
        margin: float = Field(4.0, gt=0)

    def build(self) -> None:
        super().build()
        self.rival = Heads(1, self.extractor.width, self.setup.classes)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        rival = self.rival(reverse_gradient(outputs.features, batch.ramp)[None])[1][0]
        disparity = disparity_loss(outputs.logits, rival, batch.labels.numel(), self.params.margin)
        return super().losses(batch, outputs) | {"disparity": self.params.disparity * disparity}
