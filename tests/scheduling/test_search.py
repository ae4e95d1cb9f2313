from pathlib import Path

import pandas as pd
import pytest
import yaml
from support import HERE, relabelled

import harness
from harness.scheduling.queue import JobQueue
from harness.study.selection import DEFAULT_RULE, RULES

SEARCH = {"budget": 7, "parallel": 2, "asha": {"grace": 1, "reduction": 2}}
STUDY = {"methods": ["dann"], "search": SEARCH, "train": {"epochs": 3, "batch": 8, "lr": 0.02}}


def history(outcome):
    row = outcome.results.rows[0]
    return [(each.point, each.entries[0].record.epochs) for each in row.candidates], row.winner


@pytest.mark.parametrize("rule", [name for name in RULES if name != "last"])
def test_target_labels_steer_a_search_only_under_the_oracle(run, rule):
    true, shuffled = (run(**STUDY, select=rule, **relabelled(shift)) for shift in (0, 1))
    records = [outcome.results.rows[0].entries[0].record for outcome in (true, shuffled)]
    assert records[0].confusions != records[1].confusions
    assert (history(true) == history(shuffled)) != RULES[rule].uses_target_labels


def test_the_default_rule_uses_no_target_label():
    assert not RULES[DEFAULT_RULE].uses_target_labels


def test_a_search_stops_candidates_early_and_reports_its_winner_on_fresh_seeds(run):
    outcome = run(**STUDY, seeds=2)
    sweep, trials = pd.read_csv("out/sweep.csv"), outcome.trials
    assert len(sweep) == 7 and set(sweep.status) == {"finished", "stopped"}
    assert sweep.adversarial.between(0.01, 10).all() and sweep.adversarial.is_unique
    finished = sweep[sweep.status == "finished"]
    assert sweep.index[sweep.chosen].tolist() == [finished[f"score_{DEFAULT_RULE}"].idxmax()]
    assert trials.groupby("stage").seed.agg(set).to_dict() == {"final": {0, 1}, "search": {1000}}
    assert outcome.table.Average[0] == pytest.approx(
        trials[trials.stage == "final"].accuracy.mean(), abs=1e-3
    )

    pasted = yaml.safe_load(Path("out/best.yaml").read_text())
    assert run(**pasted, train=STUDY["train"], seeds=2).trials.reused.all()


@pytest.mark.parametrize("deliveries", [1, 5, 11])
def test_an_interrupted_search_goes_on_with_its_history_and_budget(run, monkeypatch, deliveries):
    trained, deliver = [], JobQueue.deliver

    def counting(queue, job, update):
        if deliver(queue, job, update):
            trained.append(job.id)
        if len(trained) == stop_at:
            raise KeyboardInterrupt

    monkeypatch.setattr(JobQueue, "deliver", counting)
    stop_at = None
    clean, all_jobs = run(**STUDY, options={"store": "clean"}), trained.copy()
    trained.clear()
    stop_at = deliveries
    with pytest.raises(KeyboardInterrupt):
        run(**STUDY)
    stop_at = None
    resumed = run(**STUDY)
    assert history(resumed) == history(clean) and resumed.table.equals(clean.table)
    assert sorted(trained) == sorted(all_jobs)
    assert run(**STUDY).trials.reused.all()


def test_a_search_does_not_depend_on_which_trial_ends_first(run, monkeypatch):
    in_order, take = run(**STUDY, options={"store": "clean"}), JobQueue.take
    monkeypatch.setattr(JobQueue, "take", lambda queue: queue.ready.reverse() or take(queue))
    assert history(run(**STUDY)) == history(in_order)


def test_a_grid_is_gone_through_whole(run):
    space = {
        "params": {"grid": [{"distance": 0.3}, {"distance": 1}]},
        "train.lr": {"choice": [0.1, 0.2]},
    }
    run(methods=[{"name": "dan", "space": space}], search={"sampler": "grid"})
    sweep = pd.read_csv("out/sweep.csv")
    assert list(zip(sweep.distance, sweep["train.lr"], strict=True)) == [
        (0.3, 0.1),
        (0.3, 0.2),
        (1, 0.1),
        (1, 0.2),
    ]


def test_every_method_gets_the_same_budget_and_ranges_are_kept(run):
    space = {"train.batch": {"integer": [20, 40]}, "train.weight_decay": {"uniform": [0, 0.1]}}
    methods = ["cnn", {"name": "mcdann", "params": {"consistency": 0.5}}]
    run(methods=methods, search={"sampler": "random", "budget": 3, "space": space})
    sweep = pd.read_csv("out/sweep.csv")
    assert sweep.method.value_counts().tolist() == [3, 3] and "consistency" not in sweep
    assert (
        sweep["train.batch"].between(20, 40).all()
        and sweep["train.weight_decay"].between(0, 0.1).all()
    )


def test_report_applies_another_rule_without_training(command, study_file):
    search = {"sampler": "random", "budget": 4}
    command("run", study_file(**STUDY | {"search": search}, select="best-target"), *HERE)
    Path("store").rename("elsewhere")
    picks = set()
    for rule in ("entropy", "snd", "dev", "source-val"):
        outcome = harness.report("out", rule, draw=False)
        text, sweep = " ".join(outcome.text.split()), pd.read_csv("out/sweep.csv")
        assert "steered by another rule, best-target, which used target labels" in text
        (pick,) = sweep.index[sweep.chosen]
        assert pick == sweep[f"score_{rule}"].idxmax()
        assert ("†" in text) == (pick != outcome.results.rows[0].winner)
        picks.add(pick)
    assert len(picks) > 1 and not Path("store").exists()
    assert "Points lost" in Path("out/rules.md").read_text()
    assert "did you mean 'snd'" in command("report", "out", "--select", "sdn").err
    Path("out/records.json.gz").write_bytes(b"damaged")
    assert "is damaged" in command("report", "out").err


def test_a_search_in_which_everything_diverges_is_shown_as_failed(run):
    outcome = run(methods=["cnn"], search={"budget": 2, "space": {"train.lr": {"choice": [1e30]}}})
    assert outcome.failures and "failed" in outcome.text and outcome.table.Average.isna().all()
