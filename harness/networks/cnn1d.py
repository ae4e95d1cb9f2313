from pydantic import Field
from torch import nn

from harness.networks.base import AsStrip, FlattenMaps, Network, Shape, strip_conv
from harness.networks.pooling import PairPool
from harness.registry import register


@register("network", "cnn1d")
class Cnn1d(Network):
    """The 1-D network of the UDTL benchmark: four convolutions and a dense layer of 256."""

    dropout: float = Field(0.0, ge=0, lt=1)

    def build(self, shape: Shape) -> nn.Module:
        # Max-pooling commutes with ReLU, so it goes first and leaves ReLU fewer values.
        return nn.Sequential(
            AsStrip(),
            *(strip_conv(shape[0], 16, 15), nn.BatchNorm2d(16), nn.ReLU(inplace=True)),
            *(strip_conv(16, 32, 3), nn.BatchNorm2d(32), PairPool(), nn.ReLU()),
            *(strip_conv(32, 64, 3), nn.BatchNorm2d(64), nn.ReLU(inplace=True)),
            *(strip_conv(64, 128, 3), nn.BatchNorm2d(128), nn.AdaptiveMaxPool2d((1, 4)), nn.ReLU()),
            FlattenMaps(),
            nn.Linear(512, 256),
            nn.ReLU(inplace=True),
            nn.Dropout(self.dropout),
        )
