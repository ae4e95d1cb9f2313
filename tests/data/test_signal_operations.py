import numpy as np
import pytest
from generated import peak_hertz, sine
from hypothesis import given
from hypothesis import strategies as st

from harness.data.signals import add_noise, remove_band, resample, spread_starts, window_starts

RATES = st.sampled_from([(48_000, 12_000), (51_200, 12_800), (48_000, 12_800), (48_828, 12_000)])


@given(RATES, st.integers(100, 4500))
def test_resampling_keeps_a_tone(rates, hertz):
    resampled = resample(sine(hertz, rates[0]), *rates)
    assert peak_hertz(resampled, rates[1]) == pytest.approx(hertz, abs=1.5)
    assert resampled.std() == pytest.approx(0.5**0.5, rel=0.01)


@given(RATES, st.integers(8000, 23_000))
def test_resampling_does_not_alias(rates, hertz):
    assert resample(sine(hertz, rates[0]), *rates)[100:-100].std() < 0.002


@given(st.integers(-10, 20))
def test_noise_has_its_ratio_and_follows_its_seed(snr_db):
    signal = sine(50, 48_000) + 7
    noise = add_noise(signal, snr_db, seed=1) - signal
    assert 10 * np.log10(signal.var() / noise.var()) == pytest.approx(snr_db, abs=0.1)
    assert np.array_equal(add_noise(signal, snr_db, 1), add_noise(signal, snr_db, 1))
    assert not np.array_equal(add_noise(signal, snr_db, 1), add_noise(signal, snr_db, 2))


@given(st.integers(64, 5000), st.integers(1, 200), st.none() | st.integers(1, 100))
def test_windows_are_distinct_and_inside_the_signal(points, stride, count):
    starts = window_starts(points, 64, stride, count)
    assert starts[0] == 0 and starts[-1] + 64 <= points
    assert all(0 < gap <= stride for gap in np.diff(starts))
    assert len(starts) == (min(count, points - 63) if count else (points - 64) // stride + 1)


@given(st.integers(64, 5000), st.integers(2, 100))
def test_spread_windows_reach_both_ends_evenly(points, count):
    starts = spread_starts(points, 64, count)
    assert (starts[0], starts[-1], len(starts)) == (0, points - 64, min(count, points - 63))
    assert len(starts) == 1 or 1 <= np.diff(starts).min() >= np.diff(starts).max() - 1


def test_a_stop_band_takes_out_its_tones_alone():
    filtered = remove_band(sine(4200, 12_000) + sine(3000, 12_000), 12_000, (4000, 4400))
    assert np.allclose(filtered[200:-200], sine(3000, 12_000)[200:-200], atol=0.03)
