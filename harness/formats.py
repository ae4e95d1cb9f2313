"""Every stored JSON document carries its format's version."""

import json
from contextlib import suppress
from pathlib import Path

from harness.errors import InputError


def refuse_newer_format(path: Path, document: bytes, known: int) -> None:
    """Tells a later release's file from a damaged one, which the caller deals with."""
    with suppress(ValueError, KeyError, TypeError):
        if (found := json.loads(document)["format"]) > known:
            raise InputError(f"{path} has format {found}, from a newer harness; upgrade")
