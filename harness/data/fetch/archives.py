"""Taking named recordings out of ZIP and RAR archives."""

import hashlib
import stat
import zipfile
import zlib
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path, PurePosixPath
from typing import Any

from harness.data.fetch.inventory import receipt_path
from harness.disk import atomic_file, write_atomically
from harness.errors import InputError, listing

MAX_MEMBER_BYTES = 2**30


class _Volumes:
    """The volumes of an archive as one stream, which is how libarchive takes them."""

    def __init__(self, paths: list[Path]) -> None:
        self.files = iter(paths)
        self.file = next(self.files).open("rb")

    def seekable(self) -> bool:
        return False

    def readinto(self, buffer: Any) -> int:
        while not (count := self.file.readinto(buffer)) and (path := next(self.files, None)):
            self.file.close()
            self.file = path.open("rb")
        return count

    def close(self) -> None:
        self.file.close()


Members = Generator[tuple[str, Iterator[bytes] | None], None, None]  # No blocks: no plain file.


def require_unpacker(name: str) -> None:
    """Refuse before a download that could not be opened. ZIP needs nothing."""
    try:
        if not name.lower().endswith(".zip"):
            import_module("libarchive")
    except (AttributeError, ImportError, OSError, TypeError):  # How it fails without the C library.
        raise InputError(
            f"unpacking {name} needs the system's libarchive; install it (Debian's package is "
            "libarchive13, and conda's is libarchive), or unpack the archive yourself"
        ) from None


def _zip_members(path: Path) -> Members:
    def blocks(member: zipfile.ZipInfo) -> Iterator[bytes]:
        with archive.open(member) as file:
            yield from iter(lambda: file.read(2**16), b"")

    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            is_plain = not (member.is_dir() or stat.S_ISLNK(member.external_attr >> 16))
            yield member.filename, blocks(member) if is_plain else None


def _other_members(volumes: list[Path]) -> Members:
    import libarchive

    with closing(_Volumes(volumes)) as stream, libarchive.stream_reader(stream) as archive:
        for entry in archive:
            yield str(entry.pathname), entry.get_blocks(2**16) if entry.isfile else None


def unpack(
    volumes: list[Path], wanted: set[str], identify: Callable[[str], str], folder: Path
) -> None:
    """Write the plain files that `identify` finds wanted. No link and no other file comes out."""
    faults: tuple[type[Exception], ...] = zipfile.BadZipFile, zlib.error, NotImplementedError
    if volumes[0].suffix.lower() == ".zip":
        members = _zip_members(volumes[0])
    else:
        members, faults = _other_members(volumes), (import_module("libarchive").ArchiveError,)
    remaining = set(wanted)
    try:
        with closing(members):
            for written, blocks in members:
                name = PurePosixPath(written.replace("\\", "/"))
                if name.is_absolute() or ".." in name.parts:
                    raise InputError(f"{volumes[0]}: '{name}' points outside the archive's folder")
                if blocks and identify(str(name)) in remaining:
                    _write(blocks, folder / name)
                    remaining.remove(identify(str(name)))
                if not remaining:
                    return
    except faults as error:
        raise InputError(
            f"{volumes[0]} cannot be unpacked: {getattr(error, 'msg', error)}"
        ) from None
    raise InputError(f"{volumes[0]} does not hold {listing(sorted(remaining))}")


def _write(blocks: Iterator[bytes], path: Path) -> None:
    digest = hashlib.sha256()
    with atomic_file(path) as file:
        for block in blocks:
            digest.update(block)
            file.write(block)
            if file.tell() > MAX_MEMBER_BYTES:
                raise InputError(f"{path.name} unpacks to over {MAX_MEMBER_BYTES // 2**30} GB")
        write_atomically(receipt_path(path), digest.hexdigest())
