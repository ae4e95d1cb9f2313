from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import tiny

from harness import registry
from harness.data.dataset import Dataset, Recording
from harness.data.fetch.inventory import take_inventory
from harness.errors import InputError
from harness.pipeline.domain import Domain
from harness.pipeline.splits import bearing_of
from harness.planning.cells import all_domains, lay_out
from harness.planning.plan import make_plan
from harness.study.load import load_study
from harness.study.schema import Split

SIGNAL = np.random.default_rng(0).standard_normal(120_000)


def sides(signal, kind, by="time"):
    class Held(Dataset):
        name = "held"

        def read(self, recording, path):
            return signal

    recording = Recording(Held(), "one", "0", "normal", 48_000, rpm=6000)
    recording = replace(recording, orders=recording.orders._replace(inner=5.4, outer=3.6))
    made = registry.create("input", {"kind": kind, "snr_db": 0}, "input")
    blocks = list(Domain("0", [recording], [""], [0.25], made, Split(by=by), 12_000).inputs(Path()))
    return [np.concatenate([b for s, _, b in blocks if s == side]) for side in ("train", "test")]


@pytest.mark.parametrize("kind", registry.available("input"))
@pytest.mark.parametrize("changed", [0, 1])
def test_no_point_reaches_both_sides_through_filter_wavelet_or_noise(kind, changed):
    altered = SIGNAL.copy()
    part = slice(90_000, None) if changed else slice(90_000)
    altered[part] = 50 * altered[part][::-1] + 3
    before, after = sides(SIGNAL, kind), sides(altered, kind)
    assert np.array_equal(before[1 - changed], after[1 - changed])
    assert not np.array_equal(before[changed], after[changed])


def test_shuffled_windows_do_share_points():
    altered = SIGNAL.copy()
    altered[90_000:] *= -1
    pairs = zip(sides(SIGNAL, "raw", "window"), sides(altered, "raw", "window"), strict=True)
    assert not any(np.allclose(before, after, atol=0.1) for before, after in pairs)


@given(
    st.sampled_from(["recording", "bearing"]),
    st.integers(2, 6),
    st.floats(0.05, 0.9),
    st.integers(0, 99),
)
def test_a_split_by_recording_or_bearing_shares_none(by, repeats, share, seed):
    dataset = {"name": "simulated", "repeats": repeats}
    plan = make_plan(
        load_study(tiny(dataset=dataset, split={"by": by, "test": share, "seed": seed})).study
    )
    files = take_inventory(plan.needed, Path())
    domains = all_domains(lay_out(plan, files)).values()
    unit = bearing_of if by == "bearing" else lambda recording: recording.name
    train, test = ({unit(r) for d in domains for r in d.on(side)} for side in ("train", "test"))
    assert not train & test
    for domain in domains:
        assert (
            len({r.label for r in domain.on("train")})
            == len({r.label for r in domain.on("test")})
            == 4
        )


@pytest.mark.parametrize(
    ("by", "stride", "with_sources", "with_target"),
    [
        ("time", 128, "bearings", "recordings bearings"),
        ("window", 128, "bearings", "points recordings bearings"),
        ("window", 256, "bearings", "recordings bearings"),
        ("bearing", 128, "nothing", "nothing"),
    ],
)
def test_outputs_state_what_is_shared(run, by, stride, with_sources, with_target):
    dataset = {"name": "simulated", "seconds": 0.3, "repeats": 2}
    input = tiny()["input"] | {"stride": stride}
    outcome = run(dataset=dataset, input=input, split={"by": by}, methods=["cnn"])
    assert set(outcome.trials.test_shares_with_sources) == {with_sources}
    assert set(outcome.trials.test_shares_with_target) == {with_target}
    for name in ("table.md", "table.tex"):
        assert "Test windows share" in Path("out", name).read_text()


def test_one_recording_a_class_cannot_be_split_by_recording(run):
    with pytest.raises(InputError, match="has 1 recording"):
        run(split={"by": "recording"})


def test_the_whole_source_can_train(run):
    whole = run(
        split={"test": 0.3, "source_test": 0}, methods=["cnn"], train={"epochs": 1, "batch": 4}
    )
    assert whole.trials.windows[0] == 2 * 4 * (7200 // 256)
    assert "source_accuracy" not in whole.results.rows[0].entries[0].record.curves
