"""What a reader is shown beside a verdict."""

from pydantic import BaseModel

from harness.data.dataset import Recording, Signal
from harness.data.signals import condition, window_starts, windows
from harness.store.records import Packed
from harness.vibration.envelope import DEFAULT_BAND, envelope_spectra

EVIDENCE_POINTS = 600


class Evidence(BaseModel):
    """A recording's envelope spectrum, scaled to bytes, and its fault frequencies in hertz."""

    spectrum: Packed
    step: float  # Hertz between bins.
    peak: float  # Its highest line, in percent of modulation.
    lines: dict[str, float]


def envelope_evidence(recording: Recording, signal: Signal) -> Evidence:
    """The mean envelope spectrum over the recording, up to a few harmonics of its faults."""
    shaft = (recording.rpm or 0) / 60
    lines = {
        name: order * shaft for name, order in recording.orders._asdict().items() if order and shaft
    }
    highest = 3.4 * max(lines.values()) if lines else 1000
    window = min(len(signal), round(recording.rate * EVIDENCE_POINTS / 2 / highest))
    starts = window_starts(len(signal), window, len(signal), 16)
    rows = condition(windows(signal, starts, window), recording.rate, recording.rate)
    band = (min(DEFAULT_BAND[0], recording.rate / 4), DEFAULT_BAND[1])
    spectra, step = envelope_spectra(rows, recording.rate, band, oversample=2)
    spectrum = spectra.mean(0)[: int(highest / step)]
    peak = max(float(spectrum.max()), 1e-12)
    return Evidence(
        spectrum=Packed.scaled(spectrum),
        step=step,
        peak=100 * peak,
        lines=lines,
    )
