import numpy as np
from pydantic import Field

from harness.data.dataset import Orders, Signal
from harness.data.signals import Starts, windows
from harness.inputs.base import Machine
from harness.inputs.envelope import Demodulating, envelope_spectra
from harness.registry import register

FAULTS = Orders._fields
# How far from its nominal frequency a fault's line may lie, through slip and a nominal speed.
SLIP = 0.02
# The floor beside a line is the median over this many shaft orders on either side.
FLOOR_ORDERS = 2.5


@register("input", "order")
class Order(Demodulating):
    """The envelope spectrum at harmonics of the inner, outer and ball orders, over its floor.

    A row a fault, a column a harmonic: the logarithm of the line over the floor around it. That
    is the same on any machine, whatever its speed, bearing or gain. An unknown order gives zeros.
    """

    version = 1
    needs_one_rate = False

    revolutions: float = Field(11.0, ge=2, le=1000)
    hop: float = Field(0.25, gt=0)
    harmonics: int = Field(3, ge=1, le=20)

    def span(self, machine: Machine) -> tuple[int, int]:
        facts = {
            "rpm": machine.rpm,
            "inner_order": machine.orders.inner,
            "outer_order": machine.orders.outer,
        }
        if machine.rpm is None or None in facts.values():
            lacking = ", ".join(name for name, value in facts.items() if value is None)
            raise ValueError(f"the input 'order' needs its {lacking}")
        self.check_band(machine, max(filter(None, machine.orders)) * machine.rpm / 60)
        turn = machine.rate * 60 / machine.rpm
        return round(self.revolutions * turn), max(round(self.hop * turn), 1)

    def extent(self) -> dict[str, str]:
        return {"length": f"{self.revolutions:g} revolutions", "step": f"{self.hop:g} revolutions"}

    def transform(self, signal: Signal, starts: Starts, machine: Machine) -> Signal:
        rows = windows(signal, starts, self.span(machine)[0])
        spectra, step = envelope_spectra(rows, machine.rate, self.band, oversample=4)
        bins_per_order = (machine.rpm or 0) / 60 / step

        evidence = np.zeros((len(starts), len(FAULTS), self.harmonics), np.float32)
        for fault, order in enumerate(machine.orders):
            if order:
                evidence[:, fault] = self._comb(spectra, order * bins_per_order, bins_per_order)
        return evidence

    def _comb(self, spectra: Signal, fundamental: float, bins_per_order: float) -> Signal:
        """The harmonics at the one slip that suits them best. A stray line fits no such comb."""
        slips = np.linspace(1 - SLIP, 1 + SLIP, 2 * round(SLIP * fundamental * self.harmonics) + 3)
        ratios = np.zeros((len(spectra), len(slips), self.harmonics), np.float32)
        for index, line in enumerate(fundamental * np.arange(1, self.harmonics + 1)):
            teeth = np.round(line * slips).astype(int)
            if teeth[-1] < spectra.shape[1]:
                low = max(line - FLOOR_ORDERS * bins_per_order, bins_per_order / 2)
                around = spectra[:, round(low) : round(line + FLOOR_ORDERS * bins_per_order)]
                floor = np.median(around, 1, keepdims=True)
                # What lies under the floor is noise, however far under.
                ratios[:, :, index] = np.log(np.maximum(spectra[:, teeth] / (floor + 1e-6), 1))
        best: Signal = ratios[np.arange(len(spectra)), ratios.sum(2).argmax(1)]
        return best
