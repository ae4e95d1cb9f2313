"""A search's outputs: every candidate, and the best parameters ready to paste."""

import json
from typing import Any

import pandas as pd
import yaml

from harness.reports.caption import data_notes
from harness.reports.grid import one_line
from harness.results.schema import Candidate, Results
from harness.results.summary import AVERAGE, RowSummary, applicable_rules, candidate_score, figures
from harness.study.selection import RULES, parameter_rule


def flat_point(candidate: Candidate) -> dict[str, Any]:
    """The searched settings, with a choice among whole mappings spelled out."""
    point = dict(candidate.point)
    mapping = point.pop("params", {})
    return {
        k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in (mapping | point).items()
    }


def candidate_accuracy(results: Results, candidate: Candidate, rule: str) -> float | None:
    return figures(candidate.entries, results.columns, rule, results.study.metric)[AVERAGE].whole


def sweep_frame(results: Results, rule: str, rows: list[RowSummary]) -> pd.DataFrame:
    metric = results.study.metric
    rankings = [name for name in applicable_rules(results) if name != "last"]
    data = results.provenance.data_columns()
    lines = []
    for summary in rows:
        for number, candidate in enumerate(summary.row.candidates):
            scores = {
                f"score_{name}": candidate_score(candidate, name, metric) for name in rankings
            }
            accuracy = candidate_accuracy(results, candidate, rule)
            lines.append(
                {
                    "method": summary.row.label,
                    "candidate": number,
                    "status": candidate.status,
                    "chosen": number == summary.pick,
                    "epochs": min(entry.record.epochs for entry in candidate.entries),
                    "rule": rule,
                    "accuracy": accuracy and round(accuracy, 4),
                    **({} if candidate.status == "failed" else scores),
                    **data,
                    **flat_point(candidate),
                }
            )
    return pd.DataFrame(lines)


def best_yaml(results: Results, rule: str, rows: list[RowSummary]) -> str:
    methods, study_train = [], results.study.train.model_dump()
    for given, summary in zip(results.study.methods, rows, strict=True):
        row = given.model_dump(exclude_none=True, exclude={"space"})
        if summary.pick is not None:
            best = summary.row.candidates[summary.pick]
            row["params"] = best.params
            if train := {k: v for k, v in best.train.items() if v != study_train[k]}:
                row["train"] = train
        methods.append(row)
    ranking, steering = parameter_rule(rule), parameter_rule(results.study.select)
    labels = any(RULES[name].uses_target_labels for name in (ranking, steering))
    notes = [
        f"Chosen by {ranking} in a search steered by {steering}, "
        f"{'which used target labels' if labels else 'with no target label'}.",
        *data_notes(results),
    ]
    comments = "".join(f"# {one_line(note)}\n" for note in notes)
    return comments + yaml.safe_dump({"methods": methods}, sort_keys=False, allow_unicode=True)
