"""Downloading one file. What has arrived is kept, so that a dropped connection loses nothing."""

import time
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TextColumn, TimeRemainingColumn

from harness import __version__
from harness.data.dataset import Download
from harness.disk import sha256

# Seconds before each further try. A try that gets further than any before it starts them anew.
PAUSES = (1.0, 4.0, 10.0)
WORTH_ANOTHER_TRY = {408, 429, 500, 502, 503, 504}


class TransferFailed(Exception):
    pass


class _Interrupted(TransferFailed):
    pass


def transfer(url: str, download: Download, folder: Path, console: Console) -> None:
    path = folder / download.name
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    columns = TextColumn("{task.description}", markup=False), BarColumn(), DownloadColumn()
    with Progress(*columns, TimeRemainingColumn(), console=console) as progress:
        task = progress.add_task(download.name, total=download.size)
        pauses, furthest = iter(PAUSES), _size(draft)
        while True:
            try:
                _receive(url, draft, download, lambda size: progress.update(task, completed=size))
                break
            except _Interrupted:
                if _size(draft) > furthest:
                    pauses, furthest = iter(PAUSES), _size(draft)
                if (pause := next(pauses, None)) is None:
                    raise
                time.sleep(pause)
    if sha256(draft) != download.sha256:
        is_page = _is_page(draft)
        draft.unlink()
        what = "a web page in place of the file" if is_page else "a file that fails its checksum"
        raise TransferFailed(f"{url} sent {what}, which was discarded")
    draft.replace(path)


def _is_page(draft: Path) -> bool:
    with draft.open("rb") as file:
        return file.read(200).lstrip().lower().startswith((b"<!doctype", b"<html"))


def _size(draft: Path) -> int:
    return draft.stat().st_size if draft.exists() else 0


def _receive(url: str, draft: Path, download: Download, show: Callable[[int], None]) -> None:
    import requests

    headers = {"User-Agent": f"harness/{__version__}", "Accept-Encoding": "identity"}
    if held := _size(draft):
        headers["Range"] = f"bytes={held}-"
    try:
        with requests.get(url, headers=headers, stream=True, timeout=30) as response:
            if held and response.status_code == 416:  # All of it is here already.
                return
            if not response.ok:
                kind = _Interrupted if response.status_code in WORTH_ANOTHER_TRY else TransferFailed
                raise kind(f"{url} answered {response.status_code}")
            if (
                held
                and response.status_code != 206
                and "html" in response.headers.get("Content-Type", "")
            ):
                raise _Interrupted(f"{url} sent a web page in place of the file")
            # A server that cannot resume sends the whole file again.
            with draft.open("ab" if response.status_code == 206 else "wb") as file:
                for chunk in response.iter_content(2**16):
                    file.write(chunk)
                    show(file.tell())
                    if file.tell() > 2 * download.size + 2**24:  # Only to stop an endless stream.
                        return
            # With no length given, only the checksum tells a dropped connection from the end.
            is_short = "Content-Length" not in response.headers and _size(draft) < download.size
            if is_short and not _is_page(draft) and sha256(draft) != download.sha256:
                raise _Interrupted(f"the connection to {url} closed early")
    except requests.RequestException as error:
        raise _Interrupted(f"the connection to {url} failed ({type(error).__name__})") from None
