"""Losses that several methods share. They are pure, and never read a value back to the host.

`pairs` is (sources, windows, width): a source's rows, then the target's. A loss on pairs is
the mean over the sources.
"""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from harness.training.scores import entropy


class _ReverseGradient(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, strength: float) -> Tensor:
        context.strength = strength
        return values.view_as(values)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return gradient * -context.strength, None


def reverse_gradient(values: Tensor, strength: float) -> Tensor:
    """The identity on any shape, whose gradient is times -strength (Ganin et al., 2016)."""
    return _ReverseGradient.apply(values, strength)  # type: ignore[no-any-return, no-untyped-call]


def one_hot(classes: Tensor, count: int) -> Tensor:
    """From (...) to (..., count), as floats."""
    return (classes[..., None] == torch.arange(count, device=classes.device)).float()


def domain_loss(logits: Tensor, weights: Tensor | None = None) -> Tensor:
    """Binary cross-entropy on (sources, windows, 1), whose first half is the source's."""
    count = logits.shape[1]
    is_source = (torch.arange(count, device=logits.device) < count // 2).float()
    return binary_cross_entropy_with_logits(
        logits[..., 0], is_source.expand(len(logits), -1), weights
    )


def gaussian_kernel(pairs: Tensor, kernels: int) -> Tensor:
    """From pairs to (sources, windows, windows): the mean of `kernels` Gaussian kernels.

    Their widths double, and are centred on the mean squared distance between the windows.
    """
    # Centring keeps the Gram matrix from cancelling away small distances.
    centred = pairs - pairs.detach().mean(1, keepdim=True)
    norms = centred.square().sum(2, keepdim=True)
    count = pairs.shape[1]
    # It stays in the graph. Detached, it would reward shrinking the features until they die.
    bandwidth = (2 * norms.sum(1, keepdim=True) / (count - 1)).clamp_min(1e-8)
    widest = bandwidth * 2 ** (kernels - 1 - kernels // 2)
    scaled = norms / widest
    kernel = torch.baddbmm(-scaled - scaled.mT, centred * (2 / widest), centred.mT).exp()
    total = kernel
    for _ in range(kernels - 1):  # Squaring a Gaussian halves its width, and is cheaper than exp.
        kernel = kernel * kernel
        total = total + kernel
    return total / kernels


def kernel_distance(kernel: Tensor, sources: int) -> Tensor:
    """The squared distance between the mean embeddings of the first `sources` rows and the rest."""
    count = kernel.shape[1]
    is_source = torch.arange(count, device=kernel.device) < sources
    weights = is_source * (1 / sources + 1 / (count - sources)) - 1 / (count - sources)
    return (kernel @ weights @ weights).mean()


def mmd(pairs: Tensor, kernels: int, sources: int | None = None) -> Tensor:
    """Squared maximum mean discrepancy (Gretton et al., 2012); MK-MMD with several kernels.

    From pairs to a scalar. The first `sources` windows are the source's; by default, half.
    """
    return kernel_distance(gaussian_kernel(pairs, kernels), sources or pairs.shape[1] // 2)


def lmmd(pairs: Tensor, labels: Tensor, target_shares: Tensor, kernels: int) -> Tensor:
    """Local MMD (Zhu et al., 2020): MMD within each class that both sides hold, averaged.

    `labels` is (sources, windows); `target_shares` is (windows, classes), soft or one-hot.
    """
    classes = target_shares.shape[1]
    source = one_hot(labels, classes)
    target = target_shares.detach().expand(len(labels), -1, -1)
    in_both = (source.sum(1) > 0) & (one_hot(target.argmax(2), classes).sum(1) > 0)
    sides = [side / side.sum(1, keepdim=True).clamp_min(1e-12) for side in (source, target)]
    weights = torch.cat([sides[0], -sides[1]], 1) * in_both[:, None]
    distances = (gaussian_kernel(pairs, kernels) @ weights * weights).sum((1, 2))
    return (distances / in_both.sum(1).clamp_min(1)).mean()


def discrepancy(logits: Tensor) -> Tensor:
    """The mean absolute difference of (classifiers, windows, classes) predictions, over pairs."""
    count, probabilities = len(logits), logits.softmax(2)
    return (probabilities[:, None] - probabilities).abs().mean() * count / max(count - 1, 1)


def information_loss(logits: Tensor, diversity: float = 1.0) -> Tensor:
    """The mean entropy of predictions, less the entropy of their mean (Krause et al., 2010).

    From (windows, classes) to a scalar.
    """
    probabilities = logits.softmax(1)
    return entropy(probabilities).mean() - diversity * entropy(probabilities.mean(0))
