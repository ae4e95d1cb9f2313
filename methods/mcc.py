from pydantic import Field
from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs
from harness.training.scores import entropy


def class_confusion(logits: Tensor, temperature: float) -> Tensor:
    """The share of each class's correlation that lies with others, favouring sure windows."""
    probabilities = (logits / temperature).softmax(1)
    weights = 1 + (-entropy(probabilities.detach())).exp()
    correlation = probabilities.T @ (probabilities * weights[:, None])
    return 1 - (correlation.diagonal() / correlation.sum(1).clamp_min(1e-12)).mean()


@register("method", "mcc")
class Mcc(Method):
    """Minimum class confusion on the target (Jin et al., 2020)."""

    space = {"confusion": WEIGHT_RANGE, "temperature": {"uniform": [1, 4]}}

    class Params(Settings):
        confusion: Weight = 1.0
        temperature: float = Field(2.5, gt=0)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        confusion = class_confusion(batch.target(outputs.logits), self.params.temperature)
        weight = self.params.confusion * batch.ramp
        return super().losses(batch, outputs) | {"confusion": weight * confusion}
