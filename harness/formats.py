"""Every stored JSON document carries its format's version, and older ones are upgraded."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.errors import InputError


def refuse_newer_format(path: Path, document: bytes, known: int) -> None:
    """Tells a later release's file from a damaged one, which the caller deals with."""
    with suppress(ValueError, KeyError, TypeError):
        if (found := json.loads(document)["format"]) > known:
            raise InputError(f"{path} has format {found}, from a newer harness; upgrade")


def _first_windows(input: dict[str, Any] | None) -> None:
    """In format 1, `per_recording` took a recording's first windows."""
    if input and input.get("per_recording"):
        input["spread"] = False


def upgrade_results(document: dict[str, Any]) -> dict[str, Any]:
    """A run's records in the current format."""
    if document["format"] != 1:
        return document
    for holder in [document["study"], *document["study"]["methods"], *document["rows"]]:
        _first_windows(holder["input"])
    for row in document["rows"]:
        row["source_only"] = row["method"] in ("cnn", "wdcnn")
        input = row["input"]
        input["length"], input["step"] = (
            (f"{input[key]:g} revolutions" for key in ("revolutions", "hop"))
            if input["kind"] == "order"
            else (f"{input[key]} points" for key in ("window", "stride"))
        )
    return document | {"format": 2}


def upgrade_model(document: dict[str, Any]) -> dict[str, Any]:
    """A saved model's card in the current format."""
    if document["format"] != 1:
        return document
    _first_windows(document["input"])
    return document | {"format": 2}
