"""Finished trials and checkpoints on disk, by the hash of all that decided them."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from harness.disk import refuse_newer_format, write_atomically
from harness.store.records import RECORD_FORMAT, Checkpoint, Record


class Store:
    """Every write is atomic and every name is a content hash, so runs can share a store."""

    def __init__(self, folder: Path, notify: Callable[[str], None] = print) -> None:
        self.folder = folder
        self.inputs = folder / "inputs"
        self._notify = notify
        self._damaged: set[Path] = set()

    def _record_path(self, key: str) -> Path:
        return self.folder / "trials" / key[:2] / f"{key}.json"

    def _checkpoint_path(self, key: str) -> Path:
        return self.folder / "checkpoints" / key

    def record(self, key: str) -> Record | None:
        path = self._record_path(key)
        try:
            return self._parse(path.read_bytes(), key, path)
        except FileNotFoundError:
            return None

    def save(self, record: Record, pace_key: str) -> None:
        write_atomically(self._record_path(record.key), record.model_dump_json())
        self._checkpoint_path(record.key).unlink(missing_ok=True)
        if record.status == "finished":
            write_atomically(self.folder / "pace" / pace_key, str(record.seconds / record.epochs))

    def seconds_per_epoch(self, pace_key: str) -> float | None:
        with suppress(OSError, ValueError):
            return float((self.folder / "pace" / pace_key).read_text())
        return None

    def checkpoint(self, key: str) -> Checkpoint | None:
        path = self._checkpoint_path(key)
        if (content := self._read_checked(path)) is None:
            return None
        text, _, tensors = content.partition(b"\n")
        record = self._parse(text, key, path)
        return Checkpoint(record, tensors) if record else None

    def save_checkpoint(self, checkpoint: Checkpoint) -> None:
        content = checkpoint.record.model_dump_json().encode() + b"\n" + checkpoint.tensors
        _write_checked(self._checkpoint_path(checkpoint.record.key), content)

    def weights(self, key: str) -> bytes | None:
        return self._read_checked(self.folder / "weights" / key)

    def save_weights(self, key: str, weights: bytes) -> None:
        _write_checked(self.folder / "weights" / key, weights)

    def _read_checked(self, path: Path) -> bytes | None:
        try:
            checksum, _, content = path.read_bytes().partition(b"\n")
        except FileNotFoundError:
            return None
        if hashlib.sha256(content).hexdigest().encode() == checksum:
            return content
        self._report_damage(path)
        return None

    def _parse(self, text: bytes, key: str, path: Path) -> Record | None:
        with suppress(ValidationError):
            record = Record.model_validate_json(text)
            if record.key == key:
                return record
        refuse_newer_format(path, text, RECORD_FORMAT)
        self._report_damage(path)
        return None

    def _report_damage(self, path: Path) -> None:
        if path not in self._damaged:
            self._damaged.add(path)
            self._notify(f"{path} is damaged, so its trial is trained again.")


def _write_checked(path: Path, content: bytes) -> None:
    """With its checksum as the first line: tensors give no other sign of damage."""
    write_atomically(path, hashlib.sha256(content).hexdigest().encode() + b"\n" + content)
