"""What each selection rule loses against the oracle, which picks by the target's test labels."""

from statistics import fmean

from harness.reports.caption import (
    METRICS,
    count,
    data_notes,
    lost_class_notes,
    model_notes,
    sharing_notes,
)
from harness.reports.grid import Grid, Section, Text
from harness.results.schema import Results, RowResult
from harness.results.summary import RowSummary, applicable_rules, best_candidate, score
from harness.study.selection import parameter_rule

ORACLE = "best-target"


def _reached(row: RowResult, rule: str, metric: str) -> float | None:
    """The mean score of the epochs that the rule picks, in the candidate that it picks."""
    pick = best_candidate(row.candidates, rule, metric)
    entries = row.entries if pick is None else row.candidates[pick].entries
    values = [value for e in entries if (value := score(e.record, rule, metric)) is not None]
    return fmean(values) if values else None


def rule_losses(results: Results) -> dict[str, dict[str, float]]:
    """By rule and row: the points lost. The oracle's entry is its own score instead."""
    metric, rules = results.study.metric, applicable_rules(results)
    if ORACLE not in rules:
        return {}
    oracle = {row.label: _reached(row, ORACLE, metric) for row in results.rows}
    scored = {label: value for label, value in oracle.items() if value is not None}
    rows = [row for row in results.rows if row.label in scored]
    losses = {
        rule: {row.label: scored[row.label] - (_reached(row, rule, metric) or 0) for row in rows}
        for rule in rules
    }
    return losses | {ORACLE: scored} if scored else {}


def rules_table(results: Results, rows: list[RowSummary]) -> Grid | None:
    if not (losses := rule_losses(results)):
        return None

    def line(name: str, values: dict[str, float]) -> list[Text]:
        return [Text(name), *(Text(f"{v:.2f}") for v in [*values.values(), fmean(values.values())])]

    oracle = losses.pop(ORACLE)
    ranked = sorted(losses, key=lambda rule: fmean(losses[rule].values()))
    study = results.study
    marked = {summary.row.label for summary in rows if any(summary.lost.values())}
    notes = [
        f"{METRICS[study.metric]} (%) of the oracle, which uses target labels, and the points that "
        "each other rule loses, as a mean over all of a method's finished trials."
    ]
    if study.search:
        notes.append(
            "In a searched row each rule picks the parameters too, among the finished candidates, "
            f"on the search's {count(len(study.search.seeds), 'seed')}; last takes those of "
            f"{parameter_rule('last')}. The search was steered by {parameter_rule(study.select)}."
        )
    return Grid(
        f"Selection rules against the oracle: {study.title}",
        ["Rule", *(label + " ‡" * (label in marked) for label in oracle), "Mean"],
        [
            Section(None, [line(f"{ORACLE} (oracle)", oracle)]),
            Section("Points lost", [line(rule, losses[rule]) for rule in ranked]),
        ],
        notes
        + data_notes(results)
        + model_notes(results)
        + sharing_notes(results)
        + lost_class_notes(rows),
    )
