"""Tables and their captions."""

import csv
from pathlib import Path

import pytest
from made_up import confuse, results, row, write

from harness.results.statistics import row_statistics
from harness.results.summary import summarise

GOLDEN = Path(__file__).parent / "golden" / "table.tex"


def written(rule, **changes):
    return write(results(**changes), rule)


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
    other = results(overrides=["dataset"])
    assert "(paper)" in written("last").text
    assert "(paper)" not in write(other, "last").text


def test_a_class_that_is_never_predicted_is_flagged_in_every_table():
    found = results()
    confuse(found.rows[1].entries[0], [[100, 0, 0], [0, 1, 99], [0, 0, 100]])
    confuse(found.rows[1].entries[1], [[90, 10, 0], [0, 90, 10], [0, 10, 90]])
    confuse(found.rows[1].entries[2], [[0, 0, 0], [0, 9, 1], [0, 1, 9]])  # The target lacks it.
    outcome = write(found, "last")
    assert "95.00 ± 2.83 ‡" in outcome.text and outcome.text.count("‡") == 2
    for name in ("table.md", "table.tex", "statistics.md", "statistics.tex", "rules.md"):
        assert "Multi: inner in 1 of 3 trials" in Path("out", name).read_text()
    assert outcome.trials.never_predicted.tolist() == [""] * 8 + ["inner", "", "", ""]


def test_the_baseline_is_named_and_unlike_windows_are_kept_apart():
    cells = {(("1",), "0"): [[0, 0, 60]], (("0",), "1"): [[0, 0, 70]]}
    raw = {"kind": "raw", "length": "1024 points", "step": "128 points", "snr_db": -4}
    rows = [
        row("Plain", cells, source_only=True),
        row("Wide", cells, source_only=True, input=raw, network={"name": "wdcnn"}),
        row("Wide, adapted", cells, input=raw, network={"name": "wdcnn"}),
        row("Machine", cells, input=raw, network=None),
        row("Long", cells, input=raw | {"length": "11 revolutions"}),
    ]
    found = results(rows=rows)
    lines = row_statistics(found, "last", summarise(found, "last")).values()
    assert [line.gain and line.gain.baseline for line in lines] == [
        None,
        "Plain",
        "Wide",
        "Plain",
        None,
    ]
    write(found, "last")
    assert "| +0.00 | Wide |" in Path("out/statistics.md").read_text()
    for name in ("table.md", "statistics.md"):
        text = Path("out", name).read_text()
        assert text.index("| Machine") < text.index("*Windows of 11 rev") < text.index("| Long")
