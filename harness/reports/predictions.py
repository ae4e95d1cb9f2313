"""A study's verdicts on recordings with no label, and the evidence drawn beside them."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from harness.diagnosis.evidence import Evidence
from harness.reports.caption import data_notes
from harness.reports.grid import Grid, Section, Text
from harness.reports.verdicts import describe_verdict, verdict_frame
from harness.results.schema import Predicted, Results

WIDTH, HEIGHT = 600, 127


def predictions_frame(results: Results) -> pd.DataFrame:
    found = results.predictions
    frame = verdict_frame([each.verdict for each in found])
    frame.insert(0, "method", [each.method for each in found])
    frame.insert(4, "task", [each.task for each in found])
    frame.insert(5, "channel", [each.channel for each in found])
    return frame.assign(**results.provenance.data_columns())


def predictions_table(results: Results) -> Grid | None:
    if not results.predictions:
        return None
    labels = list(dict.fromkeys(each.method for each in results.predictions))
    tasks: dict[str, dict[str, dict[str, str]]] = {}
    for each in results.predictions:
        verdicts = tasks.setdefault(each.task, {}).setdefault(each.recording, {})
        verdicts[each.method] = describe_verdict(each.verdict)
    sections = [
        Section(
            task.replace("->", "→") if len(tasks) > 1 else None,
            [
                [Text(name), *(Text(verdicts.get(label, "failed")) for label in labels)]
                for name, verdicts in recordings.items()
            ],
        )
        for task, recordings in tasks.items()
    ]
    note = (
        "These recordings have no label, so there is no accuracy. A verdict is the class of most "
        f"windows over all seeds, with their share, from the epochs that rule "
        f"{results.study.select} picked; unknown means unlike the labelled training data."
    )
    return Grid("Verdicts", ["Recording", *labels], sections, [note, *data_notes(results)])


class Chart(NamedTuple):
    """An envelope spectrum in the units of an SVG."""

    name: str
    verdicts: list[Predicted]
    outline: str
    marks: list[tuple[str, int, float]]  # Fault, harmonic, place.
    evidence: Evidence
    highest: float


def evidence_charts(results: Results) -> list[Chart]:
    verdicts: dict[str, list[Predicted]] = {}
    for each in results.predictions:
        verdicts.setdefault(each.recording, []).append(each)
    charts = []
    for name, evidence in results.evidence.items():
        spectrum = evidence.spectrum.array().astype(int)
        highest = evidence.step * max(len(spectrum) - 1, 1)
        places = np.linspace(0, WIDTH, len(spectrum))
        outline = " ".join(f"{x:.1f},{HEIGHT - y}" for x, y in zip(places, spectrum, strict=True))
        marks = [
            (fault, harmonic, round(WIDTH * harmonic * hertz / highest, 1))
            for fault, hertz in evidence.lines.items()
            for harmonic in (1, 2, 3)
        ]
        charts.append(Chart(name, verdicts.get(name, []), outline, marks, evidence, highest))
    return charts
