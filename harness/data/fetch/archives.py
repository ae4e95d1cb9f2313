"""Taking named recordings out of ZIP and RAR archives."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import closing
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


def unpack(
    volumes: list[Path], wanted: set[str], identify: Callable[[str], str], folder: Path
) -> None:
    """Write the plain files that `identify` finds wanted. No link and no other file comes out."""
    try:
        import libarchive
    except (AttributeError, OSError, TypeError):  # How its loader fails without the C library.
        raise InputError(f"unpacking {volumes[0]} needs the system's libarchive") from None

    remaining = set(wanted)
    try:
        with closing(_Volumes(volumes)) as stream, libarchive.stream_reader(stream) as archive:
            for entry in archive:
                name = PurePosixPath(str(entry.pathname).replace("\\", "/"))
                if name.is_absolute() or ".." in name.parts:
                    raise InputError(f"{volumes[0]}: '{name}' points outside the archive's folder")
                if entry.isfile and identify(str(name)) in remaining:
                    _write(entry.get_blocks(2**16), folder / name)
                    remaining.remove(identify(str(name)))
                if not remaining:
                    return
    except libarchive.ArchiveError as error:
        raise InputError(f"{volumes[0]} cannot be unpacked: {error.msg}") from None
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
