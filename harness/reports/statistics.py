"""The table of intervals, gains and error rates."""

from harness.reports.caption import (
    METRICS,
    data_notes,
    lost_class_notes,
    model_notes,
    selection_notes,
    sharing_notes,
)
from harness.reports.grid import Grid, Section, Text
from harness.reports.table import headed_groups
from harness.results.schema import Results
from harness.results.statistics import RowStatistics, row_statistics
from harness.results.summary import AVERAGE, RowSummary

HEADER = [
    *("Method", "n", "Accuracy", "Balanced", "Macro F1", "95% interval"),
    *("Gain", "Over", "p", "Hurt", "False alarms", "Missed"),
]


def _number(value: float | None, form: str = ".2f") -> str:
    return "" if value is None else format(value, form)


def _line(summary: RowSummary, facts: RowStatistics) -> list[Text]:
    average, against = summary.cells[AVERAGE], [""] * 4
    if gain := facts.gain:
        hurt = f"{gain.hurt} of {gain.pairs}" if gain.pairs else ""
        against = [_number(gain.mean, "+.2f"), gain.baseline, _number(gain.p, ".2g"), hurt]
    texts = [
        summary.row.label + " ‡" * any(summary.lost.values()),
        str(len(average.by_seed)) + f" ({average.failed} failed)" * bool(average.failed),
        *map(_number, facts.means),
        " to ".join(map(_number, facts.interval or ())),
        *against,
        *map(_number, facts.alarms),
    ]
    return list(map(Text, texts))


def statistics_table(results: Results, rule: str, rows: list[RowSummary]) -> Grid:
    facts = row_statistics(results, rule, rows)
    notes = [
        "Means over tasks, in percent. The 95% interval is Student's, of "
        f"{METRICS[results.study.metric].lower()} over the n seeds: it covers the luck of "
        "training, not other recordings or bearings. False alarms are healthy test windows called "
        "faulty, and missed faults the reverse, over all trials."
    ]
    if any(each.gain for each in facts.values()):
        notes.append(
            "Gain is over the row named, a source-only one with the same noise, windows and split, "
            "on the seeds that both have; "
            "p is from a t-test paired by seed, with Holm's correction over the table; hurt counts "
            "the pairs of task and seed that scored under that row."
        )
    notes += data_notes(results) + model_notes(results) + sharing_notes(results)
    notes += selection_notes(results, rule, rows) + lost_class_notes(rows)
    sections = [
        Section(heading, [_line(summary, facts[summary.row.label]) for summary in group])
        for heading, group in headed_groups(rows)
    ]
    return Grid(f"Statistics: {results.study.title}", HEADER, sections, notes)
