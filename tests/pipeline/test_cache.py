"""The cache of inputs stays bounded, and a long recording costs little memory."""

import time
import tracemalloc
from pathlib import Path

import generated
import numpy as np
import pytest
import soundfile
from support import tiny

from harness.inputs.cwt import Cwt
from harness.pipeline import stretch
from harness.pipeline.eviction import in_use, size_of


def manifest(count):
    rows = ["path,domain,label,sample_rate"]
    for number in range(count):
        np.save(f"{number}.npy", generated.tone(900 + 900 * (number % 2), 12_000, 6000, number))
        rows.append(f"{number}.npy,{'ab'[number % 4 // 2]},{number % 2},12000")
    Path("m.csv").write_text("\n".join(rows))
    dataset = {"name": "files", "manifest": "m.csv"}
    return {"dataset": dataset, "tasks": [{"sources": "a", "target": "b"}], "methods": ["cnn"]}


def test_twenty_reruns_leave_at_most_three_times_the_last_ones_inputs(run):
    run()
    unrelated = set(Path("store/inputs").iterdir())
    for count in range(4, 25):
        run(**manifest(count))
    run(**manifest(24), options={"store": "clean"})
    own = set(Path("store/inputs").iterdir()) - unrelated
    assert sum(map(size_of, own)) <= 3 * size_of(Path("clean/inputs"))
    assert all(folder.exists() for folder in unrelated)


def test_the_cache_has_a_limit_that_spares_what_another_run_uses(run, monkeypatch):
    run()
    first, *rest = Path("store/inputs").iterdir()
    monkeypatch.setenv("HARNESS_CACHE_GB", "0")
    with in_use(Path("store/inputs").absolute(), [first.name]):
        run(**manifest(4))
        assert first.exists() and not any(folder.exists() for folder in rest)


def test_prune_removes_inputs_and_drafts_but_no_trial(run, command):
    run()
    Path("store/inputs/.partial-x/inputs").mkdir(parents=True)
    Path("store/trials/.partial-y").write_text("cut off")
    assert command("store", "prune").status == 0
    assert not list(Path("store/inputs").iterdir()) and not list(Path("store").rglob(".partial-*"))
    assert run().trials.reused.all() and not list(Path("store/inputs").iterdir())


def test_what_the_store_did_not_make_stays(run, command):
    own = [Path("store/inputs/lab/a.csv"), Path("store/checkpoints/best.pt")]
    for path in own:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    run()
    command("store", "prune", "--checkpoints")
    assert all(path.exists() for path in own)


def test_a_run_clears_the_drafts_of_one_that_was_killed(run):
    Path("store/inputs/.partial-x/inputs").mkdir(parents=True)
    run()
    assert not list(Path("store/inputs").glob(".partial-*"))


def test_a_long_recording_is_held_once(run, monkeypatch):
    monkeypatch.setattr(stretch, "SEGMENT_POINTS", 2**17)
    study, points = manifest(4), 2**23
    run(**study)  # So that imports do not count.
    soundfile.write("long.wav", generated.tone(900, 12_000, points, 77) / 2, 12_000)
    with Path("m.csv").open("a") as file:
        file.write("\nlong.wav,b,0,12000")
    tracemalloc.start()
    try:
        outcome = run(**study, input=tiny()["input"] | {"per_recording": 400, "snr_db": 0})
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 10 * points  # Bytes: the points take four each.
    assert outcome.results.rows[0].windows["test"] == (3 * 80, 3 * 80)


def test_an_interruption_does_not_wait_for_the_other_domains(run, monkeypatch):
    calls, transform = [], Cwt.transform

    def slow(self, signal, starts, machine):
        calls.append(machine.rpm)
        if machine.rpm == 1700:
            raise KeyboardInterrupt
        time.sleep(0.1)
        return transform(self, signal, starts, machine)

    monkeypatch.setattr(Cwt, "transform", slow)
    with pytest.raises(KeyboardInterrupt):
        run()
    assert calls.count(1800) < 8  # A domain has eight parts.
