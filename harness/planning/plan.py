"""From a study to its trials. Every name and combination is checked here, before any work."""

import math
from dataclasses import dataclass
from itertools import combinations, permutations
from pathlib import Path

from harness import registry
from harness.data.dataset import Dataset, Recording, is_healthy
from harness.data.fetch.inventory import FileState
from harness.errors import InputError, listing, unknown
from harness.inputs.base import Input, Machine
from harness.pipeline.domain import Domain
from harness.pipeline.splits import held_out
from harness.planning.spaces import SearchSpace, search_space
from harness.settings import parse
from harness.study.load import merge_component
from harness.study.schema import MAX_TRIALS, MethodRow, Split, Study, Task, Train, task_name
from harness.study.selection import RULES
from harness.training.trial import Recipe, TrialData, TrialDomain


@dataclass(frozen=True)
class Row:
    label: str
    recipe: Recipe
    input: Input
    split: Split
    sources: int | None
    seeds: list[int]
    space: SearchSpace | None


@dataclass(frozen=True)
class Cell:
    """A row on one choice of sources and a target; with a seed, it is a trial."""

    column: str
    sources: tuple[str, ...]
    target: str
    data: TrialData


class Plan:
    def __init__(self, study: Study) -> None:
        for path in study.plugins:
            registry.load_plugin(Path(path))
        self.study = study
        self.dataset: Dataset = registry.create("dataset", study.dataset, "dataset")
        self.recordings = self.dataset.domains()
        if not self.recordings:
            raise InputError("dataset: the selection leaves no recording")
        self.left_out = self.dataset.left_out()
        self.tasks = self._aimed_at_targets(self._tasks())
        used = {name for task in self.tasks.values() for name in (*task.sources, task.target)}
        self.needed = [r for name, group in self.recordings.items() if name in used for r in group]
        self.lowest_rate = min(recording.rate for recording in self.needed)
        if reserved := {"Average", "method"} & self.tasks.keys():
            raise InputError(
                f"tasks: the domain '{reserved.pop()}' has the name of a table's column"
            )
        targets = {task.target: self.recordings[task.target] for task in self.tasks.values()}
        self.unlabelled = [r for group in targets.values() for r in group if r.label is None]
        self.keeps_models = study.models or bool(self.unlabelled)
        for name, group in targets.items():
            if RULES[study.select].uses_target_labels and not any(r.label for r in group):
                raise InputError(
                    f"select: '{study.select}' needs target labels, and '{name}' has none; "
                    "choose another rule, such as last"
                )
        self.notices: list[str] = []
        self.rows = [self._row(row, f"methods.{i}") for i, row in enumerate(study.methods)]
        self._check_size()
        whole = {row.split for row in self.rows if row.split.by in ("recording", "bearing")}
        self.held_out = {split: held_out(self.recordings, split) for split in whole}
        self.classes = {
            (sources, task.target): self._classes(sources, task.target)
            for task in self.tasks.values()
            for row in self.rows
            for sources in self._source_sets(row, task)
        }
        self.domains: dict[str, Domain] = {}  # By key, filled as cells are made.
        self._made: dict[tuple[object, ...], Domain] = {}

    def _tasks(self) -> dict[str, Task]:
        """Tasks by the name of their column."""
        given, names = self.study.tasks, list(self.recordings)
        labelled = [name for name in names if all(r.label for r in self.recordings[name])]
        if isinstance(given, str) and not (labelled and len(names) > 1):
            raise InputError(
                f"tasks: '{given}' needs two domains, one with a label on every recording; "
                f"there is {listing(names)}"
            )
        if given == "leave-one-out":
            sources_of = {target: [name for name in labelled if name != target] for target in names}
            return {
                t: Task(sources=sources, target=t) for t, sources in sources_of.items() if sources
            }
        if given == "pairs":
            given = [
                Task(sources=[s], target=t) for s, t in permutations(names, 2) if s in labelled
            ]
        tasks: dict[str, Task] = {}
        for index, written in enumerate(given):
            key = f"tasks.{index}"
            *sources, target = (
                self._domain_name(n, key) for n in (*written.sources, written.target)
            )
            if target in sources:
                raise InputError(f"{key}: the target '{target}' is among its own sources")
            if len(set(sources)) < len(sources):
                raise InputError(f"{key}: a source is listed twice")
            if (column := task_name(sources, target)) in tasks:
                raise InputError(f"{key}: the task {column} is listed twice")
            tasks[column] = Task(sources=sources, target=target)
        return tasks

    def _aimed_at_targets(self, tasks: dict[str, Task]) -> dict[str, Task]:
        if self.study.targets is None:
            return tasks
        wanted = [self._domain_name(name, "targets") for name in self.study.targets]
        if idle := set(wanted) - {task.target for task in tasks.values()}:
            raise InputError(f"targets: no task has the target {listing(sorted(idle))}")
        return {column: task for column, task in tasks.items() if task.target in wanted}

    def _domain_name(self, written: str, key: str) -> str:
        matches = [name for name in self.recordings if name.casefold() == written.casefold()]
        if not matches:
            raise InputError(f"{key}: {unknown('domain', written, self.recordings)}")
        return written if written in matches else matches[0]

    def _row(self, row: MethodRow, key: str) -> Row:
        study = self.study
        method = registry.lookup("method", row.name, key)
        network = merge_component(study.network, row.network or {})
        if method.required_network:
            if (row.network or {}).get("name", method.required_network) != method.required_network:
                raise InputError(f"{key}.network: '{row.name}' has its own network")
            network = merge_component(network, {"name": method.required_network})
        recipe = Recipe(
            method,
            parse(method.Params, row.params, f"{key}.params"),
            registry.create("network", network, f"{key}.network" if row.network else "network"),
            parse(Train, study.train.model_dump() | (row.train or {}), f"{key}.train"),
            (study.select, study.metric) if self.keeps_models else None,
        )
        if method.uses_target_labels and self.unlabelled:
            raise InputError(f"{key}: '{row.name}' needs a label for {self.unlabelled[0].mention}")
        label = row.title + (" (uses target labels)" if method.uses_target_labels else "")
        space = search_space(row, recipe, study.search, key) if study.search else None
        for column, task in self.tasks.items():
            count = row.sources or len(task.sources)
            if not method.min_sources <= count <= len(task.sources):
                need = max(count, method.min_sources)
                has = min(count, len(task.sources))
                raise InputError(
                    f"{key}: '{label}' needs {need} sources, and has {has} in {column}"
                )
        row_input = self._input(row, f"{key}.input" if row.input else "input")
        if method.required_input not in (None, row_input.name):
            raise InputError(f"{key}: '{row.name}' needs the input '{method.required_input}'")
        seeds = row.seeds or study.seeds
        return Row(label, recipe, row_input, self._split(row, key), row.sources, seeds, space)

    def _input(self, row: MethodRow, key: str) -> Input:
        # Another kind of input still gets the study's windows and noise, to keep rows comparable.
        common = {k: v for k, v in self.study.input.items() if k in Input.model_fields}
        given = common | merge_component(self.study.input, row.input or {})
        made: Input = registry.create("input", given, key)
        for recording in self.needed:
            try:
                # Upsampling adds no band.
                rate = min(self.rate(made) or recording.rate, recording.rate)
                made.span(Machine(rate, recording.rpm, recording.orders))
            except ValueError as lack:
                raise InputError(f"{key}: {recording.mention}: {lack}") from None
        if made.snr_db is not None and self.unlabelled:
            self._notice(
                "Noise is added to the unlabelled recordings; input.snr_db=null stops that."
            )
        return made

    def _notice(self, text: str) -> None:
        self.notices += [text] * (text not in self.notices)

    def rate(self, input: Input) -> float | None:
        """The rate that recordings are brought to, unless the input needs none."""
        needs_one = input.needs_one_rate and input.resample
        return input.rate or (float(self.lowest_rate) if needs_one else None)

    def _check_size(self) -> None:
        search_seeds = len(self.study.search.seeds) if self.study.search else 0
        trials = sum(
            math.comb(len(task.sources), row.sources or len(task.sources))
            * (len(row.seeds) + (row.space.candidates * search_seeds if row.space else 0))
            for row in self.rows
            for task in self.tasks.values()
        )
        if trials > MAX_TRIALS:
            raise InputError(f"the study has {trials} trials, and the limit is {MAX_TRIALS}")

    def _split(self, row: MethodRow, key: str) -> Split:
        key, rule = f"{key}.split" if row.split else "split", self.study.select
        split = parse(Split, self.study.split.model_dump() | (row.split or {}), key)
        if RULES[rule].needs_source_test and split.source_test == 0:
            raise InputError(f"{key}.source_test: the rule '{rule}' needs held-out source windows")
        if split.by in ("recording", "bearing") and split.source_test is not None:
            raise InputError(
                f"{key}.source_test: a split by recording or bearing holds out the same ones in "
                "sources and targets; set this to null"
            )
        return split

    def _lost(self, sources: tuple[str, ...], target: str) -> list[str]:
        """The target's classes that these sources lack only because files were left out."""
        gone = {n for r in self.left_out if r.condition in sources for n in (r.label, r.location)}
        held = {r.label for name in sources for r in self.recordings[name]} if gone else set()
        return sorted({r.label for r in self.recordings[target] if r.label} & gone - held)

    def _source_sets(self, row: Row, task: Task) -> list[tuple[str, ...]]:
        """Each choice of sources. A cell never mixes choices that face different classes."""
        choices = list(combinations(task.sources, row.sources or len(task.sources)))
        whole = [sources for sources in choices if not self._lost(sources, task.target)]
        for sources in choices if whole else []:
            if lost := self._lost(sources, task.target):
                self._notice(
                    f"The choice of sources {'+'.join(sources)} is not tried on a target that has "
                    f"the class {listing(lost)}, which it lacks."
                )
        if not whole and len({tuple(self._lost(each, task.target)) for each in choices}) > 1:
            raise InputError(
                f"dataset.without: it leaves each choice of sources in '{row.label}' without "
                f"another class of '{task.target}'"
            )
        return whole or choices

    def _classes(self, sources: tuple[str, ...], target: str) -> tuple[str, ...]:
        """The sources' classes. A class that one side lacks is an error, or else a notice."""
        labels = {name: {r.label for r in self.recordings[name]} for name in (*sources, target)}
        for name in sources:
            for recording in self.recordings[name]:
                if recording.label is None:
                    raise InputError(f"tasks: source '{name}' has no label for {recording.mention}")
        known = {str(label) for name in sources for label in labels[name]}
        if lost := self._lost(sources, target):
            labels[target] -= set(lost)
            self._notice(
                f"{task_name(sources, target).replace('->', '→')} leaves out the class "
                f"{listing(lost)}, which its sources lack."
            )
        if unseen := {label for label in labels[target] if label} - known:
            raise InputError(
                f"tasks: target '{target}' has the class {listing(sorted(unseen))}, which its "
                f"sources ({listing(sources)}) lack; choose shared ones with dataset.classes"
            )
        if "unknown" in known and self.keeps_models:
            raise InputError("tasks: 'unknown' is a verdict, not a class; leave such labels empty")
        if len(known) < 2:
            raise InputError(f"tasks: the sources {listing(sources)} have only one class")
        for name, held in labels.items():
            if (lacking := known - held) and None not in held:
                self._notice(f"Domain {name} lacks the class {listing(sorted(lacking))}.")
        if None in labels[target] and not any(map(is_healthy, known)):
            self._notice("No source class is 'normal', so even a healthy recording gets a fault.")
        return tuple(sorted(known, key=lambda name: (not is_healthy(name), name)))

    def check_apart(self, files: dict[Recording, FileState]) -> None:
        """Refuse a recording that is in a source and in its target, under whatever names."""
        for task in self.tasks.values():
            tested: dict[str, list[Recording]] = {}
            for recording in self.recordings[task.target]:
                tested.setdefault(files[recording].digest or recording.name, []).append(recording)
            for recording in (r for name in task.sources for r in self.recordings[name]):
                for twin in tested.get(files[recording].digest or recording.name, []):
                    channels = {r.channel.casefold() for r in (twin, recording) if r.channel}
                    if len(channels) == 2:
                        continue  # Another sensor; the caption says that they share a recording.
                    raise InputError(
                        f"the same recording is in both source '{recording.condition}' "
                        f"({recording.mention}) and target '{task.target}' ({twin.mention})"
                    )

    def cells(self, row: Row, files: dict[Recording, FileState]) -> list[Cell]:
        cells = []
        for column, task in self.tasks.items():
            for sources in self._source_sets(row, task):
                classes = self.classes[sources, task.target]
                *labelled, target = (
                    _trial_domain(domain, classes)
                    for domain in self.domains_of(row, sources, task.target, files)
                )
                if row.recipe.method.uses_target_labels:
                    labelled = [target]
                data = TrialData(tuple(labelled), target, classes)
                cells.append(Cell(column, sources, task.target, data))
        return cells

    def domains_of(
        self, row: Row, sources: tuple[str, ...], target: str, files: dict[Recording, FileState]
    ) -> list[Domain]:
        """Each source's, then the target's."""
        lost = tuple(self._lost(sources, target))
        return [self.domain(n, row, n == target, files, lost) for n in (*sources, target)]

    def domain(
        self,
        name: str,
        row: Row,
        is_target: bool,
        files: dict[Recording, FileState],
        lost: tuple[str, ...] = (),
    ) -> Domain:
        input, split = row.input, row.split
        identity = name, repr(input), split, is_target, lost
        if identity not in self._made:
            recordings = [r for r in self.recordings[name] if r.label not in lost]
            share = split.test if is_target or split.source_test is None else split.source_test
            if split not in self.held_out:
                shares = [share] * len(recordings)
            else:
                shares = [float(r.name in self.held_out[split]) for r in recordings]
            # With no label there is nothing to score, so nothing to hold out.
            shares = [
                share if r.label else 0.0 for r, share in zip(recordings, shares, strict=True)
            ]
            digests = [files[recording].digest for recording in recordings]
            domain = Domain(name, recordings, digests, shares, input, split, self.rate(input))
            self._made[identity] = self.domains[domain.key] = domain
        return self._made[identity]


def _trial_domain(domain: Domain, classes: tuple[str, ...]) -> TrialDomain:
    index = {label: position for position, label in enumerate(classes)}
    return TrialDomain(domain.key, tuple(index.get(r.label or "", -1) for r in domain.recordings))
