import numpy as np
import pytest
import pywt
from generated import peak_hertz, tone
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import spectrogram

from harness import registry
from harness.data.dataset import Orders
from harness.data.signals import add_noise, remove_band, resample, spread_starts, window_starts
from harness.datasets.cwru import ORDERS_6205
from harness.datasets.simulated import Rig, simulate
from harness.inputs.base import Machine
from harness.inputs.cwt import wavelet_scales

RATES = st.sampled_from([(48_000, 12_000), (51_200, 12_800), (48_000, 12_800), (48_828, 12_000)])


def sine(hertz, rate):
    return np.sin(2 * np.pi * hertz * np.arange(rate) / rate)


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


def test_noise_for_each_window_follows_its_power_and_is_not_shared():
    signal = np.r_[sine(50, 12_000), 100 * sine(50, 12_000)]
    starts = [0, 0, 20_000]
    clean = inputs_of("raw", signal, starts)[:, 0]
    noisy = inputs_of("raw", signal, starts, snr_db=0, noise_per="window")[:, 0]
    assert (clean * noisy).mean(1) == pytest.approx([0.5**0.5] * 3, abs=0.04)
    assert (noisy[0] * noisy[1]).mean() == pytest.approx(0.5, abs=0.06)


@pytest.mark.parametrize("kind", sorted(registry.available("input").keys() - {"cwt"}))
def test_windows_with_their_own_faint_noise_give_the_clean_inputs(kind):
    signal, starts = tone(1500, 12_000, 60_000), list(range(0, 50_000, 1000))
    apart = inputs_of(kind, signal, starts, snr_db=200, noise_per="window")
    assert np.allclose(apart, inputs_of(kind, signal, starts), atol=2e-3)


@pytest.mark.parametrize(("wavelet", "window"), [("cmor3-3", 1024), ("morl", 96)])
def test_the_wavelet_image_of_a_lone_window_is_that_of_pywavelets(wavelet, window):
    signal = tone(2000, 12_000, window)
    settings = {"wavelet": wavelet, "window": window, "snr_db": 200, "noise_per": "window"}
    plain = pywt.cwt((signal - signal.mean()) / signal.std(), wavelet_scales(wavelet, 32), wavelet)
    expected = np.abs(plain[0]).reshape(32, 32, -1).mean(2)
    assert np.allclose(inputs_of("cwt", signal, [0], **settings)[0], expected, atol=1e-4)


def inputs_of(kind, signal, starts, **settings):
    made = registry.create("input", {"kind": kind, **settings}, "input")
    machine = Machine(12_000, 1800, Orders(5.4, 3.6, 4.7))
    return np.concatenate(list(made.blocks(signal.astype("f4"), np.array(starts), machine, 0)))


def test_wavelet_images_agree_with_pywavelets_on_each_window_away_from_its_edges():
    signal, starts = tone(2000, 12_000, 50_000), [0, 128, 5001, 40_000]
    scales = wavelet_scales("cmor3-3", 32)
    # A column is clear of the edges when four deviations of its wavelet fit inside the window.
    clear = 32 * np.minimum(np.arange(32), 31 - np.arange(32)) > 5 * scales[:, None]
    assert clear.mean() > 0.7
    for image, start in zip(inputs_of("cwt", signal, starts), starts, strict=True):
        window = signal[start : start + 1024]
        expected = np.abs(pywt.cwt(window, scales, "cmor3-3")[0]).reshape(32, 32, 32).mean(2)
        assert np.allclose(image[clear], expected[clear] / window.std(), atol=1e-3)


@pytest.mark.parametrize(("rate", "rpm"), [(12_000, 1800), (51_200, 600)])
@pytest.mark.parametrize("fault", ["normal", "inner", "outer", "ball"])
def test_order_evidence_stands_in_the_faults_row_at_any_speed_and_rate(fault, rate, rpm):
    signal = simulate(fault, Rig(rpm=rpm, resonance=3000), rate, 2, 0.05, seed=0, slip=0.002)
    made = registry.create("input", {"kind": "order"}, "input")
    evidence = made.transform(signal, np.array([0, 500]), Machine(rate, rpm, ORDERS_6205)).mean(
        (0, 2)
    )
    if fault == "normal":
        assert evidence.max() < 1.1
    else:
        assert Orders._fields[evidence.argmax()] == fault and evidence.max() > 1.5


def test_the_envelope_spectrum_finds_a_modulation_and_its_depth():
    times = np.arange(12_000) / 12_000
    signal = (1 + 0.5 * np.sin(2 * np.pi * 150 * times)) * np.sin(2 * np.pi * 3000 * times)
    (spectrum,) = inputs_of("envelope", signal, [0])[0]
    assert (spectrum.argmax() + 1) * 12_000 / 4096 == pytest.approx(150, abs=3)
    assert spectrum.max() == pytest.approx(25, rel=0.05)


def test_the_spectrogram_agrees_with_scipy():
    signal = tone(2000, 12_000, 1024)
    options = {
        "window": "hann",
        "nperseg": 128,
        "noverlap": 64,
        "detrend": False,
        "mode": "magnitude",
    }
    expected = spectrogram((signal - signal.mean()) / signal.std(), **options)[2][1:]
    assert np.allclose(inputs_of("stft", signal, [0])[0], expected, atol=1e-4)


def test_the_spectrum_peaks_at_the_tone():
    assert inputs_of("fft", tone(3000, 12_000, 2000), [0])[0, 0].argmax() + 1 == 256


@pytest.mark.parametrize("kind", registry.available("input"))
def test_inputs_ignore_amplitude_and_how_windows_are_grouped(kind):
    signal, starts = tone(1500, 12_000, 60_000), list(range(0, 50_000, 1000))
    together = inputs_of(kind, signal, starts)
    assert np.allclose(together, inputs_of(kind, 100 * signal, starts), atol=2e-3)
    assert np.allclose(together[7], inputs_of(kind, signal, starts[7:8])[0], atol=2e-3)
