"""A study's main table: a row a method, a column a task, with the paper's figures set apart."""

from itertools import compress

from harness.errors import listing
from harness.reports.caption import caption, describe_noise, describe_split, describe_window
from harness.reports.grid import Grid, Section, Text
from harness.results.schema import Results
from harness.results.summary import AVERAGE, RowSummary, SeedScores, rival_groups
from harness.study.schema import Reference


def show(figure: SeedScores) -> str:
    if figure.mean is None:
        return "failed" if figure.failed else "n/a"
    spread = "" if figure.deviation is None else f" ± {figure.deviation:.2f}"
    failed = f" (n = {len(figure.by_seed)}, {figure.failed} failed)" if figure.failed else ""
    return f"{figure.mean:.2f}{spread}{failed}"


def header(results: Results) -> list[str]:
    return ["Method", *(column.replace("->", "→") for column in results.columns), AVERAGE]


def applicable_reference(results: Results) -> Reference | None:
    """None once the study has been pointed at other data, where the figures would mislead."""
    reference, facts = results.study.reference, results.provenance
    if reference is None or reference.dataset not in (None, results.study.dataset["name"]):
        return None
    # The name of a dataset that is made of others does not say which recordings it holds.
    is_named = reference.dataset in [each.name for each in facts.datasets]
    return reference if is_named or "dataset" not in facts.overrides else None


def _unlike_columns(results: Results, reference: Reference, rows: list[RowSummary]) -> list[str]:
    """The columns whose target has other classes than the paper's."""
    if reference.classes is None and not results.provenance.without:
        return []
    return [
        column
        for column in results.columns
        if any(
            matrix.any(1).sum() != (reference.classes or len(classes))
            for summary in rows
            for classes, matrix in summary.confusions[column][:1]
        )
    ]


def _printed(
    results: Results, reference: Reference, label: str, unlike: list[str]
) -> dict[str, float]:
    columns = [column for column in [*results.columns, AVERAGE] if column not in unlike]
    printed = dict(reference.figures.get(label, {}))
    # An average holds only for the very tasks that it was taken over.
    changed = {"tasks", "targets"} & set(results.provenance.overrides)
    if printed.keys() - set(columns) or unlike or changed:
        printed.pop(AVERAGE, None)
    return {column: printed[column] for column in columns if column in printed}


def _reference_section(results: Results, reference: Reference, unlike: list[str]) -> Section:
    rows = []
    for row in results.rows:
        if printed := _printed(results, reference, row.label, unlike):
            cells = [
                f"{printed[c]:.2f}" if c in printed else "" for c in [*results.columns, AVERAGE]
            ]
            rows.append([*map(Text, [f"{row.label} (paper)", *cells])])
    return Section(f"The paper's figures: {reference.source}", rows)


def gap_table(results: Results, rows: list[RowSummary]) -> Grid | None:
    if not (reference := applicable_reference(results)):
        return None
    lines, unlike = [], _unlike_columns(results, reference, rows)
    for summary in rows:
        if printed := _printed(results, reference, summary.row.label, unlike):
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


def headed_groups(rows: list[RowSummary]) -> list[tuple[str | None, list[RowSummary]]]:
    """Each group of rivals, under what sets it apart from the other groups."""
    groups = rival_groups(rows)
    facts = [
        [
            f"With {describe_noise(row.input)}",
            f"Windows of {describe_window(row.input)}",
            describe_split(row.split),
        ]
        for row in (group[0].row for group in groups)
    ]
    differs = [len(set(column)) > 1 for column in zip(*facts, strict=True)]
    headings = (". ".join(compress(own, differs)) or None for own in facts)
    return list(zip(headings, groups, strict=True))


def _section(heading: str | None, rows: list[RowSummary]) -> Section:
    rivals = [summary for summary in rows if not summary.row.uses_target_labels]
    best = {
        column: max((round(s.cells[column].whole or -1, 2) for s in rivals), default=None)
        for column in rows[0].cells
    }

    def line(summary: RowSummary) -> list[Text]:
        texts = [Text(summary.row.label + " †" * summary.on_search_seeds)]
        for column, cell in summary.cells.items():
            is_best = len(rivals) > 1 and round(cell.whole or -2, 2) == best[column]
            mark = " ‡" * bool(summary.lost.get(column))
            texts.append(Text(show(cell) + mark, is_best and not summary.row.uses_target_labels))
        return texts

    return Section(heading, [line(summary) for summary in rows])


def main_table(results: Results, rule: str, rows: list[RowSummary]) -> Grid:
    sections = [_section(heading, group) for heading, group in headed_groups(rows)]
    notes = caption(results, rule, rows)
    if results.study.metric == "balanced" and results.has_test_labels():
        chance = [Text("Chance"), *(Text(f"{value:.2f}") for value in _chance(results))]
        sections.append(Section(None, [chance]))
    if reference := applicable_reference(results):
        unlike = _unlike_columns(results, reference, rows)
        if (section := _reference_section(results, reference, unlike)).rows:
            sections.append(section)
            notes += [reference.note] if reference.note else []
        if unlike:
            where = listing(unlike).replace("->", "→")
            notes.append(f"No figure of the paper's is shown for {where}: its classes differ.")
    return Grid(results.study.title, header(results), sections, notes)


def _chance(results: Results) -> list[float]:
    classes = {entry.column: len(entry.record.classes) for _, entry in results.all_entries()}
    values = [100 / classes[column] for column in results.columns]
    return [*values, sum(values) / len(values)]
