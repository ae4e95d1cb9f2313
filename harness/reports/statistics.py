"""How sure a table is: intervals, and paired tests against the row that does not adapt."""

import math
from dataclasses import dataclass
from itertools import chain, groupby

import numpy as np

from harness.data.dataset import is_healthy
from harness.reports.caption import (
    METRICS,
    data_notes,
    lost_class_notes,
    model_notes,
    selection_notes,
    sharing_notes,
)
from harness.reports.grid import Grid, Section, Text
from harness.reports.table import comparable_groups
from harness.results.schema import Results
from harness.results.summary import AVERAGE, RowSummary, SeedScores, figures


def half_interval(figure: SeedScores) -> float | None:
    """Half the width of the mean's 95% confidence interval, by Student's t."""
    from scipy.special import stdtrit

    if figure.deviation is None:
        return None
    count = len(figure.by_seed)
    return float(stdtrit(count - 1, 0.975)) * figure.deviation / math.sqrt(count)


def paired_p(differences: SeedScores) -> float | None:
    """The two-sided p of a paired t-test. Differences that never vary give nothing to test."""
    from scipy.special import stdtr

    if differences.mean is None or (differences.deviation or 0) < 1e-9:
        return None
    count = len(differences.by_seed)
    statistic = differences.mean / (differences.deviation or 0) * math.sqrt(count)
    return float(2 * stdtr(count - 1, -abs(statistic)))


def holm(p_values: list[float]) -> list[float]:
    """Holm's step-down correction, in the order given."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        adjusted[index] = floor = min(max(floor, (len(p_values) - rank) * p_values[index]), 1)
    return adjusted


def gains(figure: SeedScores, baseline: SeedScores) -> SeedScores:
    both = [seed for seed in figure.by_seed if seed in baseline.by_seed]
    return SeedScores({seed: figure.by_seed[seed] - baseline.by_seed[seed] for seed in both})


@dataclass
class RowStatistics:
    method: str
    n: int
    failed: int
    mean: float | None
    half_interval: float | None
    accuracy: float | None
    balanced_accuracy: float | None
    macro_f1: float | None
    baseline: str | None = None
    gain: float | None = None
    p: float | None = None
    p_holm: float | None = None
    hurt: int | None = None
    pairs: int | None = None
    false_alarms: float | None = None
    missed_faults: float | None = None
    group: str = ""


def alarm_rates(summary: RowSummary) -> tuple[float | None, float | None]:
    """Percent of healthy test windows called faulty, and of faulty ones called healthy."""
    counts = np.zeros((2, 2))
    for classes, matrix in chain(*summary.confusions.values()):
        if is_healthy(classes[0]):
            counts += [
                [matrix[0, 0], matrix[0, 1:].sum()],
                [matrix[1:, 0].sum(), matrix[1:, 1:].sum()],
            ]
    healthy, faulty = counts.sum(1)
    false_alarms = 100 * counts[0, 1] / healthy if healthy else None
    missed_faults = 100 * counts[1, 0] / faulty if faulty else None
    return false_alarms, missed_faults


def _baseline(summary: RowSummary, group: list[RowSummary]) -> RowSummary | None:
    """Another source-only row with the same input and network, else the group's first."""
    row, plain = summary.row, [each for each in group if each.row.source_only]
    if not plain or summary is plain[0] or row.uses_target_labels:
        return None
    alike = (
        each for each in plain if (each.row.input, each.row.network) == (row.input, row.network)
    )
    return plain[0] if row.source_only else next(alike, plain[0])


def row_statistics(results: Results, rule: str, rows: list[RowSummary]) -> list[RowStatistics]:
    lines = []
    for heading, group in comparable_groups(rows).items():
        for summary in group:
            average = summary.cells[AVERAGE]
            accuracy, balanced, macro_f1 = (
                figures(summary.entries, results.columns, rule, results.study.metric, curve)[
                    AVERAGE
                ].mean
                for curve in ("accuracy", "balanced", "macro_f1")
            )
            line = RowStatistics(
                summary.row.label + " ‡" * any(summary.lost.values()),
                len(average.by_seed),
                average.failed,
                average.mean,
                half_interval(average),
                accuracy,
                balanced,
                macro_f1,
                group=heading,
            )
            line.false_alarms, line.missed_faults = alarm_rates(summary)
            if baseline := _baseline(summary, group):
                gain = {
                    column: gains(cell, baseline.cells[column])
                    for column, cell in summary.cells.items()
                }
                each = [
                    value for column in results.columns for value in gain[column].by_seed.values()
                ]
                line.baseline, line.gain, line.p = (
                    baseline.row.label,
                    gain[AVERAGE].mean,
                    paired_p(gain[AVERAGE]),
                )
                line.hurt, line.pairs = sum(value < 0 for value in each), len(each)
            lines.append(line)
    tested = [line for line in lines if line.p is not None]
    for line, adjusted in zip(tested, holm([line.p or 0 for line in tested]), strict=True):
        line.p_holm = adjusted
    return lines


def statistics_table(results: Results, rule: str, rows: list[RowSummary]) -> Grid:
    def number(value: float | None, form: str = ".2f") -> str:
        return "" if value is None else format(value, form)

    def texts(line: RowStatistics) -> list[str]:
        interval = ""
        if line.mean is not None and line.half_interval is not None:
            interval = (
                f"{line.mean - line.half_interval:.2f} to {line.mean + line.half_interval:.2f}"
            )
        return [
            line.method,
            f"{line.n} ({line.failed} failed)" if line.failed else str(line.n),
            *map(number, (line.accuracy, line.balanced_accuracy, line.macro_f1)),
            interval,
            number(line.gain, "+.2f"),
            line.baseline or "",
            number(line.p_holm, ".2g"),
            f"{line.hurt} of {line.pairs}" if line.pairs else "",
            *map(number, (line.false_alarms, line.missed_faults)),
        ]

    lines = row_statistics(results, rule, rows)
    notes = [
        "Means over tasks, in percent. The 95% interval is Student's, of "
        f"{METRICS[results.study.metric].lower()} over the n seeds: it covers the luck of "
        "training, not other recordings or bearings. False alarms are healthy test windows called "
        "faulty, and missed faults the reverse, over all trials."
    ]
    if any(line.baseline for line in lines):
        notes.append(
            "Gain is over the row named, a source-only one with the same noise, windows and split; "
            "p is from a t-test paired by seed, with Holm's correction over the table; hurt counts "
            "the pairs of task and seed that scored under that row."
        )
    header = [
        "Method",
        "n",
        "Accuracy",
        "Balanced",
        "Macro F1",
        "95% interval",
        "Gain",
        "Over",
        "p",
        "Hurt",
        "False alarms",
        "Missed",
    ]
    return Grid(
        f"Statistics: {results.study.title}",
        header,
        [
            Section(heading or None, [[Text(text) for text in texts(line)] for line in group])
            for heading, group in groupby(lines, lambda line: line.group)
        ],
        notes
        + data_notes(results)
        + model_notes(results)
        + sharing_notes(results)
        + selection_notes(results, rule, rows)
        + lost_class_notes(rows),
    )
