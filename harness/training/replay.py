"""Steps as a CUDA graph. Launching a small network's kernels takes longer than running them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import torch
from torch import Tensor

from harness.study import Train
from harness.training.method import Method, TrainingData
from harness.training.steps import Schedule, Steps, Taken
from harness.training.updater import Updater


def is_replayable(method: Method) -> bool:
    """Each class must say so itself: what a subclass adds in Python would run only once."""
    return all(vars(type(each)).get("replayable") for each in (method, method.setup.network))


class ReplayedSteps(Steps):
    """Records one step, which finds its place in the epoch on the device. Runs in a `Lane`."""

    def __init__(self, updater: Updater, data: TrainingData, settings: Train) -> None:
        super().__init__(updater, data, settings)
        self.graph: torch.cuda.CUDAGraph | None = None
        self.cursor = torch.zeros(1, dtype=torch.long, device=data.target.device)

    def follow(self, schedule: Schedule) -> Taken:
        indices = torch.cat([schedule.rows, schedule.labels], 1)
        scalars = torch.tensor([schedule.progress, schedule.rates]).T
        steps = replays = len(indices)
        self.cursor.zero_()
        if self.graph is None:
            self.indices, self.scalars = indices, scalars.to(indices.device)
            # A first, ordinary step makes the optimiser's state and the libraries' workspaces.
            with _without_reading_back():
                self.first = self._take_next()
            self.totals = _stacked(self.first)
            self.graph = self._record()
            replays -= 1
        else:
            self.indices.copy_(indices)
            self.scalars.copy_(scalars)
            self.totals.zero_()
        for _ in range(replays):
            self.graph.replay()
        means = dict(zip(self.first.losses, self.totals / steps, strict=True))
        return Taken(means, steps * self.first.windows)

    def _take_next(self) -> Taken:
        indices, scalars = (x.index_select(0, self.cursor)[0] for x in (self.indices, self.scalars))
        self.cursor += 1
        domains = len(self.domains)
        return self.take(indices[:domains], indices[domains:], *scalars)

    def _record(self) -> torch.cuda.CUDAGraph:
        # Not `torch.cuda.graph`, which records on a stream that all trials would share.
        torch.cuda.empty_cache()  # Frees the memory of finished trials' graphs.
        graph = torch.cuda.CUDAGraph()
        graph.capture_begin()
        try:
            self.totals += _stacked(self._take_next())
        finally:
            graph.capture_end()
        return graph


def _stacked(taken: Taken) -> Tensor:
    return torch.stack(list(taken.losses.values()))


@contextmanager
def _without_reading_back() -> Iterator[None]:
    """Fails the one trial here. During recording, the same slip would break the whole process."""
    with warnings.catch_warnings(action="ignore"):
        torch.cuda.set_sync_debug_mode("error")
        try:
            yield
        finally:
            torch.cuda.set_sync_debug_mode("default")
