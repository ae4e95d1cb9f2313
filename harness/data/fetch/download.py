"""Getting missing recordings. Nothing reaches its final name before its checksum has passed."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from filelock import FileLock
from rich.console import Console
from rich.filesize import decimal

from harness.data.dataset import Dataset, Download, Recording
from harness.data.fetch.archives import require_unpacker, unpack
from harness.data.fetch.inventory import is_archived, is_missing
from harness.data.fetch.transfer import TransferFailed, transfer
from harness.disk import sha256
from harness.errors import InputError


@dataclass
class Package:
    """A published file, or the volumes of one archive, and the recordings wanted from it."""

    dataset: Dataset
    folder: Path
    downloads: list[Download]
    members: list[Recording] = field(default_factory=list)

    def absent(self) -> list[Download]:
        return [each for each in self.downloads if not (self.folder / each.name).is_file()]

    def address(self, download: Download) -> str | None:
        if mirror := os.environ.get("HARNESS_MIRROR"):
            return f"{mirror.rstrip('/')}/{self.dataset.name}/{quote(download.name)}"
        return download.url

    def instructions(self, download: Download) -> str:
        source = download.url or f"a link listed at {self.dataset.homepage} (by hand)"
        return (
            f"{download.name} ({decimal(download.size)}): get it from {source} "
            f"and save it as {self.folder / download.name}"
        )


def packages(recordings: Iterable[Recording], root: Path) -> list[Package]:
    """Those that hold the recordings that are missing."""
    found: dict[tuple[str, str], Package] = {}
    for recording in dict.fromkeys(each for each in recordings if is_missing(each, root)):
        dataset = recording.dataset
        path, downloads = dataset.path(recording, root), dataset.downloads(recording)
        if not downloads:
            raise InputError(f"{path}: no such file, and '{dataset.name}' has no download for it")
        new = Package(dataset, root / dataset.name, downloads)
        package = found.setdefault((dataset.name, downloads[0].name), new)
        if is_archived(recording, downloads):
            package.members.append(recording)
    return list(found.values())


def fetch(recordings: Iterable[Recording], root: Path, console: Console) -> None:
    """Get what is missing. The first failure ends it, with a list of all that is still needed."""
    wanted = packages(recordings, root)
    try:
        for package in wanted:
            if package.members:
                require_unpacker(package.downloads[0].name)
            for download in package.absent():
                if package.address(download) is None:
                    raise TransferFailed(f"{package.dataset.title} must be downloaded by hand")
        for package in wanted:
            package.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(package.folder / ".lock"):
                _complete(package, console)
    except (TransferFailed, OSError) as cause:
        lines = [f"  {p.instructions(download)}" for p in wanted for download in p.absent()]
        needed = "\nStill needed:\n" + "\n".join(lines) if lines else ""
        raise InputError(f"recordings are missing: {cause}.{needed}") from None


def _complete(package: Package, console: Console) -> None:
    dataset, root = package.dataset, package.folder.parent
    members = {each.file for each in package.members if not dataset.path(each, root).is_file()}
    if package.members and not members:  # Another run unpacked them while this one waited.
        return
    absent = package.absent()
    for download in absent:
        transfer(str(package.address(download)), download, package.folder, console)
    if members:
        volumes = [package.folder / download.name for download in package.downloads]
        for volume, download in zip(volumes, package.downloads, strict=True):
            if download not in absent and sha256(volume) != download.sha256:
                raise InputError(f"{volume} fails its checksum; delete it, or replace it")
        with console.status(f"Unpacking {len(members)} recordings"):
            unpack(volumes, members, dataset.recording_file, package.folder)
