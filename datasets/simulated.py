from collections.abc import Iterator
from pathlib import Path

import numpy as np
from pydantic import Field, PositiveFloat

from harness.data.dataset import Dataset, Recording, Signal
from harness.registry import register
from harness.settings import Settings, seed_from

from .cwru import ORDERS_6205

CLASSES = ("normal", "inner", "outer", "ball")
CAGE_ORDER = 0.4


class Rig(Settings):
    """A simulated machine: its speed in r/min, and its resonance in hertz."""

    rpm: float = Field(ge=60, le=60_000)
    resonance: PositiveFloat


def simulate(
    fault: str, rig: Rig, rate: float, seconds: float, noise: float, seed: int, slip: float = 0.01
) -> Signal:
    """Impacts at the fault's frequency, ringing a resonance, over shaft tones and noise.

    `fault` is normal, inner, outer or ball. The signal is (seconds * rate,).
    """
    random = np.random.default_rng(seed)
    times = np.arange(round(seconds * rate)) / rate
    shaft = rig.rpm / 60
    impacts = 0.05 * random.standard_normal(len(times))  # Healthy rolling rings it a little too.
    if fault != "normal":
        frequency = getattr(ORDERS_6205, fault) * shaft
        gaps = (1 + slip * random.standard_normal(int(1.1 * seconds * frequency) + 2)) / frequency
        moments = np.cumsum(gaps)
        moments = moments[moments < times[-1]]
        # A fault that turns passes through the load zone: once a turn of the shaft, or of the cage.
        turns = {"inner": shaft, "ball": CAGE_ORDER * shaft, "outer": 0}[fault]
        strengths = 1 + (0.6 * np.cos(2 * np.pi * turns * moments) if turns else 0 * moments)
        impacts[np.round(moments * rate).astype(int)] += strengths
    decay = times[: round(0.008 * rate)]
    ring = np.exp(-700 * decay) * np.sin(2 * np.pi * rig.resonance * decay)
    tones = sum(
        0.1 / order * np.sin(2 * np.pi * (order * shaft * times + random.random()))
        for order in (1, 2)
    )
    hiss = noise * random.standard_normal(len(times))
    signal: Signal = np.convolve(impacts, ring)[: len(times)] + tones + hiss
    return signal


@register("dataset", "simulated")
class Simulated(Dataset):
    """Simulated bearings, whose speed and resonance differ by domain. Needs no download."""

    title = "Bearing simulator"
    licence = "made on the spot"
    simulated = True

    rigs: list[Rig] = Field(
        [
            Rig(rpm=1700, resonance=1800),
            Rig(rpm=1800, resonance=3000),
            Rig(rpm=1900, resonance=4400),
        ],
        min_length=1,
    )
    rate: float = Field(12_000, ge=1000, le=200_000)
    seconds: float = Field(6, ge=0.01, le=600)
    noise: float = Field(0.1, ge=0)
    repeats: int = Field(1, ge=1, le=100)
    seed: int = 0

    def catalogue(self) -> Iterator[Recording]:
        for number, rig in enumerate(self.rigs):
            for fault in CLASSES:
                for repeat in range(self.repeats):
                    yield Recording(
                        self,
                        f"{number}/{fault}-{repeat}",
                        # So that even a bare table of numbers says what its data is.
                        condition=f"simulated-{number}",
                        label=fault,
                        rate=self.rate,
                        location=fault,
                        bearing=f"{fault}-{repeat}",
                        rpm=rig.rpm,
                        orders=ORDERS_6205,
                    )

    def read(self, recording: Recording, path: Path) -> Signal:
        rig, seed = self.rigs[int(path.parent.name)], seed_from(self.seed, recording.file)
        return simulate(path.name.split("-")[0], rig, self.rate, self.seconds, self.noise, seed)
