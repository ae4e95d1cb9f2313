"""Max-pooling by two on strips, which is faster on a processor than the general layer."""

from typing import Any

import torch
from torch import Tensor, nn


class _PairMax(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, pairs: Tensor) -> Tensor:
        first, second = pairs.unbind(-2)
        context.save_for_backward(second - first)
        return torch.maximum(first, second)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        (lead,) = context.saved_tensors
        pairs = gradient.new_empty((*gradient.shape[:-1], 2, gradient.shape[-1]))
        first, second = pairs.unbind(-2)
        torch.ops.aten.threshold_backward(gradient, lead, 0, grad_input=second)
        torch.sub(gradient, second, out=first)
        return pairs


class PairPool(nn.Module):
    """MaxPool2d((1, 2)), without its array of indices."""

    def forward(self, maps: Tensor) -> Tensor:
        last = maps.permute(0, 2, 3, 1)
        pairs = last[:, :, : last.shape[2] // 2 * 2].unflatten(2, (-1, 2))
        pooled: Tensor = _PairMax.apply(pairs)  # type: ignore[no-untyped-call]
        return pooled.permute(0, 3, 1, 2)
