from pydantic import Field
from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses

from ._per_source import PerSourceClassifiers
from .dann import Adversary
from .losses import lmmd, one_hot


def majority_vote(probabilities: Tensor) -> Tensor:
    """The class most of (sources, windows, classes) pick; ties go to the larger probability."""
    votes = one_hot(probabilities.argmax(2), probabilities.shape[2]).sum(0)
    return (votes + probabilities.mean(0) / 2).argmax(1)


def consistency(logits: Tensor) -> Tensor:
    """Cross-entropy between the classifiers' predictions, averaged over ordered pairs."""
    sources = len(logits)
    logs = logits.log_softmax(2)
    others = logs.sum(0) - logs
    return -(logs.exp() * others).sum(2).mean() / max(sources - 1, 1)


@register("method", "mcdann")
class Mcdann(PerSourceClassifiers):
    """Multi-source consistency DANN: LMMD on voted pseudo-labels (doi:10.3390/app121910113)."""

    space = dict.fromkeys(["adversarial", "distance", "consistency"], WEIGHT_RANGE)

    class Params(Settings):
        adversarial: Weight = 1.0
        distance: Weight = 1.0
        consistency: Weight = 1.0
        kernels: int = Field(5, ge=1, le=11)

    def build(self) -> None:
        super().build()
        self.adversary = Adversary(self.setup.sources, self.extractor.width)

    def decide(self, probabilities: Tensor) -> Tensor:
        return majority_vote(probabilities)

    def pair_losses(self, batch: Batch, features: Tensor, hidden: Tensor, target: Tensor) -> Losses:
        params = self.params
        voted = one_hot(majority_vote(target.detach().softmax(2)), self.setup.classes)
        distance = lmmd(features, batch.labels, voted, params.kernels)
        return {
            "adversarial": params.adversarial * self.adversary.loss(features, batch.ramp),
            "distance": params.distance * batch.ramp * distance,
            "consistency": params.consistency * batch.ramp * consistency(target),
        }
