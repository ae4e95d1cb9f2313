"""Which classes a task has, for each choice of its sources."""

from itertools import combinations
from typing import NamedTuple

from harness.data.dataset import Recording, is_healthy
from harness.errors import SettingError, listing
from harness.planning.tasks import Domains
from harness.study.schema import Task, task_name


class Choice(NamedTuple):
    """Some of a task's sources, with its target."""

    sources: tuple[str, ...]
    target: str
    classes: tuple[str, ...]  # The sources', the healthy one first.
    dropped: frozenset[str]  # The target's classes that these sources lost to `without`.


def choose_sources(
    task: Task, count: int, domains: Domains, left_out: list[Recording]
) -> tuple[list[Choice], list[str]]:
    """Each choice of `count` sources, and what a reader must know of their classes.

    A cell never mixes choices that face different classes. So one that lost a class is passed
    over, unless all did.
    """
    lost = {
        sources: _lost_classes(sources, task.target, domains, left_out)
        for sources in combinations(task.sources, count)
    }
    chosen = [sources for sources, classes in lost.items() if not classes] or list(lost)
    if len({lost[sources] for sources in chosen}) > 1:
        raise SettingError(
            "dataset.without",
            f"it leaves each choice of {count} sources without another class of '{task.target}'",
        )
    notices = [
        f"The choice of sources {'+'.join(sources)} is not tried on a target that has the class "
        f"{listing(sorted(classes))}, which it lacks."
        for sources, classes in lost.items()
        if classes and sources not in chosen
    ]
    choices = [_choice(sources, task.target, lost[sources], domains) for sources in chosen]
    return choices, notices + [text for choice in choices for text in _notices(choice, domains)]


def _labels(names: tuple[str, ...], domains: Domains) -> set[str]:
    return {r.label for name in names for r in domains[name] if r.label}


def _lost_classes(
    sources: tuple[str, ...], target: str, domains: Domains, left_out: list[Recording]
) -> frozenset[str]:
    gone = {name for r in left_out if r.condition in sources for name in (r.label, r.location)}
    if not gone:
        return frozenset()
    return frozenset((_labels((target,), domains) - _labels(sources, domains)) & gone)


def _choice(
    sources: tuple[str, ...], target: str, dropped: frozenset[str], domains: Domains
) -> Choice:
    for name in sources:
        for recording in domains[name]:
            if recording.label is None:
                raise SettingError("tasks", f"source '{name}' has no label for {recording.mention}")
    known = _labels(sources, domains)
    if unseen := _labels((target,), domains) - known - dropped:
        raise SettingError(
            "tasks",
            f"target '{target}' has the class {listing(sorted(unseen))}, which its sources "
            f"({listing(sources)}) lack; choose shared ones with dataset.classes",
        )
    if len(known) < 2:
        raise SettingError("tasks", f"the sources {listing(sources)} have only one class")
    classes = sorted(known, key=lambda name: (not is_healthy(name), name))
    return Choice(sources, target, tuple(classes), dropped)


def _notices(choice: Choice, domains: Domains) -> list[str]:
    notices = []
    if choice.dropped:
        task = task_name(choice.sources, choice.target).replace("->", "→")
        notices.append(
            f"{task} leaves out the class {listing(sorted(choice.dropped))}, "
            "which its sources lack."
        )
    for name in (*choice.sources, choice.target):
        if any(recording.label is None for recording in domains[name]):
            if not any(map(is_healthy, choice.classes)):
                notices.append(
                    "No source class is 'normal', so even a healthy recording gets a fault."
                )
        elif lacking := set(choice.classes) - _labels((name,), domains):
            notices.append(f"Domain {name} lacks the class {listing(sorted(lacking))}.")
    return notices
