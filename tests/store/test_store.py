import errno
import os
from pathlib import Path

import pandas as pd
import pytest
from support import HERE

from harness.errors import InputError


def test_only_new_trials_are_trained(run):
    first = run()
    assert not first.trials.reused.any()
    again = run(title="Another study", select="last", methods=[{"name": "dann", "label": "D"}])
    assert again.trials.reused.all()
    more = run(seeds=2)
    assert more.trials.reused.tolist() == [True, False, True, False]
    assert more.trials.accuracy[::2].tolist() == first.trials.accuracy.tolist()


@pytest.mark.parametrize(
    "overrides",
    [
        {"input.snr_db": 3},
        {"dataset.seed": 1},
        {"train.lr": 0.01},
        {"split.test": 0.3},
        {"split.by": "window"},
        {"network.channels": [4]},
        {"methods.0.params.adversarial": 0.5},
    ],
    ids=str,
)
def test_a_changed_setting_is_another_trial(run, overrides):
    run(methods=["dann"])
    assert not run(methods=["dann"], options={"overrides": overrides}).trials.reused.any()


@pytest.mark.parametrize("damage", [b"", b'{"format": 1, "key": "other"}', b"\0" * 99])
def test_a_damaged_record_is_named_and_trained_again(command, study_file, damage):
    command("run", study_file(), *HERE)
    table, path = Path("out/table.csv").read_text(), next(Path("store").glob("trials/*/*.json"))
    path.write_bytes(damage)
    finished = command("run", "tiny.yaml", *HERE)
    assert finished.status == 0 and f"{path} is damaged" in finished.err
    assert sorted(pd.read_csv("out/trials.csv").reused) == [False, True]
    assert Path("out/table.csv").read_text() == table


def test_a_record_from_a_newer_release_is_left_alone(run):
    run()
    path = next(Path("store").glob("trials/*/*.json"))
    path.write_text('{"format": 99}')
    with pytest.raises(InputError, match="newer harness"):
        run()
    assert path.read_text() == '{"format": 99}'


def test_damaged_inputs_are_computed_again(run):
    expected = run(seeds=[1], options={"store": "clean"}).table
    run()
    next(Path("store").glob("inputs/*/train")).write_bytes(b"short")
    assert run(seeds=[1]).table.equals(expected)


def test_a_full_disk_is_named_and_loses_nothing(command, study_file, monkeypatch):
    command("run", study_file(), *HERE)
    before = {path: path.read_bytes() for path in Path("store").rglob("*") if path.is_file()}

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    finished = command("run", study_file(seeds=2), *HERE)
    assert finished.status == 2 and "the disk is full at" in finished.err
    assert {
        path: path.read_bytes() for path in Path("store").rglob("*") if path.is_file()
    } == before
