"""Writing a run's folder from its results, and `harness.report`, which writes it again."""

import os
from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from harness.disk import write_atomically
from harness.errors import InputError, unknown
from harness.reports import grid
from harness.reports.caption import sharing_notes
from harness.reports.frames import csv_text, table_frame, trials_frame
from harness.reports.page import update_page
from harness.reports.predictions import predictions_frame, predictions_table
from harness.reports.rules import rules_table
from harness.reports.statistics import statistics_table
from harness.reports.sweep import best_yaml, sweep_frame
from harness.reports.table import gap_table, main_table
from harness.results.schema import RESULTS_FILE, Results
from harness.results.summary import applicable_rules, summarise
from harness.study.selection import RULES

# Written only by some studies, so an earlier run's must not stay behind.
OCCASIONAL = (
    "predictions.csv",
    "sweep.csv",
    "best.yaml",
    "rules.md",
    "rules.tex",
    "statistics.md",
    "statistics.tex",
)


@dataclass(frozen=True)
class Outcome:
    """What `harness.run` and `harness.report` return."""

    folder: Path
    table: pd.DataFrame  # As table.csv.
    trials: pd.DataFrame  # As trials.csv.
    text: str  # The table and its caption.
    failures: list[str]
    results: Results

    def __repr__(self) -> str:
        return self.text


def check_output_folder(folder: Path) -> None:
    """Refuse, before training, a folder that cannot be written or holds the user's own files."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise InputError(f"{folder} cannot be written to; choose another --out")
    names = [
        "study.yaml",
        "trials.csv",
        "table.csv",
        "table.md",
        "table.tex",
        "report.html",
        "figures",
        "models",
        *OCCASIONAL,
    ]
    if not (folder / RESULTS_FILE).exists():
        for path in (folder / name for name in names):
            if path.exists():
                raise InputError(
                    f"{path} is not from a run, and would be replaced; choose another --out"
                )


def report(folder: str | Path, select: str | None = None, draw: bool = True) -> Outcome:
    """Make the outputs in a run's folder again, by the study's rule or another. Trains nothing."""
    results = Results.load(Path(folder))
    rule = (select or results.study.select).lower()
    if rule not in RULES:
        raise InputError(unknown("rule", rule, RULES))
    if rule not in (usable := applicable_rules(results)):
        lack = "held-out source windows" if RULES[rule].needs_source_test else "target labels"
        raise InputError(
            f"'{rule}' needs {lack}, which this run lacks. Usable: {', '.join(usable)}"
        )
    return write_outputs(results, Path(folder), rule, draw)


def write_outputs(results: Results, folder: Path, rule: str, draw: bool) -> Outcome:
    rows = summarise(results, rule)
    table = main_table(results, rule, rows)
    means, trials = table_frame(rows), trials_frame(results, rule)
    files = {
        "table.csv": csv_text(means, "%.2f"),
        "table.tex": grid.latex(table),
        "table.md": grid.markdown(table),
        "trials.csv": csv_text(trials),
        "study.yaml": _study_yaml(results),
    }
    verdicts = predictions_table(results)
    extras = {"verdicts": verdicts, "gaps": gap_table(results, rows)}
    if any(cell.by_seed for summary in rows for cell in summary.cells.values()):
        extras |= {
            "statistics": statistics_table(results, rule, rows),
            "rules": rules_table(results, rows),
        }
    for name in ("statistics", "rules"):
        if extra := extras.get(name):
            files |= {f"{name}.md": grid.markdown(extra), f"{name}.tex": grid.latex(extra)}
    if verdicts:
        files["predictions.csv"] = csv_text(predictions_frame(results))
    if any(row.candidates for row in results.rows):
        files["sweep.csv"] = csv_text(sweep_frame(results, rule, rows))
        files["best.yaml"] = best_yaml(results, rule, rows)
    for name, text in files.items():
        write_atomically(folder / name, text)
    for name in set(OCCASIONAL) - files.keys():
        (folder / name).unlink(missing_ok=True)
    update_page(results, rule, rows, [table, *filter(None, extras.values())], folder, draw)

    failures = [
        f"{row.label}, {entry.task}, seed {entry.seed}: {entry.record.error}"
        for row, entry in results.all_entries()
        if entry.record.status == "failed"
    ]
    text = "\n".join(grid.plain(each) for each in (table, verdicts) if each)
    text += "".join(f"Saved model: {folder / 'models' / name}\n" for name in results.models)
    return Outcome(folder, means, trials, text, failures, results)


def _study_yaml(results: Results) -> str:
    provenance = results.provenance.model_dump(mode="json") | {"hardware": results.hardware()}
    provenance["sharing"] = sharing_notes(results)
    document = results.study.model_dump(mode="json") | {"provenance": provenance}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None)
