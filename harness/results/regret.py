"""What each selection rule loses against the oracle, which picks by the target's test labels."""

from statistics import fmean

from harness.results.schema import Results, RowResult
from harness.results.summary import applicable_rules, best_candidate, score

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
