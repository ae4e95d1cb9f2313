"""A study's main table: a row a method, a column a task, with the paper's figures set apart."""

from harness.reports.caption import caption
from harness.reports.grid import Grid, Section, Text
from harness.reports.summary import AVERAGE, Figure, RowSummary
from harness.results import Results
from harness.study import Reference


def show(figure: Figure) -> str:
    if figure.mean is None:
        return "failed" if figure.failed else "n/a"
    spread = "" if figure.deviation is None else f" ± {figure.deviation:.2f}"
    failed = f" (n = {len(figure.by_seed)}, {figure.failed} failed)" if figure.failed else ""
    return f"{figure.mean:.2f}{spread}{failed}"


def header(results: Results) -> list[str]:
    return ["Method", *(column.replace("->", "→") for column in results.columns), AVERAGE]


def applicable_reference(results: Results) -> Reference | None:
    """None once the study has been pointed at other data, where the figures would mislead."""
    reference, changed = results.study.reference, results.provenance.overrides
    if reference is None or reference.dataset not in (None, results.study.dataset["name"]):
        return None
    return None if "dataset" in changed and reference.dataset in (None, "mixed") else reference


def _reference_section(results: Results, reference: Reference) -> Section:
    columns, rows = [*results.columns, AVERAGE], []
    for row in results.rows:
        printed = dict(reference.figures.get(row.label, {}))
        if printed.keys() - set(columns):  # Its average is over tasks that are not in this table.
            printed.pop(AVERAGE, None)
        if printed.keys() & set(columns):
            cells = [Text(f"{printed[c]:.2f}" if c in printed else "") for c in columns]
            rows.append([Text(f"{row.label} (paper)"), *cells])
    return Section(f"The paper's figures: {reference.source}", rows)


def main_table(results: Results, rule: str, rows: list[RowSummary]) -> Grid:
    columns = [*results.columns, AVERAGE]
    rivals = [summary for summary in rows if not summary.row.uses_target_labels]
    best = {
        column: max((round(s.cells[column].whole or -1, 2) for s in rivals), default=None)
        for column in columns
    }

    def cell(summary: RowSummary, column: str) -> Text:
        value = summary.cells[column].whole
        is_best = value is not None and round(value, 2) == best[column]
        return Text(show(summary.cells[column]), is_best and not summary.row.uses_target_labels)

    ours = [
        [
            Text(summary.row.label + " †" * summary.on_search_seeds),
            *(cell(summary, c) for c in columns),
        ]
        for summary in rows
    ]
    sections, notes = [Section(None, ours)], caption(results, rule, rows)
    if results.study.metric == "balanced":
        ours.append([Text("Chance"), *(Text(f"{value:.2f}") for value in _chance(results))])
    reference = applicable_reference(results)
    if reference and (section := _reference_section(results, reference)).rows:
        sections.append(section)
        notes += [reference.note] if reference.note else []
    return Grid(results.study.title, header(results), sections, notes)


def _chance(results: Results) -> list[float]:
    classes = {entry.column: len(entry.record.classes) for _, entry in results.all_entries()}
    values = [100 / classes[column] for column in results.columns]
    return [*values, sum(values) / len(values)]
