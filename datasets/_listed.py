"""The file lists beside the readers: each published file's size and checksum."""

from functools import cache
from pathlib import Path

from harness.data.dataset import Download, listed_files


@cache
def file_list(dataset: str) -> dict[str, dict[str, str]]:
    return listed_files(Path(__file__).with_name(f"{dataset}.csv"))


def listed_download(dataset: str, name: str, url: str | None) -> Download:
    row = file_list(dataset)[name]
    return Download(name, int(row["bytes"]), row["sha256"], url)
