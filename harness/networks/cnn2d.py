from itertools import pairwise

from pydantic import Field, PositiveInt
from torch import nn

from harness.networks.base import AsImage, GlobalAverage, Network, Shape
from harness.registry import register


@register("network", "cnn2d")
class Cnn2d(Network):
    """MCDANN's extractor: blocks of conv, ReLU, BatchNorm, conv, ReLU, then average pooling."""

    channels: list[PositiveInt] = Field([16, 32, 64], min_length=1)

    def build(self, shape: Shape) -> nn.Module:
        layers: list[nn.Module] = [AsImage()]
        for inputs, outputs in pairwise([1, *self.channels]):
            layers += [
                nn.Conv2d(inputs, outputs, 3, stride=2, padding=1),
                nn.ReLU(inplace=True),
                nn.BatchNorm2d(outputs),
                nn.Conv2d(outputs, outputs, 3, padding=1),
                nn.ReLU(inplace=True),
            ]
        return nn.Sequential(*layers, GlobalAverage())
