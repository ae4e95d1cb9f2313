"""Verdicts on recordings as text, CSV or JSON."""

import json
from typing import TYPE_CHECKING

from harness.diagnosis.verdict import Verdict
from harness.reports.grid import one_line

if TYPE_CHECKING:
    import pandas as pd


def verdict_frame(verdicts: list[Verdict]) -> "pd.DataFrame":
    import pandas as pd

    shares = pd.DataFrame([each.shares for each in verdicts]).add_prefix("share_").fillna(0)
    return pd.concat(
        [pd.DataFrame(map(vars, verdicts)).drop(columns="shares"), shares], axis=1
    ).round(4)


def describe_verdict(verdict: Verdict) -> str:
    return f"{verdict.prediction} ({100 * verdict.confidence:.0f}%)"


def render(verdicts: list[Verdict], form: str) -> str:
    if form == "json":
        return json.dumps(list(map(vars, verdicts)), indent=2) + "\n"
    if form == "csv":
        from harness.reports.frames import csv_text

        return csv_text(verdict_frame(verdicts))
    lines = (f"{each.path}: {describe_verdict(each)}" for each in verdicts)
    return "".join(f"{one_line(line)}\n" for line in lines)
