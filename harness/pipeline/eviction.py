"""Keeping the cache of inputs within bounds, without pulling any from under another run."""

import json
import os
import shutil
import uuid
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from harness.errors import InputError
from harness.pipeline.cache import read_index
from harness.store.trials import is_stored

# Beside a run's own inputs, others made from its recordings may take this many times as much.
RELATED_SHARE = 1.5
DEFAULT_GB = 10.0


def size_of(path: Path) -> int:
    files = [path] if path.is_file() else path.rglob("*")
    total = 0
    for file in files:
        with suppress(OSError):  # Another run may have renamed it.
            total += file.stat().st_size if file.is_file() else 0
    return total


def _limit() -> float:
    written = os.environ.get("HARNESS_CACHE_GB") or DEFAULT_GB
    try:
        return float(written) * 1e9
    except ValueError:
        raise InputError(f"HARNESS_CACHE_GB is '{written}', which is not a number") from None


@contextmanager
def in_use(cache: Path, keys: Collection[str]) -> Iterator[None]:
    """No run removes these inputs meanwhile. At the end, the least used of the others may go."""
    limit, lease = _limit(), _leases(cache) / uuid.uuid4().hex
    lease.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        stack.callback(lease.with_suffix(".lock").unlink, missing_ok=True)
        stack.enter_context(FileLock(lease.with_suffix(".lock")))
        with _changing(cache):
            lease.with_suffix(".json").write_text(json.dumps(list(keys)))
        try:
            yield
        finally:
            with _changing(cache):
                lease.with_suffix(".json").unlink()
                _evict(cache, set(keys), limit)


def remove_unused(cache: Path) -> bool:
    """Remove every input that no run is using. Returns whether a run is under way."""
    _leases(cache).mkdir(parents=True, exist_ok=True)
    with _changing(cache):
        return _evict(cache, set(), 0)


def _leases(cache: Path) -> Path:
    return cache.with_name("leases")


def _changing(cache: Path) -> FileLock:
    return FileLock(_leases(cache) / "all.lock")


def _leased(cache: Path) -> set[str]:
    """What live runs use. A lock ends with its process, however that ends."""
    keys: set[str] = set()
    for lease in _leases(cache).glob("*.json"):
        try:
            with FileLock(lease.with_suffix(".lock"), timeout=0):
                lease.unlink()
            lease.with_suffix(".lock").unlink(missing_ok=True)
        except Timeout:
            keys.update(json.loads(lease.read_text()))
    return keys


def _recordings(folder: Path) -> set[str] | None:
    with suppress(OSError, ValueError, KeyError, InputError):
        return set(read_index(folder)["recordings"])
    return None


def _evict(cache: Path, own: set[str], room: float) -> bool:
    leased = _leased(cache)
    folders = [path for path in cache.glob("*") if is_stored(path)]
    mine = [folder for folder in folders if folder.name in own]
    recordings = {name for folder in mine for name in _recordings(folder) or ()}
    related_room = RELATED_SHARE * sum(map(size_of, mine))
    for folder in mine:
        os.utime(folder)
    kept = own | leased
    # While another run lives, a draft may be its own.
    others = [f for f in folders if f.name not in kept and not (leased and f.name[0] == ".")]
    for folder in sorted(others, key=lambda each: -each.stat().st_mtime):
        size, held = size_of(folder), _recordings(folder)
        is_related = bool(held and held & recordings)
        if held is None or folder.name[0] == "." or size > room or is_related * size > related_room:
            shutil.rmtree(folder, ignore_errors=True)
        else:
            room -= size
            related_room -= is_related * size
    return bool(leased)
