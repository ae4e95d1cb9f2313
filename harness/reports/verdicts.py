"""Verdicts on recordings as text, CSV or JSON."""

import json
from typing import TYPE_CHECKING, Any

from harness.reports.grid import one_line

if TYPE_CHECKING:
    import pandas as pd

Verdicts = list[dict[str, Any]]


def verdict_frame(verdicts: Verdicts) -> "pd.DataFrame":
    import pandas as pd

    shares = pd.DataFrame([each["shares"] for each in verdicts]).add_prefix("share_").fillna(0)
    return pd.concat([pd.DataFrame(verdicts).drop(columns="shares"), shares], axis=1).round(4)


def describe_verdict(prediction: str, confidence: float) -> str:
    return f"{prediction} ({100 * confidence:.0f}%)"


def render(verdicts: Verdicts, form: str) -> str:
    if form == "json":
        return json.dumps(verdicts, indent=2) + "\n"
    if form == "csv":
        from harness.reports.frames import csv_text

        return csv_text(verdict_frame(verdicts))
    lines = (
        f"{each['path']}: {describe_verdict(each['prediction'], each['confidence'])}"
        for each in verdicts
    )
    return "".join(f"{one_line(line)}\n" for line in lines)
