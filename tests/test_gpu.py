"""What only a real GPU can show."""

from dataclasses import replace

import pytest
import torch
from support import execute, finish, same_weights, substance, synthetic_training, synthetic_trial

from harness import registry
from harness.methods.dann import Dann
from harness.training.lanes import GpuLane
from harness.training.replay import ReplayedSteps
from harness.training.steps import Steps

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
METHODS = registry.available("method")
REPLAYED = [name for name, method in METHODS.items() if vars(method).get("replayable")]


@pytest.fixture
def exact():
    with torch.backends.cudnn.flags(enabled=True, deterministic=True, allow_tf32=False):
        yield


class OrdinarySteps(Steps):
    """Not replayed, but with the same rounding of the ramp and the rate, which Adam amplifies."""

    def take(self, rows, labels, progress, rate):
        return super().take(rows, labels, *torch.tensor([progress, rate], device="cuda"))


def replayed_and_ordinary(name, **changes):
    with GpuLane().entered():
        replayed, ordinary = (synthetic_training(name, device="cuda", **changes) for _ in range(2))
        assert isinstance(replayed.steps, ReplayedSteps)
        ordinary.steps = OrdinarySteps(ordinary.updater, ordinary.data, ordinary.settings)
        return finish(replayed), finish(ordinary)


@pytest.mark.parametrize("name", REPLAYED)
def test_replayed_steps_equal_ordinary_ones(name, exact):
    replayed, ordinary = replayed_and_ordinary(name, epochs=3)
    assert same_weights(replayed, ordinary)
    assert replayed.record.windows == ordinary.record.windows
    for curve, values in ordinary.record.curves.items():
        assert replayed.record.curves[curve] == pytest.approx(values, rel=1e-4, abs=1e-6)


@pytest.mark.parametrize("network", registry.available("network"))
def test_every_network_replays(network, exact):
    assert same_weights(*replayed_and_ordinary("dann", network=network, precision="bfloat16"))


def test_every_method_learns_beside_the_others():
    trials = [synthetic_trial(name, epochs=6, precision="auto") for name in METHODS]
    for name, record in zip(METHODS, execute(trials, 16, "cuda"), strict=True):
        assert record.status == "finished", (name, record.error)
        assert record.curves["accuracy"][-1] > 90, name
        assert record.hardware == torch.cuda.get_device_name()


def test_trials_in_lanes_do_not_affect_each_other(exact):
    names = "mcdann", "mixstyle", "infomax", "adabn", "dsran", "shot"
    trials = [synthetic_trial(name, seed=seed, epochs=5) for name in names for seed in range(4)]
    together, alone = (list(map(substance, execute(trials, width, "cuda"))) for width in (16, 1))
    assert together == alone and {record["status"] for record in alone} == {"finished"}


@pytest.mark.parametrize("name", ["mcdann", "infomax", "mcd"])
def test_a_checkpoint_resumes_to_the_same_weights(name, exact):
    with GpuLane().entered():
        straight, interrupted = (synthetic_training(name, device="cuda") for _ in range(2))
        interrupted.run_epoch()
        resumed = synthetic_training(name, device="cuda", checkpoint=interrupted.checkpoint())
        assert same_weights(finish(resumed), finish(straight))


def test_a_subclass_that_reads_back_runs_unless_it_claims_to_be_replayable(monkeypatch):
    class Peeking(Dann):
        def losses(self, batch, outputs):
            assert float(outputs.logits.detach().abs().sum()) > 0
            return super().losses(batch, outputs)

    class Claiming(Peeking):
        replayable = True

    trials = []
    for seed, method in enumerate([Dann, Peeking, Claiming, Dann]):
        monkeypatch.setitem(registry._versions, method, 1)
        trial, data = synthetic_trial("dann", seed=seed)
        trials.append((replace(trial, recipe=replace(trial.recipe, method=method)), data))
    records = execute(trials, 4, "cuda")
    assert [record.status for record in records] == ["finished", "finished", "failed", "finished"]
    assert "synchronizing" in records[2].error


def test_a_study_keeps_models_that_open_on_the_cpu(run):
    from harness.model import Model

    outcome = run(models=True, seeds=2)
    assert outcome.results.hardware() == [f"{torch.cuda.get_device_name()} (float32)"]
    saved = list((outcome.folder / "models").rglob("model.json"))
    assert saved and all(Model.load(path.parent) for path in saved)
