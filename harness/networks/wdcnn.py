from itertools import pairwise

from torch import nn

from harness.networks.base import AsStrip, FlattenMaps, Network, Shape, strip_conv
from harness.registry import register


@register("network", "wdcnn")
class Wdcnn(Network):
    """A first kernel of 64 points at stride 16, then four small ones (Zhang et al., 2017)."""

    def build(self, shape: Shape) -> nn.Module:
        layers: list[nn.Module] = [AsStrip()]
        for depth, (inputs, outputs) in enumerate(pairwise([shape[0], 16, 32, 64, 64, 64])):
            kernel, stride, padding = (3, 1, 1) if depth else (64, 16, 24)
            layers += [
                strip_conv(inputs, outputs, kernel, stride, padding),
                nn.BatchNorm2d(outputs),
                nn.MaxPool2d((1, 2), ceil_mode=True),
                nn.ReLU(inplace=True),
            ]
        return nn.Sequential(*layers, FlattenMaps())
