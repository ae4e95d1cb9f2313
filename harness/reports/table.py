"""A study's main table: a row a method, a column a task, with the paper's figures set apart."""

from harness.reports.caption import caption, describe_noise, describe_split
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


def _printed(results: Results, reference: Reference, label: str) -> dict[str, float]:
    columns = [*results.columns, AVERAGE]
    printed = dict(reference.figures.get(label, {}))
    # An average holds only for the very tasks that it was taken over.
    if printed.keys() - set(columns) or "tasks" in results.provenance.overrides:
        printed.pop(AVERAGE, None)
    return {column: printed[column] for column in columns if column in printed}


def _reference_section(results: Results, reference: Reference) -> Section:
    rows = []
    for row in results.rows:
        if printed := _printed(results, reference, row.label):
            cells = [
                f"{printed[c]:.2f}" if c in printed else "" for c in [*results.columns, AVERAGE]
            ]
            rows.append([*map(Text, [f"{row.label} (paper)", *cells])])
    return Section(f"The paper's figures: {reference.source}", rows)


def gap_table(results: Results, rows: list[RowSummary]) -> Grid | None:
    if not (reference := applicable_reference(results)):
        return None
    lines = []
    for summary in rows:
        if printed := _printed(results, reference, summary.row.label):
            gaps = [
                f"{cell.whole - printed[column]:+.2f}" if cell.whole and column in printed else ""
                for column, cell in summary.cells.items()
            ]
            lines.append([*map(Text, [summary.row.label, *gaps])])
    note = (
        "Ours less the paper's, in points. It is like for like only where the protocol is the same."
    )
    return (
        Grid("Gap to the paper", header(results), [Section(None, lines)], [note]) if lines else None
    )


def comparable_groups(rows: list[RowSummary]) -> dict[str, list[RowSummary]]:
    """Rows with another noise level or split solve another problem: they are not rivals."""
    groups: dict[str, list[RowSummary]] = {}
    several_splits = len({summary.row.split for summary in rows}) > 1
    several_noises = len({summary.row.input.get("snr_db") for summary in rows}) > 1
    for summary in rows:
        facts = [f"With {describe_noise(summary.row.input)}"] * several_noises
        facts += [describe_split(summary.row.split)] * several_splits
        groups.setdefault(". ".join(facts), []).append(summary)
    return groups


def _section(heading: str, rows: list[RowSummary]) -> Section:
    rivals = [summary for summary in rows if not summary.row.uses_target_labels]
    best = {
        column: max((round(s.cells[column].whole or -1, 2) for s in rivals), default=None)
        for column in rows[0].cells
    }

    def line(summary: RowSummary) -> list[Text]:
        texts = [Text(summary.row.label + " †" * summary.on_search_seeds)]
        for column, cell in summary.cells.items():
            is_best = cell.whole is not None and round(cell.whole, 2) == best[column]
            texts.append(Text(show(cell), is_best and not summary.row.uses_target_labels))
        return texts

    return Section(heading or None, [line(summary) for summary in rows])


def main_table(results: Results, rule: str, rows: list[RowSummary]) -> Grid:
    sections = [_section(heading, group) for heading, group in comparable_groups(rows).items()]
    notes = caption(results, rule, rows)
    if results.study.metric == "balanced" and results.has_test_labels():
        chance = [Text("Chance"), *(Text(f"{value:.2f}") for value in _chance(results))]
        sections.append(Section(None, [chance]))
    reference = applicable_reference(results)
    if reference and (section := _reference_section(results, reference)).rows:
        sections.append(section)
        notes += [reference.note] if reference.note else []
    return Grid(results.study.title, header(results), sections, notes)


def _chance(results: Results) -> list[float]:
    classes = {entry.column: len(entry.record.classes) for _, entry in results.all_entries()}
    values = [100 / classes[column] for column in results.columns]
    return [*values, sum(values) / len(values)]
