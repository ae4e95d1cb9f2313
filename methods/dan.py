from collections.abc import Iterable
from typing import Literal

import torch
from pydantic import Field
from torch import Tensor

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.method import WEIGHT_RANGE, Batch, Losses, Method, Outputs

from .losses import mmd


def layer_distance(batch: Batch, layers: Iterable[Tensor], kernels: int) -> Tensor:
    """MMD summed over the layers, rising with the ramp."""
    return batch.ramp * torch.stack([mmd(batch.pairs(layer), kernels) for layer in layers]).sum()


class KernelParams(Settings):
    distance: Weight = 1.0
    kernels: int = Field(5, ge=1, le=11)


@register("method", "dan")
class Dan(Method):
    """Deep adaptation network: MK-MMD on the features and dense layers (Long et al., 2015)."""

    space = {"distance": WEIGHT_RANGE}

    class Params(KernelParams):
        layers: list[Literal["features", "hidden", "logits"]] = Field(
            ["features", "hidden", "logits"], min_length=1
        )

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        layers = (getattr(outputs, name) for name in self.params.layers)
        distance = self.params.distance * layer_distance(batch, layers, self.params.kernels)
        return super().losses(batch, outputs) | {"distance": distance}
