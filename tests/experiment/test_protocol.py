"""Files left out, chosen targets, a row's own seeds, and what captions say of them."""

from pathlib import Path

import generated
import pandas as pd
import pytest
from support import tiny

import harness
from harness import registry
from harness.errors import InputError
from harness.inference.model import Model
from harness.inputs.cwt import Cwt
from harness.planning.plan import make_plan
from harness.study.load import load_study

WITHOUT = {"dataset.without": ["98.mat"]}
SMALL = {"seeds": 1, "train.epochs": 1, "train.batch": 8, "input.per_recording": 5}
QUIET = {"ray": False, "quiet": True, "report": False, "out": "out"}


def run_without_98(study, **overrides):
    files = generated.cwru(0.5)
    del files["98.mat"]
    generated.write(Path("data/cwru"), files)
    return harness.run(study, overrides=WITHOUT | SMALL | overrides, **QUIET)


def papers_cells(label):
    lines = Path("out/table.md").read_text().splitlines()
    (line,) = (each for each in lines if each.startswith(f"| {label} (paper)"))
    return [cell.strip() for cell in line.split("|")[2:-1]]


def test_table_3_runs_without_a_file_and_every_output_says_so():
    methods = [{"name": "dan", "label": "Single DAN", "sources": 1}, "mcdann"]
    outcome = run_without_98("table3", methods=methods)
    single = outcome.trials[outcome.trials.method == "Single DAN"]
    assert sorted(set(single.sources)) == ["0", "2", "3"] and len(single) == 9
    assert papers_cells("Single DAN") == ["86.15", "", "87.27", "96.36", ""]
    for path in Path("out").iterdir():
        assert path.name.endswith(("table.csv", ".gz")) or "98.mat" in path.read_text(), path


def test_a_task_whose_only_source_lost_a_class_leaves_it_out():
    outcome = run_without_98("table2", methods=[{"name": "cnn", "label": "CNN"}])
    tested = [e.record.confusions.array()[0].any(1).sum() for e in outcome.results.rows[0].entries]
    assert tested == [9, 10, 10, 9, 9, 10]
    assert papers_cells("CNN") == ["", "81.82", "85.68", "", "", "93.86", ""]
    assert "1->2 leaves out the class normal" in " ".join(outcome.text.split())


@pytest.mark.parametrize("study", ["table5", "table6"])
def test_the_other_tables_plan_without_it(study):
    plan = make_plan(load_study(study, overrides=WITHOUT).study)
    assert len(plan.needed) == 39 and [each.file for each in plan.left_out] == ["98.mat"]


@pytest.mark.parametrize(
    "dataset",
    [
        {"name": "cwru", "without": ["98.MAT"]},
        {"name": "cwru", "without": ["cwru\\98.mat"]},
        {"name": "mixed", "without": ["98.mat"], "machines": {"A": {"name": "cwru"}}},
        {"name": "mixed", "machines": {"A": {"name": "cwru", "without": ["98.mat"]}}},
    ],
)
def test_a_file_is_left_out_however_it_is_named(dataset):
    made = registry.create("dataset", dataset, "dataset")
    assert [each.name for each in made.left_out()] == ["cwru/98.mat"]
    assert "98.mat" not in {each.file for group in made.domains().values() for each in group}


@pytest.mark.parametrize(
    ("overrides", "cause"),
    [
        ({"dataset.without": ["89.mat"]}, "dataset.without: unknown file '89.mat'"),
        ({"targets": [7]}, "targets: unknown domain '7'"),
        ({"tasks": [{"sources": 0, "target": 1}], "targets": [2]}, "no task has the target 2"),
        ({"train.warmup": 100}, "leaves none of the 100 epochs"),
        ({"train.schedule": "step"}, "give milestones"),
        ({"input.resample": False, "input.rate": 12000}, "a rate needs resampling"),
        ({"input.stop_band": [9, 3]}, "low below high"),
    ],
)
def test_mistakes_are_named(overrides, cause):
    with pytest.raises(InputError, match=cause):
        make_plan(load_study("table3", overrides=overrides).study)


def test_a_rate_for_an_unknown_part_is_refused(run):
    with pytest.raises(InputError, match="unknown part 'extracter'; did you mean 'extractor'"):
        run(train={"batch": 16, "lr_scale": {"extracter": 0.1}})


def test_targets_keep_their_tasks_and_a_row_may_have_its_own_seeds(run):
    methods = ["cnn", {"name": "dann", "seeds": 1}]
    outcome = run(tasks="leave-one-out", targets=["simulated-1"], methods=methods, seeds=2)
    assert list(outcome.table) == ["method", "simulated-1", "Average"]
    assert outcome.trials.seed.tolist() == [0, 1, 0]
    assert "n = 1 seed for dann" in Path("out/table.md").read_text()


def test_the_caption_gives_windows_optimiser_and_weights(run):
    train = tiny()["train"] | {"optimiser": "sgd", "schedule": "inverse", "warmup": 1}
    methods = [{"name": "dann", "params": {"adversarial": 0.5}}]
    text = " ".join(run(train=train, methods=methods).text.split())
    assert "at a stride of 256 points; 88 training and 20 test a domain" in text
    assert "SGD at 0.02 with inverse decay; momentum 0.9; the first 1 epoch on the sources" in text
    assert "dann: adversarial 0.5" in text


@pytest.mark.parametrize(("spread", "last"), [(True, 5760 - 256), (False, 3 * 256)])
def test_a_few_windows_cover_the_whole_part(run, monkeypatch, spread, last):
    seen, transform = [], Cwt.transform
    monkeypatch.setattr(Cwt, "transform", lambda *given: seen.append(given[2]) or transform(*given))
    input = tiny()["input"] | {"per_recording": 5} | ({} if spread else {"spread": False})
    run(input=input, methods=["cnn"])
    assert {starts[-1] for starts in seen if len(starts) == 4} == {last}


def test_a_saved_model_abstains_as_its_trial_did(run):
    run(dataset=tiny()["dataset"] | {"without": ["0/ball-0"]}, methods=["mcdann"], models=True)
    ((method, _),) = Model.load(next(Path("out/models").iterdir())).members
    assert method.lacks.nonzero().tolist() == [[0, 0, method.setup.class_names.index("ball")]]
    assert set(pd.read_csv("out/trials.csv").without) == {"simulated/0/ball-0"}
