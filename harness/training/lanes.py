"""Lanes let trials take turns in one process, each as if it were alone."""

from collections.abc import Iterator
from contextlib import contextmanager

import torch


class Lane:
    """Random numbers of its own."""

    def __init__(self) -> None:
        self._random_state = torch.get_rng_state()

    @property
    def is_busy(self) -> bool:
        return False

    @contextmanager
    def entered(self) -> Iterator[None]:
        with torch.random.fork_rng([]):
            torch.set_rng_state(self._random_state)
            yield
            self._random_state = torch.get_rng_state()


class GpuLane(Lane):
    """A stream of its own too, so that its kernels overlap with the other lanes'."""

    def __init__(self) -> None:
        super().__init__()
        self._stream = torch.cuda.Stream()
        self._generator = torch.Generator(self._stream.device)

    @property
    def is_busy(self) -> bool:
        return not self._stream.query()

    @contextmanager
    def entered(self) -> Iterator[None]:
        default = torch.cuda.default_generators[self._stream.device.index]
        outer = default.graphsafe_get_state()
        default.graphsafe_set_state(self._generator)
        try:
            with super().entered(), torch.cuda.stream(self._stream):
                yield
        finally:
            default.graphsafe_set_state(outer)


def open_lane(device: torch.device) -> Lane:
    return GpuLane() if device.type == "cuda" else Lane()


def in_gpu_lane() -> bool:
    return bool(torch.cuda.current_stream() != torch.cuda.default_stream())
