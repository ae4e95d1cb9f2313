"""Refusing a study whose test points are also trained on, under whatever names."""

import json
from pathlib import Path

from harness.data.dataset import Recording, Signal
from harness.data.fetch.inventory import read_unchanged
from harness.errors import InputError
from harness.pipeline.copies import Copy, find_copies
from harness.pipeline.domain import Domain, reading_facts
from harness.planning.cells import Cell, Files, all_domains
from harness.settings import fingerprint
from harness.store.keys import code_key
from harness.store.trials import Store

ADVICE = "leave one out with dataset.without"


def refuse_leaks(cells: list[list[Cell]], files: Files, root: Path, store: Store) -> None:
    recordings = list(files)
    for copy in _copies(recordings, files, root, store):
        pair = recordings[copy.first], recordings[copy.second]
        for cell in (cell for row in cells for cell in row):
            for source, target in (pair, pair[::-1]):
                if source.condition in cell.choice.sources and target in cell.target.recordings:
                    raise InputError(
                        f"the same signal is in both source '{source.condition}' "
                        f"({source.mention}) and target '{target.condition}' ({target.mention}); "
                        f"{ADVICE}"
                    )
        for domain in all_domains(cells).values():
            if pair[0].condition == pair[1].condition == domain.name and _crosses(
                copy, pair, domain
            ):
                raise InputError(
                    f"{pair[0].mention} and {pair[1].mention} hold the same signal, so a split by "
                    f"{domain.split.by} does not keep the test points of '{domain.name}' apart; "
                    f"{ADVICE}"
                )


def _copies(recordings: list[Recording], files: Files, root: Path, store: Store) -> list[Copy]:
    def read(number: int) -> Signal:
        return read_unchanged(recordings[number], root, files[recordings[number]].digest)

    readers = dict.fromkeys(type(recording.dataset) for recording in recordings)
    facts = [[*reading_facts(each), files[each].digest] for each in recordings]
    key = fingerprint(code_key(find_copies, *readers), facts)
    if (found := store.finding(key)) is None:
        found = json.dumps(find_copies(len(recordings), read)).encode()
        store.save_finding(key, found)
    return [Copy(*each) for each in json.loads(found)]


def _crosses(copy: Copy, pair: tuple[Recording, Recording], domain: Domain) -> bool:
    """Whether shared points are trained on in one recording, and tested in the other."""
    shares = dict(zip(domain.recordings, domain.test_shares, strict=True))
    if not shares.keys() >= set(pair):
        return False
    # These draw at random, so even a copy on the same side is there by luck alone.
    if domain.split.by in ("recording", "window"):
        return any(each.label for each in pair)
    first, second = (
        round(points * (1 - shares[each])) for points, each in zip(copy.points, pair, strict=True)
    )
    low, high = sorted([first, second - copy.offset])
    stop = min(copy.stop, copy.points[0], copy.points[1] - copy.offset)
    return max(low, copy.start) < min(high, stop)
