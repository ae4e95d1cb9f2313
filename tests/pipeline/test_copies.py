"""Copies of a signal are found in any form, and refused where they would leak."""

import json
from pathlib import Path

import numpy as np
import pytest
import soundfile
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import resample_poly

from harness import registry
from harness.data.dataset import read_signal
from harness.datasets.simulated import Rig, simulate
from harness.errors import InputError
from harness.pipeline import copies
from harness.pipeline.copies import find_copies


def bearing(seed, fault="outer", seconds=1):
    return simulate(fault, Rig(rpm=1800, resonance=3000), 12_000, seconds, 0.05, seed) / 4


def among(*signals):
    return find_copies(len(signals), signals.__getitem__)


@given(
    st.integers(0, 10_000),
    st.integers(1024, 2000),
    st.sampled_from([-1, 0.001, 3.7, 9810]),
    st.sampled_from([0, 2.5]),
    st.sampled_from([None, 2**-9, 1e-4]),
)
def test_a_rescaled_excerpt_is_found_where_it_lies(start, length, gain, offset, step):
    original = bearing(0)
    coarse = original if step is None else np.round(original / step) * step
    excerpt = gain * coarse[start : start + length] + offset
    spliced = np.r_[gain * bearing(2)[:500] + offset, excerpt]
    (copy,) = among(original, bearing(1), spliced)
    assert (copy.first, copy.second, copy.offset) == (0, 2, 500 - start)


def test_a_copy_is_found_across_blocks(monkeypatch):
    whole = copies.sketch(bearing(0))
    monkeypatch.setattr(copies, "BLOCK", 1000)
    assert np.array_equal(copies.sketch(bearing(0)).names, whole.names)


def test_like_bearings_are_no_copies():
    assert not among(*(bearing(seed) for seed in range(30)))


@pytest.mark.parametrize("signal", [bearing(0)[:100], np.sin(np.arange(5000) / 7)])
def test_a_short_or_regular_signal_is_known_whole(signal):
    assert among(signal, bearing(1), signal.copy())


def test_two_recordings_of_one_clean_tone_are_no_copies():
    times, noise = np.arange(60_000) / 12_000, np.random.default_rng(0).standard_normal
    assert not among(*(np.sin(600 * np.pi * times + p) + 0.003 * noise(60_000) for p in (0, 1)))


def study(*rows, **changes):
    lines = ["path,domain,label,sample_rate,channel", *rows]
    for number, domain in enumerate(["lab", "lab", "plant", "plant"]):
        for label in ("inner", "outer"):
            np.save(f"{label}{number}.npy", bearing(10 * number + len(lines), label))
            lines.append(f"{label}{number}.npy,{domain},{label},12000,")
    Path("m.csv").write_text("\n".join(lines))
    dataset = {"name": "files", "manifest": "m.csv"}
    tasks = [{"sources": "lab", "target": "plant"}]
    return {"dataset": dataset, "tasks": tasks, "methods": ["cnn"]} | changes


@pytest.mark.parametrize(
    ("name", "channel"),
    [("a.csv", "1"), ("crlf.csv", "x"), ("b.wav", ""), ("c.npy", ""), ("part.npy", "")],
)
def test_a_sources_signal_in_the_target_is_refused_naming_both(run, name, channel):
    signal = bearing(99)
    np.savetxt("a.csv", np.c_[signal, bearing(98)], "%.5f", ",", header="x,y", comments="")
    Path("crlf.csv").write_bytes(Path("a.csv").read_bytes().replace(b"\n", b"\r\n"))
    soundfile.write("b.wav", signal, 12_000)
    np.save("c.npy", signal)
    np.save("part.npy", 40 * signal[3001:9000] + 7)
    with pytest.raises(InputError, match=rf"both source 'lab' \(.*a.csv\) and target .*{name}"):
        run(**study("a.csv,lab,outer,12000,x", f"{name},plant,outer,12000,{channel}"))
    assert not Path("store/trials").exists()


@pytest.mark.parametrize(
    ("by", "part", "leaks"),
    [
        ("recording", slice(None), True),
        ("time", slice(None), False),  # Both are cut at the same point.
        ("time", slice(6000), True),
    ],
)
def test_copies_within_a_domain_are_refused_if_the_split_parts_them(run, by, part, leaks):
    np.save("a.npy", bearing(99))
    np.save("b.npy", bearing(99)[part])
    given = study("a.npy,plant,outer,12000,", "b.npy,plant,outer,12000,", split={"by": by})
    if leaks:
        with pytest.raises(InputError, match=r"a\.npy and .*b\.npy hold the same signal"):
            run(**given)
        given["dataset"]["without"] = ["b.npy"]
        Path("b.npy").unlink()
    assert not run(**given).failures


def test_a_resampled_copy_is_refused_and_the_advice_works(run):
    fast = simulate("outer", Rig(rpm=1800, resonance=3000), 48_000, 1, 0.05, 99)
    np.save("fast.npy", fast)
    np.save("slow.npy", resample_poly(fast, 1, 4))
    given = study("fast.npy,lab,outer,48000,", "slow.npy,plant,outer,12000,")
    with pytest.raises(InputError, match=r"fast\.npy.*slow\.npy") as refusal:
        run(**given)
    given["dataset"]["without"] = json.loads(str(refusal.value).partition("without to ")[2])
    assert not run(**given).failures


def test_a_public_file_under_a_manifest_is_refused(run, real_data):
    rows = [f"{real_data}/cwru/109.mat,plant,inner,48000,X109_DE_time"]
    machines = {
        "CWRU": {"name": "cwru", "rate": 48_000, "conditions": [0], "classes": ["normal", "IR007"]},
        "Plant": study(*rows)["dataset"] | {"classes": ["inner"]},
    }
    with pytest.raises(InputError, match=r"cwru/109\.mat.*109\.mat"):
        run(
            dataset={"name": "mixed", "machines": machines, "classes": None},
            tasks=[{"sources": "CWRU", "target": "Plant"}],
            options={"data": real_data},
        )


def test_the_public_recordings_hold_no_copies(real_data):
    datasets = [{"name": "cwru", "without": ["98.mat"]}, {"name": "hit_sm"}]
    found = [
        r for d in datasets for g in registry.create("dataset", d, "").domains().values() for r in g
    ]
    assert not find_copies(len(found), lambda number: read_signal(found[number], real_data))
