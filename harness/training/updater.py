"""Optimisers, their schedules, and applying a step's updates with them."""

import math
from typing import Any

import torch
from torch import Tensor, nn

from harness.errors import unknown
from harness.study.schema import Train
from harness.training.method import Losses, Method, Updates


def learning_rate(train: Train, epochs_done: float) -> float:
    progress = epochs_done / train.epochs
    factors: dict[str, float] = {
        "constant": 1,
        "cosine": (1 + math.cos(math.pi * progress)) / 2,
        "inverse": (1 + 10 * progress) ** -0.75,  # Ganin et al., 2016
        "step": train.decay ** sum(epochs_done >= epoch for epoch in train.milestones),
    }
    return train.lr * factors[train.schedule]


def rate_scales(method: Method, train: Train) -> dict[nn.Parameter, float]:
    """The factor on the learning rate for the parameters of each of the method's parts."""
    parts = dict(method.named_children()) if method.iterative else {}
    for name in train.lr_scale if parts else ():
        if name not in parts:
            raise ValueError(f"train.lr_scale: {unknown('part', name, parts)}")
    own = method.rate_factors()
    return {
        parameter: train.lr_scale.get(name, 1) * own.get(name, 1)
        for name, part in parts.items()
        for parameter in part.parameters()
    }


def _optimiser(
    parameters: list[nn.Parameter], scales: dict[nn.Parameter, float], train: Train
) -> torch.optim.Optimizer:
    by_scale: dict[float, list[nn.Parameter]] = {}
    for parameter in parameters:
        by_scale.setdefault(scales.get(parameter, 1), []).append(parameter)
    groups: list[dict[str, Any]] = [{"params": p, "scale": scale} for scale, p in by_scale.items()]
    if train.optimiser == "sgd":
        # Not fused: that form needs every parameter from the first step, and a warm-up omits some.
        return torch.optim.SGD(
            groups, momentum=train.momentum, weight_decay=train.weight_decay, foreach=True
        )
    adam = torch.optim.AdamW if train.optimiser == "adamw" else torch.optim.Adam
    return adam(groups, betas=(train.momentum, 0.999), weight_decay=train.weight_decay, fused=True)


class Updater:
    """Applies a method's updates, each to its own parameters alone."""

    def __init__(self, method: Method, train: Train) -> None:
        self.groups = method.parameter_groups() if method.iterative else {}
        scales = rate_scales(method, train)
        self.optimisers = {
            name: _optimiser(group, scales, train) for name, group in self.groups.items()
        }

    def apply(self, groups: str | tuple[str, ...], losses: Losses, lr: float) -> None:
        names = [groups] if isinstance(groups, str) else groups
        parameters = [parameter for name in names for parameter in self.groups[name]]
        torch.stack(list(losses.values())).sum().backward(inputs=parameters)
        for optimiser in (self.optimisers[name] for name in names):
            for group in optimiser.param_groups:
                group["lr"] = lr * group["scale"]
            optimiser.step()
            optimiser.zero_grad()

    def step(self, updates: Updates, lr: float) -> Losses:
        seen: Losses = {}
        for group, losses in updates:
            self.apply(group, losses, lr)
            seen |= {name: loss.detach() for name, loss in losses.items()}
        return seen

    def state(self) -> dict[str, Tensor]:
        return {
            f"{group}/{index}/{name}": value
            for group, parameters in self.groups.items()
            for index, parameter in enumerate(parameters)
            for name, value in self.optimisers[group].state.get(parameter, {}).items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        for key, value in tensors.items():
            group, index, name = key.split("/")
            parameter = self.groups[group][int(index)]
            # Fused Adam walks memory, so a moment needs its parameter's layout back.
            blank = parameter.new_empty(()) if name == "step" else torch.empty_like(parameter)
            self.optimisers[group].state[parameter][name] = blank.copy_(value)
