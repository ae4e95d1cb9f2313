from torch.nn.functional import mse_loss

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from ._decoder import Decoder


@register("method", "drcn")
class Drcn(Method):
    """Classify the source and reconstruct the target from one encoder (Ghifary et al., 2016)."""

    space = {"reconstruction": WEIGHT_RANGE}

    class Params(Settings):
        reconstruction: Weight = 1.0

    def build(self) -> None:
        super().build()
        self.decoder = Decoder(self.extractor.width, self.setup.shape)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        error = mse_loss(self.decoder(batch.target(outputs.features)), batch.target(batch.inputs))
        return super().losses(batch, outputs) | {
            "reconstruction": self.params.reconstruction * error
        }
