"""The decoder that the reconstructing methods share."""

from torch import Tensor, nn

from harness.networks.base import FlattenMaps, Shape

CHANNELS = 32
STRETCH = 16


class Decoder(nn.Module):
    """From features back to an input: a dense layer, then convolutions that stretch it 16-fold."""

    def __init__(self, width: int, shape: Shape) -> None:
        super().__init__()
        self.rows, self.columns = shape
        self.steps = -(-self.columns // STRETCH)
        self.dense = nn.Linear(width, self.steps * CHANNELS)
        self.convolutions = nn.Sequential(
            nn.BatchNorm2d(CHANNELS),
            nn.ReLU(inplace=True),
            nn.Conv2d(CHANNELS, CHANNELS, (1, 3), padding=(0, 1)),
            nn.ReLU(inplace=True),
            # A transposed convolution in its faster, sub-pixel form: channels become points.
            nn.Conv2d(CHANNELS, STRETCH * self.rows, (1, 3), padding=(0, 1)),
            FlattenMaps(),
        )

    def forward(self, features: Tensor) -> Tensor:
        maps = self.dense(features).view(-1, 1, self.steps, CHANNELS).permute(0, 3, 1, 2)
        points: Tensor = self.convolutions(maps).view(len(features), -1, self.rows)
        return points[:, : self.columns].transpose(1, 2)
