import torch
from pydantic import Field
from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from .losses import mmd


def layer_distance(batch: Batch, outputs: Outputs, kernels: int) -> Tensor:
    """MMD summed over the features and both dense layers, rising with the ramp."""
    return batch.ramp * torch.stack([mmd(batch.pairs(layer), kernels) for layer in outputs]).sum()


@register("method", "dan")
class Dan(Method):
    """Deep adaptation network: MK-MMD on the features and dense layers (Long et al., 2015)."""

    version = 1
    space = {"distance": WEIGHT_RANGE}

    class Params(Settings):
        distance: Weight = 1.0
        kernels: int = Field(5, ge=1, le=11)

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        distance = self.params.distance * layer_distance(batch, outputs, self.params.kernels)
        return super().losses(batch, outputs) | {"distance": distance}
