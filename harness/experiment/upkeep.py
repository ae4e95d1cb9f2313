"""Looking after a store: what it holds, and clearing out what is not needed."""

from pathlib import Path

from rich.filesize import decimal

from harness.pipeline.eviction import remove_unused, size_of
from harness.store.trials import Store, is_stored

CONTENTS = {
    "trials": "*/*.json",
    "weights": "[!.]*",
    "checkpoints": "[!.]*",
    "inputs": "[!.]*",
}


def describe_store(folder: Path) -> list[str]:
    lines = [f"Store: {folder}"]
    for name, pattern in CONTENTS.items():
        count = len(list(folder.glob(f"{name}/{pattern}")))
        lines.append(f"  {name}: {count}, {decimal(size_of(folder / name))}")
    return lines


def prune(store: Store, checkpoints: bool) -> str:
    """Remove unused inputs and cut-off drafts, but never a finished trial."""
    if not store.folder.is_dir():
        return f"There is no store at {store.folder}."
    before = size_of(store.folder)
    if not (is_busy := remove_unused(store.inputs)):
        drafts = [each for each in store.folder.rglob(".partial-*") if each.is_file()]
        unfinished = list(store.folder.glob("checkpoints/*")) if checkpoints else []
        for path in filter(is_stored, drafts + unfinished):
            path.unlink(missing_ok=True)
    freed = decimal(max(before - size_of(store.folder), 0))
    return f"Freed {freed}." + " A run is under way, and what it needs was left." * is_busy
