"""Writing a run's folder from its results, and `harness.report`, which writes it again."""

from dataclasses import dataclass
from pathlib import Path

import pandas as pd
import yaml

from harness.errors import InputError, unknown
from harness.reports import grid, page
from harness.reports.caption import sharing_notes
from harness.reports.folder import OutputFolder, open_folder
from harness.reports.frames import csv_text, table_frame, trials_frame
from harness.reports.predictions import predictions_frame, predictions_table
from harness.reports.rules import rules_table
from harness.reports.statistics import statistics_table
from harness.reports.sweep import best_yaml, sweep_frame
from harness.reports.table import gap_table, main_table
from harness.results.schema import RESULTS_FILE, Results
from harness.results.summary import applicable_rules, summarise
from harness.study.selection import RULES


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
    with open_folder(Path(folder)) as outputs:
        return write_outputs(results, outputs, rule, draw)


def write_outputs(
    results: Results,
    folder: OutputFolder,
    rule: str,
    draw: bool,
    own: dict[str, bytes] | None = None,
) -> Outcome:
    """`own` are the files that only a run can make: its records, models and plug-ins."""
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
    contents = {name: text.encode() for name, text in files.items()}
    # A report leaves the run's own files as they are; a run replaces them all.
    keep: tuple[str, ...] = (RESULTS_FILE, "models/", "plugins/") if own is None else ()
    tables = [table, *filter(None, extras.values())]
    if page.is_current(folder, results, tables):
        keep += page.PREFIXES
    elif draw:
        contents |= page.page_files(results, rule, rows, tables)
    folder.replace((own or {}) | contents, keep)

    failures = [
        f"{row.label}, {entry.task}, seed {entry.seed}: {entry.record.error}"
        for row, entry in results.all_entries()
        if entry.record.status == "failed"
    ]
    text = "\n".join(grid.plain(each) for each in (table, verdicts) if each)
    text += "".join(f"Saved model: {folder.path / 'models' / name}\n" for name in results.models)
    text += "".join(
        f"An earlier output may hold your edits, and is now {path}\n" for path in folder.set_aside
    )
    return Outcome(folder.path, means, trials, text, failures, results)


def _study_yaml(results: Results) -> str:
    provenance = results.provenance.model_dump(mode="json") | {"hardware": results.hardware()}
    provenance["sharing"] = sharing_notes(results)
    document = results.study.model_dump(mode="json") | {"provenance": provenance}
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, default_flow_style=None)
