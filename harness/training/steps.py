"""An epoch's steps: which windows and learning rate each one gets, and taking them in turn."""

import math
from typing import NamedTuple

import torch
from torch import Tensor

from harness.study import Train
from harness.training.method import Batch, Losses, Scalar, TrainingData
from harness.training.updater import Updater


class Schedule(NamedTuple):
    """What each step of an epoch gets."""

    rows: Tensor  # (steps, domains, size)
    labels: Tensor  # (steps, sources, size)
    progress: list[float]
    rates: list[float]


class Taken(NamedTuple):
    losses: Losses  # Each one's mean over the steps, still on the device.
    windows: int


def steps_per_epoch(largest_source: int, batch: int) -> int:
    if largest_source < batch:
        raise ValueError(
            f"train.batch is {batch}, but the largest source has only {largest_source} training "
            "windows; lower train.batch or input.stride"
        )
    return largest_source // batch


class Steps:
    def __init__(self, updater: Updater, data: TrainingData, settings: Train) -> None:
        self.updater, self.data, self.settings = updater, data, settings
        self.domains = [*data.sources, data.target] if updater.method.adapts else data.sources

    def take_epoch(self, epoch: int) -> Taken:
        self.updater.method.train()
        return self.follow(self._schedule(epoch))

    def follow(self, schedule: Schedule) -> Taken:
        history: dict[str, list[Tensor]] = {}
        windows = 0
        for step in zip(*schedule, strict=True):
            taken = self.take(*step)
            for name, loss in taken.losses.items():
                history.setdefault(name, []).append(loss)
            windows += taken.windows
        return Taken({name: torch.stack(seen).mean() for name, seen in history.items()}, windows)

    def take(self, rows: Tensor, labels: Tensor, progress: Scalar, rate: Scalar) -> Taken:
        inputs = [x.index_select(0, own) for x, own in zip(self.domains, rows, strict=True)]
        batch = Batch(torch.cat(inputs), labels, progress)
        return Taken(self.updater.step(batch, rate), self.updater.method.trained_on(batch))

    def _schedule(self, epoch: int) -> Schedule:
        size = self.settings.batch
        steps = steps_per_epoch(max(map(len, self.data.sources)), size)
        orders = [_shuffled(len(inputs), steps, size) for inputs in self.domains]
        rows = torch.stack(orders, 1).to(self.data.target.device)
        labels = torch.stack([y[rows[:, index]] for index, y in enumerate(self.data.labels)], 1)
        progress = [(epoch + step / steps) / self.settings.epochs for step in range(steps)]
        return Schedule(rows, labels, progress, list(map(self._learning_rate, progress)))

    def _learning_rate(self, progress: float) -> float:
        decay = (1 + math.cos(math.pi * progress)) / 2 if self.settings.schedule == "cosine" else 1
        return self.settings.lr * decay


def _shuffled(count: int, steps: int, size: int) -> Tensor:
    """Indices for each step; a domain smaller than the epoch is gone through again."""
    passes = [torch.randperm(count) for _ in range(-(-steps * size // count))]
    return torch.cat(passes)[: steps * size].view(steps, size)
