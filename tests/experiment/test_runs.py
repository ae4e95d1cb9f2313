"""Whole studies in this process: the store, failures, plug-ins and the commands."""

import subprocess
import sys
from pathlib import Path

import generated
import pandas as pd
import pytest
import yaml
from support import HERE, relabelled

from harness.experiment import provenance
from harness.reports import folder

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


def test_the_resolved_study_runs_again(command, study_file):
    assert command("run", study_file(), *HERE).status == 0
    written = yaml.safe_load(Path("out/study.yaml").read_text())
    assert written["methods"][1]["params"] == {
        "adversarial": 3.0,
        "adversary_rate": 10.0,
        "adversary_dropout": 0.0,
    }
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
            if line.strip("| ").replace("\\", "").startswith("target_only (uses target labels)")
        ]
        assert "**" not in line and "textbf" not in line


def test_dry_run_counts_estimates_and_changes_nothing(command, study_file):
    assert "2 trials: 0 stored, 2 to train" in command("run", study_file(), "--dry-run").out
    assert [path.name for path in Path().iterdir()] == ["tiny.yaml"]
    command("run", "tiny.yaml", *HERE)
    listed = command("run", study_file(seeds=3), "--dry-run").out
    assert "6 trials: 2 stored, 4 to train" in listed and "4 of these take" in listed


@pytest.mark.parametrize(
    ("arguments", "absent"),
    [(["--help"], "torch ray matplotlib"), (["run", "demo-sweep", "--dry-run"], "ray matplotlib")],
)
def test_light_commands_import_nothing_heavy(arguments, absent):
    call = [sys.executable, "-X", "importtime", "-m", "harness", *arguments]
    log = subprocess.run(call, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "typer" in imported and not imported & set(absent.split())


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
    write = folder.write_atomically

    def write_and_stop(path, content):
        write(path, content)
        if path.name == "model.json":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(folder, "write_atomically", write_and_stop)
        run(models=True)
    assert run(models=True).trials.reused.all()
    assert len(list(Path("out/models").glob("*/model.json"))) == 2


def test_a_library_that_is_not_installed_is_left_out_of_the_versions(run, monkeypatch):
    monkeypatch.setattr(provenance, "LIBRARIES", ("torch", "not-installed"))
    assert set(run().results.provenance.versions) == {"harness", "python", "torch"}
