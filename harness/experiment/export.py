"""After training: pool each row's trials into a saved model, and diagnose what has no label."""

import re
from pathlib import Path

import safetensors.torch

from harness import registry
from harness.data.dataset import Orders, Recording, Signal, read_signal
from harness.data.fetch.inventory import FileState
from harness.data.signals import condition, window_starts, windows
from harness.inference.model import Member, Model, ModelCard
from harness.inputs.envelope import DEFAULT_BAND, envelope_spectra
from harness.pipeline.cache import ensure_inputs, open_inputs
from harness.pipeline.domain import Domain
from harness.planning.plan import Plan, Row
from harness.reports.caption import data_notes
from harness.results.schema import Evidence, Predicted, Results, RowResult
from harness.store.records import Packed
from harness.store.trials import Store
from harness.training.tensors import nest

EVIDENCE_POINTS = 600


def _pooled(
    plan: Plan,
    row: Row,
    result: RowResult,
    column: str,
    target: Domain,
    results: Results,
    shape: tuple[int, ...],
    store: Store,
    absent: dict[tuple[str, ...], tuple[tuple[int, int], ...]],
) -> Model | None:
    entries = [e for e in result.entries if e.column == column and e.record.status == "finished"]
    if not entries:
        return None
    weights = (safetensors.torch.load(store.weights(e.record.key) or b"") for e in entries)
    tensors = nest({str(index): each for index, each in enumerate(weights)})
    orders = {recording.orders for recording in target.recordings}
    params = row.recipe.params.model_dump(mode="json")
    if result.winner is not None:
        params = result.candidates[result.winner].params
    card = ModelCard(
        label=row.label,
        task=column,
        method=result.method,
        params=params,
        network=registry.describe("network", row.recipe.network),
        input=result.input.settings(),
        rate=target.rate,
        lowest_rate=plan.lowest_rate,
        shape=shape,
        orders=orders.pop() if len(orders) == 1 else Orders(),
        rule=results.study.select,
        notes=data_notes(results),
        members=[
            Member(
                classes=entry.record.classes,
                sources=1 if result.uses_target_labels else len(entry.sources),
                absent=absent[entry.sources],
                seed=entry.seed,
                trial=entry.record.key,
            )
            for entry in entries
        ],
    )
    return Model(card, tensors)


def _folder_name(label: str, column: str, taken: list[str]) -> str:
    """The user's words, less anything that a file system or a shell would act on."""
    stem = re.sub(r"\W+", "-", f"{label} {column.replace('->', ' to ')}".lower()).strip("-")[:60]
    name, copy = stem or "model", 1
    while name in taken:
        name, copy = f"{stem}-{copy + 1}", copy + 1
    return name


def _evidence(recording: Recording, signal: Signal) -> Evidence:
    """The mean envelope spectrum over the recording, up to a few harmonics of its faults."""
    shaft = (recording.rpm or 0) / 60
    lines = {
        name: order * shaft for name, order in recording.orders._asdict().items() if order and shaft
    }
    highest = 3.4 * max(lines.values()) if lines else 1000
    window = min(len(signal), round(recording.rate * EVIDENCE_POINTS / 2 / highest))
    starts = window_starts(len(signal), window, len(signal), 16)
    rows = windows(condition(signal, recording.rate, recording.rate), starts, window)
    band = (min(DEFAULT_BAND[0], recording.rate / 4), DEFAULT_BAND[1])
    spectra, step = envelope_spectra(rows, recording.rate, band, oversample=2)
    spectrum = spectra.mean(0)[: int(highest / step)]
    peak = max(float(spectrum.max()), 1e-12)
    return Evidence(
        spectrum=Packed.scaled(spectrum),
        step=step,
        peak=100 * peak,
        lines=lines,
    )


def diagnose_targets(
    plan: Plan,
    files: dict[Recording, FileState],
    results: Results,
    root: Path,
    store: Store,
) -> dict[str, Model]:
    """The models by folder name. Their verdicts, with the evidence, are added to `results`."""
    named = {}
    for column, task in plan.tasks.items():
        models = {}
        for row, result in zip(plan.rows, results.rows, strict=True):
            target = plan.domain(task.target, row, True, files)
            shape = open_inputs(ensure_inputs(target, root, store.inputs)).train.inputs.shape[1:]
            absent = {
                c.sources: c.data.absent for c in plan.cells(row, files) if c.column == column
            }
            if model := _pooled(plan, row, result, column, target, results, shape, store, absent):
                name = _folder_name(row.label, column, results.models)
                results.models.append(name)
                named[name] = models[row.label] = model
        for recording in plan.recordings[task.target]:
            if recording.label is None:
                signal = read_signal(recording, root)
                if recording.name not in results.evidence:  # It may be several tasks' target.
                    results.evidence[recording.name] = _evidence(recording, signal)
                for label, model in models.items():
                    verdict = model.diagnose(
                        [signal], recording.rate, recording.rpm, recording.orders
                    )
                    facts = {
                        "path": recording.file,
                        "channel": recording.channel,
                        "recording": recording.name,
                    }
                    results.predictions.append(
                        Predicted(method=label, task=column, **facts, **verdict._asdict())
                    )
    return named
