from itertools import pairwise

from pydantic import Field, PositiveInt
from torch import nn

from harness.networks.base import AsStrip, GlobalAverage, Network, Shape, strip_conv
from harness.registry import register


@register("network", "bands")
class Bands(Network):
    """Convolutions along time with frequency bands as channels, for spectrograms."""

    channels: list[PositiveInt] = Field([256], min_length=1)

    def build(self, shape: Shape) -> nn.Module:
        layers: list[nn.Module] = [AsStrip()]
        for depth, (inputs, outputs) in enumerate(pairwise([shape[0], *self.channels])):
            convolution = strip_conv(inputs, outputs, 3, 2 if depth else 1, 1)
            layers += [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        return nn.Sequential(*layers, GlobalAverage())
