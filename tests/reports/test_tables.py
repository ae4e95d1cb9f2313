"""Tables from records that are written by hand, so that every figure can be checked by eye."""

import csv
from itertools import takewhile
from pathlib import Path

import numpy as np
import pytest
import torch
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from harness.reports.output import write_outputs
from harness.reports.statistics import (
    alarm_rates,
    gains,
    half_interval,
    holm,
    paired_p,
    row_statistics,
)
from harness.results.schema import Entry, Provenance, Results, RowResult, Shared, Source
from harness.results.summary import SeedScores, summarise
from harness.store.records import Packed, Record
from harness.study.schema import Split, Study
from harness.study.selection import RULES
from harness.training import scores

GOLDEN = Path(__file__).parent / "golden" / "table.tex"


def record(accuracy, **curves):
    if accuracy is None:
        return Record(key="k", status="failed", error="diverged", classes=["a", "b"])
    curves = {"accuracy": accuracy, "source_accuracy": [90, 99, 95], **curves}
    return Record(key="k", status="finished", classes=["a", "b"], epochs=3, curves=curves)


def row(label, cells, **facts):
    entries = [
        Entry(column=target, sources=sources, target=target, seed=seed, record=record(curve))
        for (sources, target), curves in cells.items()
        for seed, curve in enumerate(curves)
    ]
    settings = {
        "input": {"kind": "cwt", "length": "1024 points", "step": "128 points", "snr_db": -4},
        "network": {"name": "cnn2d"},
    }
    shared = Shared(with_sources=["bearings"], with_target=["recordings", "bearings"])
    settings |= {"split": Split(), "shared": dict.fromkeys("01", shared)}
    return RowResult(label=label, method="dann", entries=entries, **settings | facts)


def results(title="A table", label="Multi"):
    rows = [
        row(
            "Single",
            {
                (("1",), "0"): [[80, 70, 60], [82, 72, 62]],
                (("2",), "0"): [[50, 90, 40], [50, 60, 44]],
                (("0",), "1"): [[70, 70, 70], [70, 70, 74]],
                (("2",), "1"): [[60, 60, 60], [60, 60, 60]],
            },
        ),
        row(
            label,
            {(("1", "2"), "0"): [[1, 2, 93], [1, 2, 97]], (("0", "2"), "1"): [[99, 2, 3], None]},
        ),
    ]
    reference = {
        "source": "Made up",
        "figures": {"Single": {"0": 86.15, "1": 90, "Average": 88.08}},
    }
    study = Study(
        title=title,
        dataset={"name": "cwru"},
        methods=["dann"],
        seeds=2,
        reference=reference,
        select="last",
    )
    provenance = Provenance(
        command="harness.run",
        quick=False,
        overrides=[],
        versions={},
        datasets=[Source(name="cwru", title="CWRU", licence="", citation="", simulated=False)],
        data={},
        unverified=["cwru/99.mat"],
        notices=[],
    )
    return Results(study=study, provenance=provenance, columns=["0", "1"], rows=rows)


def written(rule, **changes):
    return write_outputs(results(**changes), Path("out"), rule, draw=False)


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("best-target", [81, 72, 76.5]), ("last", [51.5, 66, 58.75]), ("source-val", [73, 65, 69])],
)
def test_single_sources_are_the_best_under_the_oracle_and_else_the_mean(rule, expected):
    assert written(rule).table.iloc[0, 1:].tolist() == expected


def test_spread_is_the_sample_deviation_and_failures_show():
    outcome = written("best-target")
    assert "95.00 ± 2.83" in outcome.text and "99.00 (n = 1, 1 failed)" in outcome.text
    assert Path("out/table.csv").read_text().splitlines() == [
        "method,0,1,Average",
        "Single,81.00,72.00,76.50",
        "Multi,95.00,,",
    ]


def test_only_the_oracle_is_captioned_as_using_target_labels():
    assert "uses target labels" in " ".join(written("best-target").text.split())
    assert "uses no target label" in " ".join(written("last").text.split())


def test_latex_matches_the_golden_file():
    written("best-target", title="50% of R&D_1 ~ \\input{x}", label="[Multi] $a^2$ #1")
    assert Path("out/table.tex").read_text() == GOLDEN.read_text()


@pytest.mark.parametrize(
    "label", ["=1+1", "@x", "<script>alert(1)</script>", "\\input{x}", "a|b\nc"]
)
def test_text_stays_text(label):
    written("last", title=label, label=label)
    for name in ("table.csv", "trials.csv"):
        with Path("out", name).open(newline="") as file:
            assert list(csv.DictReader(file))[-1]["method"] == "'" * (label[0] in "=@") + label
    assert "\\input" not in Path("out/table.tex").read_text()
    markdown = Path("out/table.md").read_text()
    assert "<script" not in markdown
    assert {
        line.replace("\\|", "").count("|") for line in markdown.splitlines() if line[:1] == "|"
    } == {5}


def test_the_papers_figures_are_dropped_for_other_data():
    other = results()
    other.provenance.overrides = ["dataset"]
    assert "(paper)" in written("last").text
    assert "(paper)" not in write_outputs(other, Path("out"), "last", draw=False).text


@given(st.lists(st.tuples(st.floats(50, 100), st.floats(50, 100)), min_size=3, max_size=8))
def test_intervals_and_paired_tests_agree_with_scipy(pairs):
    ours, baseline = (SeedScores(dict(enumerate(side))) for side in zip(*pairs, strict=True))
    assume(ours.deviation > 1e-3 and gains(ours, baseline).deviation > 1e-3)
    first, second = np.array(pairs).T
    low, high = stats.ttest_1samp(first, 0).confidence_interval()
    assert half_interval(ours) == pytest.approx((high - low) / 2)
    assert paired_p(gains(ours, baseline)) == pytest.approx(stats.ttest_rel(first, second).pvalue)


@given(st.lists(st.floats(0, 1), min_size=1, max_size=6), st.floats(0.01, 0.5))
def test_holm_rejects_what_the_step_down_procedure_does(p_values, level):
    passing = takewhile(
        lambda pair: pair[1] * (len(p_values) - pair[0]) < level, enumerate(sorted(p_values))
    )
    rejected = [p for p, adjusted in zip(p_values, holm(p_values), strict=True) if adjusted < level]
    assert sorted(rejected) == [p for _, p in passing]


def test_gain_and_hurt_are_against_source_only():
    found = results()
    found.rows[0].source_only = True
    found.rows[1] = row(
        "Multi",
        {(("1", "2"), "0"): [[0, 0, 60], [0, 0, 50]], (("0", "2"), "1"): [[0, 0, 70], [0, 0, 80]]},
    )
    baseline, line = row_statistics(found, "last", summarise(found, "last"))
    assert baseline.gain is None and (line.gain, line.hurt, line.pairs) == (6.25, 1, 4)
    assert line.p_holm == pytest.approx(stats.ttest_rel([65, 65], [57.5, 60]).pvalue)


def test_false_alarms_and_missed_faults():
    found = results()
    confuse(found.rows[1].entries[0], [[8, 1, 1], [1, 5, 4], [0, 0, 10]])
    assert alarm_rates(summarise(found, "last")[1]) == (20, 5)


def confuse(entry, matrix):
    entry.record.classes = ["normal", "inner", "outer"]
    entry.record.confusions = Packed.of(np.array([matrix] * 3))


def test_a_class_that_is_never_predicted_is_flagged_in_every_table():
    found = results()
    confuse(found.rows[1].entries[0], [[100, 0, 0], [0, 1, 99], [0, 0, 100]])
    confuse(found.rows[1].entries[1], [[90, 10, 0], [0, 90, 10], [0, 10, 90]])
    confuse(found.rows[1].entries[2], [[0, 0, 0], [0, 9, 1], [0, 1, 9]])  # The target lacks it.
    outcome = write_outputs(found, Path("out"), "last", draw=False)
    assert "95.00 ± 2.83 ‡" in outcome.text and outcome.text.count("‡") == 2
    for name in ("table.md", "table.tex", "statistics.md", "statistics.tex", "rules.md"):
        assert "Multi: inner in 1 of 3 trials" in Path("out", name).read_text()
    assert outcome.trials.never_predicted.tolist() == [""] * 8 + ["inner", "", "", ""]


def test_the_baseline_is_named_and_unlike_windows_are_kept_apart():
    cells = {(("1",), "0"): [[0, 0, 60]], (("0",), "1"): [[0, 0, 70]]}
    raw = {"kind": "raw", "length": "1024 points", "step": "128 points", "snr_db": -4}
    found = results()
    found.rows = [
        row("Plain", cells, source_only=True),
        row("Wide", cells, source_only=True, input=raw, network={"name": "wdcnn"}),
        row("Wide, adapted", cells, input=raw, network={"name": "wdcnn"}),
        row("Machine", cells, input=raw, network=None),
        row("Long", cells, input=raw | {"length": "11 revolutions"}),
    ]
    lines = row_statistics(found, "last", summarise(found, "last"))
    assert [line.baseline for line in lines] == [None, "Plain", "Wide", "Plain", None]
    write_outputs(found, Path("out"), "last", draw=False)
    assert "| +0.00 | Wide |" in Path("out/statistics.md").read_text()
    for name in ("table.md", "statistics.md"):
        text = Path("out", name).read_text()
        assert text.index("| Machine") < text.index("*Windows of 11 rev") < text.index("| Long")


def test_each_rule_picks_its_epoch():
    one = record([9, 5, 1], entropy=[3, 1, 2], im=[3, 1, 2], snd=[2, 2, 1], dev=[1, 2, 3])
    picks = {name: rule.epoch(one, "accuracy") for name, rule in RULES.items()}
    assert picks == {
        "best-target": 0,
        "last": 2,
        "source-val": 1,
        "entropy": 1,
        "im": 0,
        "snd": 1,
        "dev": 0,
    }


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_labelled_scores_agree_with_scikit_learn(pairs):
    true, predicted = zip(*pairs, strict=True)
    expected = [
        metrics.accuracy_score(true, predicted),
        metrics.balanced_accuracy_score(true, predicted),
        metrics.f1_score(true, predicted, average="macro"),
    ]
    ours = scores.labelled_scores(metrics.confusion_matrix(true, predicted, labels=range(4)))
    assert list(ours.values()) == pytest.approx(100 * np.array(expected))


def test_label_free_scores():
    from scipy.special import softmax
    from scipy.stats import entropy

    p = softmax(np.random.default_rng(0).normal(size=(7, 3)), axis=1)
    unit = p / np.linalg.norm(p, axis=1, keepdims=True)
    snd = np.mean([entropy(softmax(np.delete(unit @ unit[i], i) / 0.05)) for i in range(7)])
    mean = entropy(p, axis=1).mean()
    expected = {"entropy": mean, "im": entropy(p.mean(0)) - mean, "snd": snd}
    assert scores.label_free_scores(torch.tensor(p)) == pytest.approx(expected)


def test_dev_agrees_with_scikit_learn_and_numpy():
    random = np.random.default_rng(0)
    source, target = random.normal(0, 1, (300, 3)), random.normal(0.5, 1, (200, 3))
    both = np.r_[source, target]
    both = (both - both.mean(0)) / both.std(0, ddof=1)
    fitted = LogisticRegression(C=1 / 5, tol=1e-8).fit(both, np.arange(500) >= 300)
    expected = np.exp(fitted.decision_function(both[:300])) * 300 / 200
    weights = scores.importance_weights(torch.tensor(source).float(), torch.tensor(target).float())
    assert weights.numpy() == pytest.approx(expected, rel=1e-3)
    errors = source[:, 0] > 1
    covariance = np.cov(expected * errors, expected)
    risk = np.mean(expected * errors) - covariance[0, 1] / covariance[1, 1] * (expected.mean() - 1)
    assert scores.dev_risk(torch.tensor(errors).float(), weights) == pytest.approx(risk, rel=1e-3)
