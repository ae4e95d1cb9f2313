from pydantic import Field, PositiveFloat
from torch import Tensor, nn

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.layers import Heads
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from .losses import domain_loss, reverse_gradient


class Adversary(Heads):
    """A discriminator for each source, which tells its features from the target's."""

    def __init__(self, sources: int, width: int, dropout: float = 0) -> None:
        super().__init__(sources, width, 1)
        if dropout:  # In place of BatchNorm, as in UDTL.
            self.norm = nn.Dropout(dropout)  # type: ignore[assignment]

    def loss(self, pairs: Tensor, ramp: float, weights: Tensor | None = None) -> Tensor:
        # The ramp scales what reaches the extractor; the discriminators learn from the start.
        return domain_loss(self(reverse_gradient(pairs, ramp))[1], weights)


class AdversaryParams(Settings):
    adversarial: Weight = 1.0
    adversary_rate: PositiveFloat = 1.0
    adversary_dropout: float = Field(0.0, ge=0, lt=1)


@register("method", "dann")
class Dann(Method):
    """Domain-adversarial network, with a discriminator for each source (Ganin et al., 2016)."""

    space = {"adversarial": WEIGHT_RANGE}

    class Params(AdversaryParams):
        adversarial: Weight = 3.0
        # A discriminator that lags is overshot, and the domains swap places instead of meeting.
        adversary_rate: PositiveFloat = 10.0

    def build(self) -> None:
        super().build()
        width, dropout = self.extractor.width, self.params.adversary_dropout
        self.adversary = Adversary(self.setup.sources, width, dropout)

    def rate_factors(self) -> dict[str, float]:
        return {"adversary": self.params.adversary_rate}

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        adversarial = self.adversary.loss(batch.pairs(outputs.features), batch.ramp)
        return super().losses(batch, outputs) | {
            "adversarial": self.params.adversarial * adversarial
        }
