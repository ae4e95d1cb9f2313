"""Where things are kept on disk, and how they are written there."""

import hashlib
import json
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from platformdirs import user_cache_path, user_data_path

from harness.errors import InputError

Where = str | Path | None


def data_folder(given: Where) -> Path:
    chosen = given or os.environ.get("HARNESS_DATA") or user_cache_path("harness") / "recordings"
    return Path(chosen).expanduser().absolute()


def store_folder(given: Where) -> Path:
    chosen = given or os.environ.get("HARNESS_STORE") or user_data_path("harness") / "store"
    return Path(chosen).expanduser().absolute()


@contextmanager
def atomic_file(path: Path) -> Iterator[BinaryIO]:
    """A reader, or a crash, meets the old file or the whole new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".partial-{uuid.uuid4().hex}")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_atomically(path: Path, content: bytes | str) -> None:
    with atomic_file(path) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def refuse_newer_format(path: Path, document: bytes, known: int) -> None:
    """Tells a later release's file from a damaged one, which the caller deals with."""
    with suppress(ValueError, KeyError, TypeError):
        if (found := json.loads(document)["format"]) > known:
            raise InputError(f"{path} has format {found}, from a newer harness; upgrade")


def _checksum(document: dict[str, Any]) -> str:
    """Of its values, so that other spacing or line ends do no harm."""
    return hashlib.sha256(json.dumps(document, sort_keys=True).encode()).hexdigest()


def seal(document: dict[str, Any], indent: int | None = None) -> str:
    """JSON that carries its own checksum."""
    separators = None if indent else (",", ":")
    sealed = document | {"sha256": _checksum(document)}
    return json.dumps(sealed, indent=indent, separators=separators)


def unseal(text: bytes, path: Path, known: int) -> dict[str, Any]:
    """Raises ValueError if it is damaged. Format 1 had no checksum."""
    document = json.loads(text)
    if not isinstance(document, dict):
        raise ValueError(f"{path.name} is damaged")
    checksum = document.pop("sha256", None)
    if checksum not in (None, _checksum(document)):
        raise ValueError(f"{path.name} is damaged or was edited")
    if document.get("format") != known:
        refuse_newer_format(path, text, known)
    if checksum is None and document.get("format") != 1:
        raise ValueError(f"{path.name} has lost its checksum")
    return document


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
