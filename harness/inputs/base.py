"""The settings that all inputs share, and what an input must give."""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from harness.data.dataset import Orders, Signal
from harness.data.signals import Starts
from harness.settings import Settings

# Windows are transformed a block at a time, which keeps memory flat and the work in the cache.
BLOCK_POINTS = 2**15
BLOCK_WINDOWS = 256


class Machine(NamedTuple):
    """What is known of the signal that an input transforms."""

    rate: float
    rpm: float | None = None
    orders: Orders = Orders()


class Input(Settings):
    """Subclasses give `transform`; their fields are keys under a study's `input`."""

    name: ClassVar[str]
    version: ClassVar[int]
    # False if it comes out the same at any rate, so that recordings need not be resampled.
    needs_one_rate: ClassVar[bool] = True

    window: int = Field(1024, ge=16, le=2**22)
    stride: int = Field(128, ge=1)
    per_recording: int | None = Field(None, ge=2)
    rate: float | None = Field(None, ge=100, le=1e7)
    snr_db: float | None = Field(None, ge=-100, le=200)
    noise_seed: int = 0

    def transform(self, signal: Signal, starts: Starts, machine: Machine) -> Signal:
        """An array of (windows, rows, columns) for the windows that begin at `starts`."""
        raise NotImplementedError

    def span(self, machine: Machine) -> tuple[int, int]:
        """A window's length and stride in points. Raises ValueError if `machine` lacks a fact."""
        return self.window, self.stride

    def blocks(self, signal: Signal, starts: Starts, machine: Machine) -> Iterator[Signal]:
        first = 0
        while first < len(starts):
            last = min(
                int(starts.searchsorted(starts[first] + BLOCK_POINTS)), first + BLOCK_WINDOWS
            )
            yield self.transform(signal, starts[first:last], machine).astype(np.float32, copy=False)
            first = last
