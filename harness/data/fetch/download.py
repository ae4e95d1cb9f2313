"""Getting missing recordings. Nothing reaches its final name before its checksum has passed."""

import os
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from rich.console import Console
from rich.filesize import decimal
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from harness.data.dataset import Dataset, Download, Recording
from harness.data.fetch.archives import unpack
from harness.data.fetch.inventory import is_archived, is_missing, sha256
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
    from filelock import FileLock

    wanted = packages(recordings, root)
    try:
        for package in wanted:
            for download in package.absent():
                if package.address(download) is None:
                    raise _Failed(f"{package.dataset.title} must be downloaded by hand")
        for package in wanted:
            package.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(package.folder / ".lock"):
                _complete(package, console)
    except (_Failed, OSError) as cause:
        lines = [f"  {p.instructions(download)}" for p in wanted for download in p.absent()]
        needed = "\nStill needed:\n" + "\n".join(lines) if lines else ""
        raise InputError(f"recordings are missing: {cause}.{needed}") from None


class _Failed(Exception):
    pass


def _complete(package: Package, console: Console) -> None:
    dataset, root = package.dataset, package.folder.parent
    members = {each.file for each in package.members if not dataset.path(each, root).is_file()}
    if package.members and not members:  # Another run unpacked them while this one waited.
        return
    absent = package.absent()
    for download in absent:
        _download(str(package.address(download)), download, package.folder, console)
    if members:
        volumes = [package.folder / download.name for download in package.downloads]
        for volume, download in zip(volumes, package.downloads, strict=True):
            if download not in absent and sha256(volume) != download.sha256:
                raise InputError(f"{volume} fails its checksum; delete it, or replace it")
        with console.status(f"Unpacking {len(members)} recordings"):
            unpack(volumes, members, dataset.recording_file, package.folder)


class _Bar:
    """The part of tqdm's interface that pooch calls, over a Rich task."""

    def __init__(self, progress: Progress, download: Download) -> None:
        self.progress, self.download = progress, download
        self.task = progress.add_task(download.name, total=download.size)
        self.received = 0

    def update(self, amount: int) -> None:
        self.received += amount
        # Pooch counts whole chunks, so leave room; this only has to stop an endless stream.
        if self.received > 2 * self.download.size + 2**24:
            raise _Failed(f"the server sent more than the size of {self.download.name}")
        self.progress.update(self.task, completed=min(self.received, self.download.size))

    def reset(self) -> None:
        self.received = 0

    def close(self) -> None:
        pass


def _download(url: str, download: Download, folder: Path, console: Console) -> None:
    import pooch
    import requests

    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    progress = Progress(*columns, TimeRemainingColumn(), console=console)
    with progress, tempfile.TemporaryDirectory(dir=folder, prefix=".partial-") as scratch:
        draft = Path(scratch, "file")
        bar = _Bar(progress, download)
        try:
            pooch.HTTPDownloader(bar, chunk_size=2**16, timeout=30)(url, str(draft), None)
        except requests.HTTPError as error:
            status = error.response.status_code if error.response is not None else "an error"
            raise _Failed(f"{url} answered {status}") from None
        except requests.RequestException as error:
            raise _Failed(f"the connection to {url} failed ({type(error).__name__})") from None
        if sha256(draft) != download.sha256:
            with draft.open("rb") as file:
                is_page = file.read(200).lstrip().lower().startswith((b"<!doctype", b"<html"))
            what = (
                "a web page in place of the file" if is_page else "a file that fails its checksum"
            )
            raise _Failed(f"{url} sent {what}, which was discarded")
        (folder / download.name).parent.mkdir(parents=True, exist_ok=True)
        draft.replace(folder / download.name)
