"""All that a run found, in one file beside its tables, from which they can be made again."""

import gzip
import json
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel

from harness.atomic import write_atomically
from harness.errors import InputError
from harness.records import Record
from harness.study import Study

RESULTS_FILE = "records.json.gz"
RESULTS_FORMAT = 1


class Entry(BaseModel):
    """A trial's place in the study."""

    column: str
    sources: tuple[str, ...]
    target: str
    seed: int
    reused: bool = True
    record: Record


class Candidate(BaseModel):
    """A point that a search tried, with its trials on the search's seeds."""

    point: dict[str, Any]
    params: dict[str, Any]
    train: dict[str, Any]
    entries: list[Entry] = []

    @property
    def status(self) -> str:
        statuses = {entry.record.status for entry in self.entries}
        return (
            "failed" if "failed" in statuses else min(statuses, key=["stopped", "finished"].index)
        )


class RowResult(BaseModel):
    label: str
    method: str
    input: dict[str, Any]
    network: dict[str, Any]
    uses_target_labels: bool = False
    entries: list[Entry] = []
    candidates: list[Candidate] = []
    winner: int | None = None  # The candidate whose settings `entries` were trained with.


class Source(BaseModel):
    name: str
    title: str
    licence: str
    citation: str
    simulated: bool


class Provenance(BaseModel):
    command: str
    quick: bool
    overrides: list[str]
    versions: dict[str, str]
    datasets: list[Source]
    data: dict[str, str]  # Each recording's SHA-256.
    unverified: list[str]
    notices: list[str]
    # By column: what its test windows share with labelled, and with unlabelled, training.
    shared: dict[str, tuple[list[str], list[str]]]


class Results(BaseModel):
    format: Literal[1] = 1
    study: Study
    provenance: Provenance
    columns: list[str]
    rows: list[RowResult]

    def all_entries(self) -> list[tuple[RowResult, Entry]]:
        """The reported trials, then those of the searches."""
        return [(row, entry) for row in self.rows for entry in row.entries] + [
            (row, entry) for row in self.rows for each in row.candidates for entry in each.entries
        ]

    def save(self, folder: Path) -> None:
        text = self.model_dump_json().encode()
        write_atomically(folder / RESULTS_FILE, gzip.compress(text, compresslevel=3, mtime=0))

    @classmethod
    def load(cls, folder: Path) -> "Results":
        path = folder / RESULTS_FILE
        if not path.is_file():
            raise InputError(f"{folder} has no {RESULTS_FILE}; give the --out folder of a run")
        text = b""
        with suppress(ValueError, EOFError, gzip.BadGzipFile, zlib.error):
            text = gzip.decompress(path.read_bytes())
            return cls.model_validate_json(text)
        with suppress(ValueError, KeyError, TypeError):
            if (found := json.loads(text)["format"]) > RESULTS_FORMAT:
                raise InputError(f"{path} has format {found}, from a newer harness; upgrade")
        raise InputError(f"{path} is damaged; run the study again, which reuses its stored trials")
