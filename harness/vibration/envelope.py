"""Envelope spectra, in which repeated impacts show as lines."""

import numpy as np

from harness.data.dataset import Signal
from harness.data.signals import standardise

# Impacts ring a machine's resonances, above its shaft tones and within an accelerometer's range.
DEFAULT_BAND = (1000.0, 10_000.0)


def envelope_spectra(
    rows: Signal, rate: float, band: tuple[float, float], oversample: int = 1
) -> tuple[Signal, float]:
    """The spectrum of each row's envelope within `band`, and the hertz between its bins."""
    from scipy.fft import ifft, next_fast_len, rfft

    length = next_fast_len(rows.shape[1], real=True)
    low, high = (round(min(edge, rate / 2) * length / rate) for edge in band)
    # The band's own bins, transformed back, are its analytic signal at a lower rate.
    points = next_fast_len(2 * (high - low), real=True)
    envelopes = np.abs(ifft(rfft(standardise(rows), length)[:, low:high], points))
    envelopes = envelopes[:, : points * rows.shape[1] // length]
    envelopes /= np.maximum(envelopes.mean(1, keepdims=True), 1e-12)
    taper = np.hanning(envelopes.shape[1]).astype(np.float32)
    spectra = np.abs(rfft((envelopes - 1) * taper / taper.sum(), points * oversample))
    return spectra, rate / length / oversample
