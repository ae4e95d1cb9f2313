"""Only what a run wrote is ever replaced or deleted."""

import gzip
import io
import json
import shutil
import sys
from pathlib import Path

import pytest
from support import HERE, ROOT

import harness
from harness.errors import InputError
from harness.training.loop import Training

OWN = ["predictions.csv", "best.yaml", "sweep.csv", "figures/noise.png", "models/mine/notes.txt"]


def add_own_files():
    for path in (Path("out", name) for name in OWN):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")


def own_files_are_whole():
    return all(Path("out", name).read_text() == "mine" for name in OWN)


def test_a_users_files_survive_a_report_and_a_rerun(run):
    run()
    add_own_files()
    harness.report("out", "last", draw=False)
    run(seeds=2)
    assert own_files_are_whole()
    with pytest.raises(InputError, match=r"sweep\.csv is not from a run"):
        run(search={"budget": 2})
    assert own_files_are_whole()


def test_they_survive_in_a_folder_of_format_1():
    shutil.copytree(ROOT / "tests/fixtures/format-1/run", "out")
    add_own_files()
    records = Path("out/records.json.gz").read_bytes()
    harness.report("out", draw=False)
    assert own_files_are_whole() and Path("out/records.json.gz").read_bytes() == records


def test_an_edited_output_is_set_aside(run):
    run()
    Path("out/table.tex").write_text("polished")
    assert "table.previous-1.tex" in harness.report("out", draw=False).text
    assert Path("out/table.previous-1.tex").read_text() == "polished"
    assert "tabular" in Path("out/table.tex").read_text()


def test_a_rerun_leaves_nothing_of_the_run_before(run):
    run(models=True, search={"budget": 2})
    run(methods=["cnn"], models=True)
    assert len(list(Path("out/models").iterdir())) == 1 and not Path("out/sweep.csv").exists()
    harness.report("out", draw=False)
    assert len(list(Path("out").glob("models/*/*"))) == 2
    run(methods=["cnn"])
    assert not Path("out/models").exists()


def test_a_second_run_into_one_folder_is_refused(run, monkeypatch):
    run_epoch, refusals = Training.run_epoch, []

    def with_a_rival(training):
        monkeypatch.setattr(Training, "run_epoch", run_epoch)
        with pytest.raises(InputError, match="another run is writing to out") as refusal:
            run(seeds=[7])
        refusals.append(refusal)
        run_epoch(training)

    monkeypatch.setattr(Training, "run_epoch", with_a_rival)
    assert set(run().trials.seed) == {0} and refusals


def test_a_strangers_folder_cannot_name_files_outside_it(run):
    run()
    Path("precious").write_text("mine")
    ledger = {"files": {"../precious": ["any"], str(Path("precious").absolute()): ["any"]}}
    Path("out/.written.json.gz").write_bytes(gzip.compress(json.dumps(ledger).encode()))
    harness.report("out", draw=False)
    assert Path("precious").exists()


def test_output_that_is_redirected_on_windows(command, study_file, monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", out := io.TextIOWrapper(written, "cp1252"))
    assert command("run", study_file(methods=[{"name": "cnn", "label": "λ"}]), *HERE).status == 0
    out.flush()
    assert b"simulated-1->simulated-2" in written.getvalue() and b"\\u03bb" in written.getvalue()


def test_an_edit_survives_in_a_folder_with_no_list(run):
    run()
    Path("out/.written.json.gz").unlink()
    Path("out/table.tex").write_text("polished")
    harness.report("out", draw=False)
    assert [path.read_text() for path in Path("out").glob("*.previous-*")] == ["polished"]


def test_a_plugin_that_lies_where_its_copy_would_go_stays_the_users(run):
    Path("out/plugins").mkdir(parents=True)
    Path("out/plugins/mine.py").write_text("SETTING = 1")
    run(plugins=["out/plugins/mine.py"])
    run()
    assert Path("out/plugins/mine.py").read_text() == "SETTING = 1"


def test_a_linked_folder_of_models_is_written_again(run):
    for name in ("out", "elsewhere"):
        Path(name).mkdir()
    Path("out/models").symlink_to(Path("elsewhere").absolute())
    for seeds in (1, 2):
        run(models=True, methods=["cnn"], seeds=seeds)
    (card,) = Path("elsewhere").glob("*/model.json")
    assert len(json.loads(card.read_text())["members"]) == 2
