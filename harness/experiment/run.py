"""`harness.run`: from a study to its outputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.console import Console

from harness.data.fetch.download import fetch
from harness.data.fetch.inventory import take_inventory
from harness.disk import Where, data_folder, store_folder
from harness.errors import InputError, listing
from harness.experiment.collect import row_results, sample_inputs
from harness.experiment.export import diagnose_targets, pool_models
from harness.experiment.prepare import Experiment, prepare_inputs
from harness.experiment.progress import open_console, progress_bar
from harness.experiment.provenance import provenance, resolved_study
from harness.planning.cells import Files
from harness.planning.plan import Plan, make_plan
from harness.reports.caption import describe_data
from harness.reports.output import Outcome, check_output_folder, write_outputs
from harness.results.schema import Results
from harness.scheduling.execution import run_here
from harness.scheduling.ray.session import run_on_ray
from harness.store.trials import Store
from harness.study.load import load_study

StudySource = str | Path | Mapping[str, Any]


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
    The outcome's `table` has a row a method and a column a task, and `trials` a row a trial.
    """
    if address and not ray:
        raise InputError("a cluster's address was given, but Ray is switched off")
    console = open_console(quiet)
    loaded = load_study(study, quick, overrides)
    folder = Path(out or Path("runs", loaded.name + "-quick" * quick))
    with loaded.blamed():
        plan = make_plan(loaded.study)
    check_output_folder(folder)
    root = data_folder(data)
    files = _gather_recordings(plan, root, console)

    experiment = Experiment.of(plan, root, files, Store(store_folder(store), console.print))
    queue, resources = experiment.queue, plan.study.resources
    if not queue.finished:
        with loaded.blamed(), console.status("Preparing inputs"):
            inputs = prepare_inputs(experiment)
        with progress_bar(queue, console):
            if ray:
                run_on_ray(queue, inputs, resources, address, folder / "ray.log")
            else:
                run_here(queue, inputs, resources)

    facts, rows = provenance(loaded, plan, files, command), row_results(experiment)
    models = pool_models(experiment, rows, describe_data(facts, rows))
    predictions, evidence = diagnose_targets(plan, list(models.values()), root)
    results = Results(
        study=resolved_study(plan),
        provenance=facts,
        columns=list(plan.tasks),
        rows=rows,
        samples=sample_inputs(experiment),
        models=list(models),
        predictions=predictions,
        evidence=evidence,
    )
    results.save(folder)  # First: it marks the folder as a run's, which a rerun may replace.
    for name, model in models.items():
        model.write(folder / "models" / name)
    return write_outputs(results, folder, plan.study.select, report)


def _gather_recordings(plan: Plan, root: Path, console: Console) -> Files:
    fetch(plan.needed, root, console)
    files = take_inventory(plan.needed, root)
    if unverified := [r.name for r, state in files.items() if state.status == "unverified"]:
        console.print(f"Unverified, with no matching checksum: {listing(unverified)}.")
    for notice in plan.notices:
        console.print(notice)
    return files
