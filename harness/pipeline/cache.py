"""A domain's inputs on disk: computed once, then mapped into every trial that needs them."""

import hashlib
import math
import os
import shutil
import tempfile
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from harness.disk import seal, sha256, unseal
from harness.errors import InputError
from harness.pipeline.domain import Domain, Side

SIDES: tuple[Side, Side] = ("train", "test")
INDEX_FORMAT = 2


class Windows(NamedTuple):
    inputs: NDArray[np.float32]
    recordings: NDArray[np.intp]  # The index of each window's recording.


class DomainInputs(NamedTuple):
    train: Windows
    test: Windows


def read_index(folder: Path) -> dict[str, Any]:
    path = folder / "index.json"
    return unseal(path.read_bytes(), path, INDEX_FORMAT)


def open_inputs(folder: Path) -> DomainInputs:
    index = read_index(folder)

    def side(name: Side) -> Windows:
        counts = index[name]
        shape = (sum(counts), *index["shape"])
        if (folder / name).stat().st_size != 4 * math.prod(shape):
            raise ValueError(f"{folder / name} has the wrong size")
        # Copy on write: torch wants a writable array, and the pages stay shared.
        inputs = np.memmap(folder / name, np.float32, "c", shape=shape) if shape[0] else None
        recordings = np.repeat(np.arange(len(counts)), counts)
        return Windows(np.empty(shape, np.float32) if inputs is None else inputs, recordings)

    return DomainInputs(side("train"), side("test"))


def ensure_inputs(domain: Domain, data: Path, cache: Path, stop: Event | None = None) -> Path:
    """The folder that holds the domain's inputs, computed now if absent or damaged."""
    folder = cache / domain.key
    if folder.exists():
        with suppress(OSError, ValueError, KeyError, TypeError):
            open_inputs(folder)
            if read_index(folder)["checksums"] == [sha256(folder / s) for s in SIDES]:
                return folder
        shutil.rmtree(folder, ignore_errors=True)
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache, prefix=".partial-") as scratch:
        draft = Path(scratch, "inputs")
        draft.mkdir()
        _write(domain, data, draft, stop or Event())
        try:
            draft.rename(folder)
        except OSError:
            if not folder.exists():  # Else another run made the same inputs first.
                raise
    return folder


def _write(domain: Domain, data: Path, folder: Path, stop: Event) -> None:
    checksums = {side: hashlib.sha256() for side in SIDES}
    counts = {side: [0] * len(domain.recordings) for side in SIDES}
    shapes = set()
    with (folder / "train").open("wb") as train, (folder / "test").open("wb") as test:
        files = {"train": train, "test": test}
        for side, place, block in domain.inputs(data):
            if stop.is_set():
                raise CancelledError
            shapes.add(block.shape[1:])
            if block.ndim != 3 or len(shapes) > 1:
                raise InputError(
                    f"input '{domain.input.name}' must give (windows, rows, columns) of one size, "
                    f"but gave {block.shape} for {domain.recordings[place].name}"
                )
            content = np.ascontiguousarray(block).data
            files[side].write(content)
            checksums[side].update(content)
            counts[side][place] += len(block)
        for file in files.values():
            file.flush()
            os.fsync(file.fileno())
    index = {
        "format": INDEX_FORMAT,
        "shape": shapes.pop(),
        "train": counts["train"],
        "test": counts["test"],
        "checksums": [checksums[side].hexdigest() for side in SIDES],
        "recordings": [recording.name for recording in domain.recordings],
    }
    (folder / "index.json").write_text(seal(index))
