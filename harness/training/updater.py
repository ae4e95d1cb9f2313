"""Optimisers, and applying a step's updates with them."""

import torch
from torch import Tensor

from harness.training.method import Batch, Losses, Method


class Updater:
    """Applies a method's updates, each to its own parameters alone."""

    def __init__(self, method: Method, weight_decay: float = 0) -> None:
        self.method = method
        self.groups = method.parameter_groups() if method.iterative else {}
        self.optimisers = {
            name: torch.optim.Adam(group, weight_decay=weight_decay, fused=True)
            for name, group in self.groups.items()
        }

    def apply(self, groups: str | tuple[str, ...], losses: Losses, lr: float) -> None:
        names = [groups] if isinstance(groups, str) else groups
        parameters = [parameter for name in names for parameter in self.groups[name]]
        torch.stack(list(losses.values())).sum().backward(inputs=parameters)
        for optimiser in (self.optimisers[name] for name in names):
            optimiser.param_groups[0]["lr"] = lr
            optimiser.step()
            optimiser.zero_grad()

    def step(self, batch: Batch, lr: float) -> Losses:
        seen: Losses = {}
        for group, losses in self.method.updates(batch):
            self.apply(group, losses, lr)
            seen |= {name: loss.detach() for name, loss in losses.items()}
        return seen

    def state(self) -> dict[str, Tensor]:
        return {
            f"{group}/{index}/{name}": value
            for group, optimiser in self.optimisers.items()
            for index, state in optimiser.state_dict()["state"].items()
            for name, value in state.items()
        }

    def restore(self, tensors: dict[str, Tensor]) -> None:
        for key, value in tensors.items():
            group, index, name = key.split("/")
            parameter = self.groups[group][int(index)]
            # Fused Adam walks memory, so a moment needs its parameter's layout back.
            blank = parameter.new_empty(()) if name == "step" else torch.empty_like(parameter)
            self.optimisers[group].state[parameter][name] = blank.copy_(value)
