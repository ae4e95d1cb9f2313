import tomllib

import numpy as np
import pytest
import pywt
from generated import sine, tone
from scipy.signal import spectrogram
from support import ROOT

from harness import registry
from harness.data.dataset import Orders
from harness.datasets.cwru import ORDERS_6205
from harness.datasets.simulated import Rig, simulate
from harness.inputs.base import Machine
from harness.inputs.cwt import wavelet_scales
from harness.pipeline.stretch import Stretch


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
    return np.concatenate(
        list(Stretch(signal.astype("f4"), made, machine).inputs(np.array(starts), 0))
    )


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


def test_pywavelets_gives_the_images_that_results_were_made_with():
    # Version 1.8 samples its wavelets more coarsely, and is off by up to a sixth.
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert "PyWavelets>=1.9" in project["dependencies"]
    image = inputs_of("cwt", tone(2000, 12_000, 4000), [1500])[0]
    assert image[[0, 10, 31], 16] == pytest.approx([0.06298, 2.1955, 0.02343], rel=1e-3)
