"""Several trials at once in one process. The order of turns is the same on any device."""

import itertools
from types import SimpleNamespace

import pytest
import torch
from support import execute, substance, synthetic_trial

from harness.scheduling.execution import LANES, count_lanes
from harness.study import Resources
from harness.training import loop
from harness.training.loop import Training


def test_trials_that_take_turns_equal_trials_run_alone():
    names = "infomax", "adabn", "mixstyle"  # These draw random numbers in steps, or after them.
    trials = [synthetic_trial(name, epochs=epochs) for name in names for epochs in (2, 3)]
    together, alone = (list(map(substance, execute(trials, width))) for width in (4, 1))
    assert together == alone and {record["status"] for record in alone} == {"finished"}


@pytest.mark.parametrize(("room", "status"), [(2, "finished"), (0, "failed")])
def test_fewer_run_at_once_when_memory_runs_out(room, status, monkeypatch):
    start, end, under_way = Training.start_epoch, Training.end_epoch, set()

    def start_if_it_fits(training):
        if len(under_way) >= room:
            raise torch.OutOfMemoryError
        under_way.add(training)
        start(training)

    def end_and_free(training, sharers):
        under_way.remove(training)
        end(training, sharers)

    monkeypatch.setattr(Training, "start_epoch", start_if_it_fits)
    monkeypatch.setattr(Training, "end_epoch", end_and_free)
    records = execute([synthetic_trial("cnn", seed=seed) for seed in range(6)], 5)
    assert [record.status for record in records] == [status] * 6


def test_time_that_trials_share_is_counted_once(monkeypatch):
    ticks = itertools.count()
    monkeypatch.setattr(loop, "time", SimpleNamespace(perf_counter=lambda: next(ticks)))
    records = execute([synthetic_trial("cnn", seed=seed, epochs=8) for seed in range(4)], 4)
    assert sum(record.seconds for record in records) == pytest.approx(next(ticks), rel=0.25)


@pytest.mark.parametrize(
    ("asked", "has_gpu", "lanes"),
    [
        ({}, False, 1),
        ({}, True, LANES),
        ({"concurrent": 3}, True, 3),
        ({"gpu": 0.5}, True, 1),
        ({"memory_gb": 2}, True, 1),
    ],
)
def test_how_many_run_at_once(asked, has_gpu, lanes):
    assert count_lanes(Resources(**asked), has_gpu) == lanes
