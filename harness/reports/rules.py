"""The table of what each selection rule loses against the oracle."""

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
from harness.results.regret import ORACLE, rule_losses
from harness.results.schema import Results
from harness.results.summary import RowSummary
from harness.study.selection import parameter_rule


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
