"""Whole studies in this process: the store, failures, plug-ins and the commands."""

import errno
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import generated
import pandas as pd
import pytest
import yaml
from support import HERE, ROOT, relabelled

from harness import registry
from harness.errors import InputError
from harness.experiment import collect
from harness.inference.model import Model
from harness.planning.plan import Plan
from harness.study.load import load_study, shipped_studies

PLUGIN = """
import torch
from harness import register
from harness.training.method import Method

@register("method", "mine")
class Mine(Method):
    '''A method of my own.'''
    def losses(self, batch, outputs):
        return super().losses(batch, outputs) | {{"mine": {loss}}}
"""


def plugin(loss):
    Path("mine.py").write_text(PLUGIN.format(loss=loss))
    return {"plugins": ["mine.py"], "methods": ["mine", "cnn"]}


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


def test_the_resolved_study_runs_again(command, study_file):
    assert command("run", study_file(), *HERE).status == 0
    written = yaml.safe_load(Path("out/study.yaml").read_text())
    assert written["methods"][1]["params"] == {"adversarial": 3.0, "adversary_rate": 10.0}
    assert written["provenance"]["hardware"] and "torch" in written["provenance"]["versions"]
    assert command("run", "out/study.yaml", *HERE).status == 0
    assert pd.read_csv("out/trials.csv").reused.all()


def test_every_output_of_simulated_data_says_so(run):
    run(search={"budget": 2})
    for path in Path("out").iterdir():
        assert path.suffix == ".gz" or "simulated" in path.read_text(), path


def test_a_plugin_registers_and_an_edit_retrains_it(run, command):
    assert not run(**plugin("outputs.logits.square().mean()")).trials.reused.any()
    assert run(**plugin("outputs.logits.square().mean()")).trials.reused.all()
    assert run(**plugin("outputs.logits.abs().mean()")).trials.reused.tolist() == [False, True]
    assert "A method of my own." in command("list", "methods", "--plugin", "mine.py").out


@pytest.mark.parametrize(
    ("loss", "cause", "stored"),
    [
        ("outputs.logits.sum() * torch.nan", "diverged in epoch 1", True),
        ("1 / 0", "ZeroDivisionError", False),
        ("torch.empty(2**50).sum()", "out of memory", False),
    ],
)
def test_a_failed_trial_is_shown_and_the_rest_finish(command, study_file, loss, cause, stored):
    name = study_file(**plugin(loss))
    finished = command("run", name, *HERE)
    assert finished.status == 1 and cause in finished.err and "failed" in finished.out
    assert pd.read_csv("out/trials.csv").status.tolist() == ["failed", "finished"]
    assert pd.read_csv("out/table.csv").Average.isna().tolist() == [True, False]
    assert command("run", name, *HERE).status == 1
    assert pd.read_csv("out/trials.csv").reused.tolist() == [stored, True]


def test_target_only_alone_gets_target_labels_and_is_marked(run):
    outcomes = [run(methods=["cnn", "target_only"], **relabelled(shift)) for shift in (0, 1)]
    true, shifted = (
        [row.entries[0].record.curves["loss/classification"] for row in outcome.results.rows]
        for outcome in outcomes
    )
    assert true[0] == shifted[0] and true[1] != shifted[1]
    assert outcomes[0].trials.windows[1] * 2 == outcomes[0].trials.windows[0]
    for name in ("table.csv", "table.md", "table.tex", "trials.csv"):
        (line,) = [
            line
            for line in Path("out", name).read_text().splitlines()
            if "only (uses target labels)" in line
        ]
        assert "**" not in line and "textbf" not in line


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


def test_dry_run_counts_estimates_and_changes_nothing(command, study_file):
    assert "2 trials: 0 stored, 2 to train" in command("run", study_file(), "--dry-run").out
    assert [path.name for path in Path().iterdir()] == ["tiny.yaml"]
    command("run", "tiny.yaml", *HERE)
    listed = command("run", study_file(seeds=3), "--dry-run").out
    assert "6 trials: 2 stored, 4 to train" in listed and "4 of these take" in listed


@pytest.mark.parametrize("name", shipped_studies())
@pytest.mark.parametrize("quick", [False, True])
def test_shipped_studies_plan_and_their_references_fit(name, quick):
    plan = Plan(load_study(name, quick).study)
    figures = plan.study.reference.figures if plan.study.reference else {}
    assert figures.keys() <= {row.label for row in plan.rows}
    assert all(row.keys() <= {*plan.tasks, "Average"} for row in figures.values())
    for row in figures.values():
        if row.keys() > plan.tasks.keys():  # A slip in copying would show in the average.
            assert row["Average"] == pytest.approx(
                sum(map(row.get, plan.tasks)) / len(plan.tasks), abs=0.06
            )


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [(["--help"], "torch ray matplotlib"), (["run", "demo-sweep", "--dry-run"], "ray matplotlib")],
)
def test_light_commands_import_nothing_heavy(arguments, absent):
    call = [sys.executable, "-X", "importtime", "-m", "harness", *arguments]
    log = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported and not imported & set(absent.split())


def test_the_wheel_would_hold_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {f"harness.{path.parent.name}" for path in ROOT.glob("harness/*/__init__.py")} <= set(
        listed
    )


def test_the_leaderboard_has_every_method():
    assert {row.name for row in load_study("leaderboard").study.methods} == set(
        registry.available("method")
    )


def test_a_plugin_datasets_settings_are_in_the_key(run):
    Path("rig.py").write_text(
        "from harness import register\nfrom harness.datasets.cwru import Cwru\n"
        "@register('dataset', 'rig')\nclass Rig(Cwru):\n    skip: int = 0\n"
    )
    generated.write(Path("data/rig"), generated.cwru(0.2))
    study = {"plugins": ["rig.py"], "tasks": [{"sources": 0, "target": 1}], "methods": ["cnn"]}
    reused = [run(**study, dataset={"name": "rig", "skip": n}).trials.reused[0] for n in (0, 0, 1)]
    assert reused == [False, True, False]


def test_a_run_cut_off_after_saving_a_model_can_be_run_again(run, monkeypatch):
    save = Model.save

    def save_and_stop(model, folder):
        save(model, folder)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Model, "save", save_and_stop)
        run(models=True)
    assert run(models=True).trials.reused.all()
    assert len(list(Path("out/models").glob("*/model.json"))) == 2


def test_a_library_that_is_not_installed_is_left_out_of_the_versions(run, monkeypatch):
    monkeypatch.setattr(collect, "LIBRARIES", ("torch", "not-installed"))
    assert set(run().results.provenance.versions) == {"harness", "python", "torch"}
