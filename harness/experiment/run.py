"""`harness.run`: from a study to its outputs."""

import os
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rich.console import Console

from harness import registry
from harness.data.dataset import Recording
from harness.data.fetch.download import fetch
from harness.data.fetch.inventory import FileState, take_inventory
from harness.disk import Where, data_folder, store_folder
from harness.errors import InputError, listing
from harness.experiment.collect import provenance, sharing
from harness.experiment.progress import open_console, progress_bar
from harness.pipeline.cache import SIDES, ensure_inputs, open_inputs
from harness.planning.plan import Plan, Row
from harness.reports.output import Outcome, check_output_folder, write_outputs
from harness.results.schema import Results, Samples
from harness.scheduling.execution import run_here
from harness.scheduling.queue import JobQueue
from harness.scheduling.search import RowCourse
from harness.store.records import Packed
from harness.store.trials import Store
from harness.study.load import LoadedStudy, load_study
from harness.study.schema import Study
from harness.training.loop import build_method, steps_per_epoch
from harness.training.updater import rate_scales

StudySource = str | Path | Mapping[str, Any]


@dataclass
class Work:
    """A study's trials, matched against the store."""

    courses: list[RowCourse]
    queue: JobQueue

    @classmethod
    def of(cls, plan: Plan, files: dict[Recording, FileState], store: Store) -> "Work":
        plan.check_apart(files)
        courses = [RowCourse(plan.study, row, plan.cells(row, files)) for row in plan.rows]
        return cls(courses, JobQueue(store, [course.run() for course in courses]))


def make_plan(loaded: LoadedStudy) -> Plan:
    try:
        return Plan(loaded.study)
    except InputError as error:
        raise loaded.blame(error) from None


def run(
    study: StudySource,
    *,
    quick: bool = False,
    overrides: Mapping[str, Any] | None = None,
    out: Where = None,
    data: Where = None,
    store: Where = None,
    address: str | None = None,
    ray: bool = True,
    report: bool = True,
    quiet: bool = False,
    command: str = "harness.run",
) -> Outcome:
    """Train what the store lacks of a study, and write its outputs. Bad input is an InputError.

    `study` is a path, a shipped study's name, or a mapping with a study's keys. `overrides` are
    dotted keys and their values. With `ray=False`, trials run one by one in this process.
    """
    if address and not ray:
        raise InputError("a cluster's address was given, but Ray is switched off")
    console = open_console(quiet)
    loaded = load_study(study, quick, overrides)
    folder = Path(out or Path("runs", loaded.name + "-quick" * quick))
    plan, root = make_plan(loaded), data_folder(data)
    check_output_folder(folder)
    files = _gather_recordings(plan, root, console)
    for notice in plan.notices:
        console.print(notice)

    work = Work.of(plan, files, Store(store_folder(store), console.print))
    if not work.queue.finished:
        try:
            inputs = _prepare_inputs(plan, work, root, console)
        except InputError as error:
            raise loaded.blame(error) from None
        with progress_bar(work.queue, console):
            if ray:
                _run_on_ray(work.queue, inputs, plan.study, address, folder / "ray.log")
            else:
                run_here(work.queue, inputs, plan.study.resources)

    for course in work.courses:
        course.result.input.rate = plan.rate(course.row.input)
        course.result.windows = _window_counts(plan, course, root, work.queue.store)
        course.result.shared = sharing(plan, course.row, files)
    results = Results(
        study=_resolved(plan),
        provenance=provenance(loaded, plan, files, command),
        columns=list(plan.tasks),
        rows=[course.result for course in work.courses],
        samples=_samples(plan, work, root),
    )
    for _, entry in results.all_entries():
        entry.reused = entry.record.key not in work.queue.trained
    models = {}
    if plan.keeps_models:
        from harness.experiment.export import diagnose_targets

        models = diagnose_targets(plan, files, results, root, work.queue.store)
    results.save(folder)  # First: it marks the folder as a run's, which a rerun may replace.
    for name, model in models.items():
        model.save(folder / "models" / name)
    return write_outputs(results, folder, plan.study.select, report)


def _gather_recordings(plan: Plan, root: Path, console: Console) -> dict[Recording, FileState]:
    fetch(plan.needed, root, console)
    files = take_inventory(plan.needed, root)
    if unverified := [r.name for r, state in files.items() if state.status == "unverified"]:
        console.print(f"Unverified, with no matching checksum: {listing(unverified)}.")
    return files


def _prepare_inputs(plan: Plan, work: Work, root: Path, console: Console) -> dict[str, Path]:
    """Compute the inputs, and try each row on them, so that no trial meets bad settings."""
    cache = work.queue.store.inputs
    with (
        console.status("Preparing inputs"),
        ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool,
    ):
        try:
            made = pool.map(
                lambda domain: ensure_inputs(domain, root, cache), plan.domains.values()
            )
            folders = dict(zip(plan.domains, made, strict=True))
        finally:
            pool.shutdown(cancel_futures=True)
    inputs = {key: open_inputs(folder) for key, folder in folders.items()}
    for key, domain in plan.domains.items():
        for side, windows in zip(SIDES, inputs[key], strict=True):
            if domain.on(side) and not len(windows.inputs):
                raise InputError(f"split.test: it leaves '{domain.name}' no {side} window")
    for index, course in enumerate(work.courses):
        recipe, space = course.row.recipe, course.row.space
        searched = space.dimensions.get("train.batch") if space else None
        batch = max(searched.options or searched.bounds or []) if searched else recipe.train.batch
        try:
            for cell in course.cells if recipe.method.iterative else []:
                steps_per_epoch(
                    max(len(inputs[d.key].train.inputs) for d in cell.data.sources), int(batch)
                )
            trial = course.jobs(recipe, [0])[0].trial
            built = build_method(trial, inputs[trial.data.target.key].train.inputs.shape[1:])
            rate_scales(built, recipe.train)
        except (RuntimeError, ValueError) as error:
            raise InputError(f"methods.{index}: '{course.row.label}' cannot run: {error}") from None
    return folders


def _window_counts(
    plan: Plan, course: RowCourse, root: Path, store: Store
) -> dict[str, tuple[int, int]]:
    def count(key: str, side: str) -> int:
        inputs = open_inputs(ensure_inputs(plan.domains[key], root, store.inputs))
        return len(getattr(inputs, side).inputs)

    keys = {
        "train": {domain.key for cell in course.cells for domain in cell.data.domains},
        "test": {cell.data.target.key for cell in course.cells},
    }
    counts = {side: [count(key, side) for key in keys[side]] for side in SIDES}
    return {side: (min(found), max(found)) for side, found in counts.items()}


def _samples(plan: Plan, work: Work, root: Path) -> Samples:
    data = work.courses[-1].cells[0].data
    source = data.sources[0]
    windows = open_inputs(
        ensure_inputs(plan.domains[source.key], root, work.queue.store.inputs)
    ).train
    labels, firsts = np.unique(np.array(source.labels)[windows.recordings], return_index=True)
    classes = [data.classes[label] for label in labels]
    return Samples(classes=classes, inputs=Packed.scaled(windows.inputs[firsts]))


def _run_on_ray(
    queue: JobQueue, inputs: dict[str, Path], study: Study, address: str | None, log: Path
) -> None:
    from harness.scheduling.ray.session import ray_session

    with ray_session(address, log) as is_local:
        from harness.scheduling.ray.tuner import run_on_ray

        run_on_ray(queue, inputs, study.resources, is_local)


def _resolved(plan: Plan) -> Study:
    """The study with every default filled in."""
    study = plan.study
    rows = [
        given.model_copy(
            update={
                "params": _fixed_params(row, given.params),
                "input": given.input and registry.describe("input", row.input),
            }
        )
        for given, row in zip(study.methods, plan.rows, strict=True)
    ]
    return study.model_copy(
        update={
            "dataset": registry.describe("dataset", plan.dataset),
            "input": registry.describe("input", registry.create("input", study.input, "input")),
            "network": registry.describe(
                "network", registry.create("network", study.network, "network")
            ),
            "methods": rows,
        }
    )


def _fixed_params(row: Row, given: dict[str, Any]) -> dict[str, Any]:
    searched = row.space.dimensions if row.space else {}
    params = row.recipe.params.model_dump(mode="json")
    return {name: value for name, value in params.items() if name in given or name not in searched}
