"""What a reader must know to trust a result: data, versions, and what training and test share."""

import platform
from importlib.metadata import distributions

from harness import __version__
from harness.data.dataset import Dataset, Recording
from harness.data.fetch.inventory import FileState
from harness.pipeline.splits import shared
from harness.planning.plan import Plan, Row
from harness.results.schema import Provenance, Shared, Source
from harness.study.load import LoadedStudy

LIBRARIES = ("torch", "ray", "optuna", "numpy", "scipy", "PyWavelets", "scikit-learn")


def _library_versions() -> dict[str, str]:
    """Of those installed: a study can run without Ray or Optuna."""
    found = {name: next(iter(distributions(name=name)), None) for name in LIBRARIES}
    return {name: library.version for name, library in found.items() if library}


def describe_source(dataset: Dataset) -> Source:
    return Source(
        name=dataset.name,
        title=dataset.title or dataset.name,
        licence=dataset.licence,
        citation=dataset.citation,
        simulated=dataset.simulated,
    )


def sharing(plan: Plan, row: Row, files: dict[Recording, FileState]) -> dict[str, Shared]:
    by_column = {}
    for column, task in plan.tasks.items():
        *sources, target = plan.domains_of(row, tuple(task.sources), task.target, files)
        labelled = [recording for source in sources for recording in source.on("train")]
        test = target.on("test")
        by = row.split.by
        if by == "window" and not any(map(target.overlaps, test)):
            by = "time"  # Shuffled windows that do not overlap share no point either.
        by_column[column] = Shared(
            with_sources=shared(labelled, test, by),
            with_target=shared(target.on("train"), test, by),
        )
    return by_column


def provenance(
    loaded: LoadedStudy, plan: Plan, files: dict[Recording, FileState], command: str
) -> Provenance:
    return Provenance(
        command=command,
        quick=loaded.quick,
        overrides=loaded.overrides,
        versions={"harness": __version__, "python": platform.python_version()}
        | _library_versions(),
        datasets=list({r.dataset.name: describe_source(r.dataset) for r in files}.values()),
        data={recording.name: state.digest for recording, state in files.items()},
        unverified=sorted({r.name for r, state in files.items() if state.status == "unverified"}),
        without=list(dict.fromkeys(recording.name for recording in plan.left_out)),
        notices=plan.notices,
    )
