from itertools import pairwise

from pydantic import Field, PositiveInt
from torch import nn

from harness.networks.base import Network, Shape
from harness.registry import register


@register("network", "dense")
class Dense(Network):
    """Dense layers with ReLU on the flattened input, for spectra and orders."""

    widths: list[PositiveInt] = Field([64], min_length=1)

    def build(self, shape: Shape) -> nn.Module:
        layers: list[nn.Module] = [nn.Flatten()]
        for inputs, outputs in pairwise([shape[0] * shape[1], *self.widths]):
            layers += [nn.Linear(inputs, outputs), nn.ReLU(inplace=True)]
        return nn.Sequential(*layers)
