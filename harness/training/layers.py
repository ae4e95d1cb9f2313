"""Modules that methods are built from."""

import torch
from torch import Tensor, nn

from harness.networks.base import Network, Shape


class Extractor(nn.Module):
    """The study's network, run in the trial's precision. Its features are always float32."""

    def __init__(self, network: Network, shape: Shape, bfloat16: bool) -> None:
        super().__init__()
        self.body = network.build(shape).to(memory_format=torch.channels_last)  # type: ignore[call-overload]
        self.uses_bfloat16 = bfloat16
        with torch.no_grad():
            self.width: int = self.body.eval()(torch.zeros(1, *shape)).shape[1]
        self.body.train()

    def forward(self, inputs: Tensor) -> Tensor:
        if not self.uses_bfloat16:
            return self.body(inputs)  # type: ignore[no-any-return]
        with torch.autocast(inputs.device.type, torch.bfloat16):
            return self.body(inputs).float()  # type: ignore[no-any-return]


class StackedLinear(nn.Module):
    """`count` independent dense layers as one batched product, initialised like nn.Linear."""

    def __init__(self, count: int, inputs: int, outputs: int) -> None:
        super().__init__()
        bound = inputs**-0.5
        self.weight = nn.Parameter(torch.empty(count, inputs, outputs).uniform_(-bound, bound))
        self.bias = nn.Parameter(torch.empty(count, 1, outputs).uniform_(-bound, bound))

    def forward(self, inputs: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, inputs, self.weight)


class Heads(nn.Module):
    """`count` independent heads of dense, BatchNorm, ReLU, dense: classifiers or discriminators.

    Takes (count, windows, inputs), and gives the hidden layer and the logits in that layout.
    """

    def __init__(self, count: int, inputs: int, outputs: int, hidden: int = 64) -> None:
        super().__init__()
        self.count = count
        self.first = StackedLinear(count, inputs, hidden)
        self.norm = nn.BatchNorm1d(count * hidden)
        self.second = StackedLinear(count, hidden, outputs)

    def forward(self, features: Tensor) -> tuple[Tensor, Tensor]:
        side_by_side = self.first(features).transpose(0, 1)
        normalised = self.norm(side_by_side.flatten(1)).view(side_by_side.shape)
        hidden = normalised.relu().transpose(0, 1)
        return hidden, self.second(hidden)
