"""Finished trials as one ZIP file, so that colleagues can pool them."""

import re
import zipfile
import zlib
from collections import Counter
from pathlib import Path

from harness.disk import atomic_file, write_atomically
from harness.errors import InputError
from harness.store.trials import Store, checked_content, parse_record

MEMBER = re.compile(r"trials/[0-9a-f]{2}/(?P<trial>[0-9a-f]{32})\.json|weights/[0-9a-f]{32}")
MAX_RECORD_BYTES = 2**28
MAX_WEIGHT_BYTES = 2**31


def export_trials(store: Store, path: Path) -> int:
    """Write every sound record, with its weights if it keeps any. Returns how many."""
    if path.exists():
        raise InputError(f"{path} exists already; name a new file")
    count = 0
    with atomic_file(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for record in sorted(store.folder.glob("trials/*/*.json")):
            if store.record(key := record.stem):
                count += 1
                for each in [record, *[store.folder / "weights" / key] * bool(store.weights(key))]:
                    archive.write(each, each.relative_to(store.folder).as_posix())
    return count


def import_trials(store: Store, path: Path) -> Counter[str]:
    """Add the trials that the store lacks. One bad member refuses the whole file."""
    counts = Counter[str]()
    try:
        with zipfile.ZipFile(path) as archive:
            members = [each for each in archive.infolist() if not each.is_dir()]
            for member in members:
                _checked(archive, member)
            # Weights first, so that a trial is never there without them.
            for member in sorted(members, key=lambda each: each.filename, reverse=True):
                key, is_trial = Path(member.filename).stem, member.filename.startswith("trials")
                is_new = not (store.record(key) if is_trial else store.weights(key))
                if is_new:
                    home = store.record_path(key) if is_trial else store.folder / "weights" / key
                    write_atomically(home, archive.read(member))
                counts["added" if is_new else "held"] += is_trial
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{path} is not a sound export of a store: {error}") from None
    return counts


def _checked(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> None:
    if not (match := MEMBER.fullmatch(member.filename)):
        raise ValueError(f"it holds {member.filename[:80]!r}, which is no trial")
    if member.file_size > (most := MAX_RECORD_BYTES if match["trial"] else MAX_WEIGHT_BYTES):
        raise ValueError(f"{member.filename} is over the limit of {most // 2**20} MB")
    if match["trial"]:
        parse_record(archive.read(member), match["trial"], Path(member.filename))
    elif checked_content(archive.read(member)) is None:
        raise ValueError(f"{member.filename} is damaged")
