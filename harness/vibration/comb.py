"""How far a fault's harmonics stand over the floor of an envelope spectrum."""

import numpy as np

from harness.data.dataset import Signal

# How far from its nominal frequency a fault's line may lie, through slip and a nominal speed.
SLIP = 0.02
# The floor beside a line is the median over this many shaft orders on either side.
FLOOR_ORDERS = 2.5


def comb_evidence(spectra: Signal, order: float, bins_per_order: float, harmonics: int) -> Signal:
    """From (windows, bins) to (windows, harmonics): the logarithm of each line over its floor.

    The harmonics are taken at the one slip that suits them best. A stray line fits no such comb.
    """
    fundamental = order * bins_per_order
    slips = np.linspace(1 - SLIP, 1 + SLIP, 2 * round(SLIP * fundamental * harmonics) + 3)
    ratios = np.zeros((len(spectra), len(slips), harmonics), np.float32)
    for index, line in enumerate(fundamental * np.arange(1, harmonics + 1)):
        teeth = np.round(line * slips).astype(int)
        if teeth[-1] < spectra.shape[1]:
            low = max(line - FLOOR_ORDERS * bins_per_order, bins_per_order / 2)
            around = spectra[:, round(low) : round(line + FLOOR_ORDERS * bins_per_order)]
            floor = np.median(around, 1, keepdims=True)
            # What lies under the floor is noise, however far under.
            ratios[:, :, index] = np.log(np.maximum(spectra[:, teeth] / (floor + 1e-6), 1))
    best: Signal = ratios[np.arange(len(spectra)), ratios.sum(2).argmax(1)]
    return best
