"""Which recordings are held out whole, and what training and test have in common."""

import random
from collections.abc import Iterable

from harness.data.dataset import Recording
from harness.errors import SettingError
from harness.settings import seed_from
from harness.study.schema import Split


def capture_of(recording: Recording) -> str:
    return recording.dataset.capture_of(recording)


def bearing_of(recording: Recording) -> str | None:
    return recording.bearing and f"{recording.dataset.name}/{recording.bearing}"


def _unit(recording: Recording, by: str) -> str:
    unit = capture_of(recording) if by == "recording" else bearing_of(recording)
    if unit is None:
        raise SettingError("split.by", f"{recording.mention} does not say which bearing it is from")
    return unit


def held_out(domains: dict[str, list[Recording]], split: Split) -> set[str]:
    """The names of the test recordings, under a split by recording or by bearing.

    A unit is on the same side in every domain, so no source trains on a target's test bearing.
    """
    is_test: dict[str, bool] = {}
    for domain, recordings in domains.items():
        for label in dict.fromkeys(recording.label for recording in recordings if recording.label):
            units = sorted({_unit(r, split.by) for r in recordings if r.label == label})
            wanted = min(max(round(split.test * len(units)), 1), len(units) - 1)
            free = [unit for unit in units if unit not in is_test]
            random.Random(seed_from(split.seed, units)).shuffle(free)
            missing = wanted - sum(is_test.get(unit, False) for unit in units)
            is_test.update({unit: rank < missing for rank, unit in enumerate(free)})
            if len({is_test[unit] for unit in units}) < 2:
                raise SettingError(
                    "split.by",
                    f"class '{label}' of domain '{domain}' has {len(units)} "
                    f"{split.by}(s), which cannot be divided between training and test",
                )
    return {
        r.name
        for group in domains.values()
        for r in group
        if r.label and is_test[_unit(r, split.by)]
    }


def shared(training: Iterable[Recording], test: Iterable[Recording], overlap: bool) -> list[str]:
    """Which of points, recordings and bearings the two sides have in common."""
    training, test = list(training), list(test)
    if {*map(capture_of, training)} & {*map(capture_of, test)}:
        return ["points", "recordings", "bearings"][not overlap :]
    if ({bearing_of(r) for r in training} & {bearing_of(r) for r in test}) - {None}:
        return ["bearings"]
    datasets = {r.dataset.name for r in training} & {r.dataset.name for r in test}
    if any(r.bearing is None and r.dataset.name in datasets for r in training + test):
        return ["perhaps bearings"]
    return []
