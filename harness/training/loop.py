"""The one training loop. It needs no Ray, so a trial can run under a debugger or a profiler."""

import math
import time
import warnings
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import safetensors.torch
import torch
from torch import Tensor

from harness.pipeline.cache import DomainInputs, Windows
from harness.settings import seed_from
from harness.store.records import Checkpoint, Packed, Record
from harness.study.selection import RULES
from harness.training import hardware
from harness.training.evaluation import Diverged, Evaluator, Labelled
from harness.training.method import Batch, Method, Setup, TrainingData
from harness.training.tensors import nest, pack, under
from harness.training.trial import Trial, TrialDomain
from harness.training.updater import Updater, learning_rate


class OnDevice(NamedTuple):
    """A domain's inputs, on a GPU if they fit there, with each window's recording."""

    train: Tensor
    test: Tensor
    train_recordings: Tensor
    test_recordings: Tensor

    @classmethod
    def load(cls, inputs: DomainInputs, device: torch.device) -> "OnDevice":
        train, test = (cls._tensors(side, device) for side in inputs)
        return cls(train[0], test[0], train[1], test[1])

    @staticmethod
    def _tensors(windows: Windows, device: torch.device) -> list[Tensor]:
        with warnings.catch_warnings(action="ignore"):  # Shared arrays are read-only; we only read.
            return [torch.from_numpy(array).to(device) for array in windows]

    def labelled(self, domain: TrialDomain) -> tuple[Labelled, Labelled]:
        labels = torch.tensor(domain.labels, device=self.train.device)
        return (
            Labelled(self.train, labels[self.train_recordings]),
            Labelled(self.test, labels[self.test_recordings]),
        )


def build_method(trial: Trial, shape: tuple[int, ...], bfloat16: bool = False) -> Method:
    recipe, data = trial.recipe, trial.data
    setup = Setup(
        recipe.network, (shape[0], shape[1]), data.classes, len(data.sources), bfloat16, data.absent
    )
    return recipe.method(recipe.params, setup)


def steps_per_epoch(largest_source: int, batch: int) -> int:
    if largest_source < batch:
        raise ValueError(
            f"train.batch is {batch}, but the largest source has only {largest_source} training "
            "windows; lower train.batch or input.stride"
        )
    return largest_source // batch


class Training:
    """One trial, an epoch at a time. An epoch's randomness depends on the seed and its number."""

    def __init__(
        self,
        trial: Trial,
        load: Callable[[str], OnDevice],
        checkpoint: Checkpoint | None = None,
        device: torch.device | None = None,
    ) -> None:
        """It computes on `device`, by default where the data is."""
        started = time.perf_counter()
        hardware.keep_freed_memory()
        self.trial, self.settings = trial, trial.recipe.train
        sources = [load(domain.key).labelled(domain) for domain in trial.data.sources]
        target = load(trial.data.target.key)
        self.sources = [train for train, _ in sources]
        self.data = TrainingData(
            [source.inputs for source in self.sources],
            [source.labels for source in self.sources],
            target.train,
        )
        self.evaluator = Evaluator(
            [test for _, test in sources], target.train, target.labelled(trial.data.target)[1]
        )
        self.device = device or target.train.device
        bfloat16 = trial.recipe.precision == "bfloat16"
        torch.manual_seed(seed_from(trial.seed))
        self.method = build_method(trial, target.train.shape[1:], bfloat16).to(self.device)
        self.updater = Updater(self.method, self.settings)
        warmup = self.settings.warmup if self.method.adapts and self.method.iterative else 0
        self.record = Record(key=trial.key, classes=list(trial.data.classes), warmup=warmup)
        self.kept: dict[str, Tensor] = {}
        if checkpoint:
            self._restore(checkpoint)
        self.record.hardware = hardware.device_name(self.device)
        self.record.precision = trial.recipe.precision
        self.record.seconds += time.perf_counter() - started

    def run_epoch(self) -> None:
        started = time.perf_counter()
        record, epochs = self.record, self.trial.recipe.epochs
        torch.manual_seed(seed_from(self.trial.seed, record.epochs))
        try:
            with hardware.training_arithmetic():
                losses = self._take_steps() if self.method.iterative else {}
                with torch.no_grad():
                    self.method.finish_epoch(self.data, (record.epochs + 1) / epochs)
                scores, confusion = self.evaluator.measure(self.method)
            self._append(losses | scores, confusion)
            self._keep_if_best()
            if record.epochs == epochs:
                record.embedding = self.evaluator.embed(self.method, self.sources)
                record.status = "finished"
        except Diverged as cause:
            record.status, record.error = (
                "failed",
                f"diverged in epoch {record.epochs + 1}: {cause}",
            )
        record.seconds += time.perf_counter() - started

    def _take_steps(self) -> dict[str, float]:
        method, settings, size = self.method, self.settings, self.settings.batch
        warmup = self.record.warmup
        is_warming = self.record.epochs < warmup
        steps = steps_per_epoch(max(map(len, self.data.sources)), size)
        domains = self.data.sources + [self.data.target] * (method.adapts and not is_warming)
        orders = [_shuffled(len(inputs), steps, size).to(inputs.device) for inputs in domains]
        labels = torch.stack(
            [y[order] for y, order in zip(self.data.labels, orders, strict=False)], 1
        ).to(self.device)

        method.train()
        history: dict[str, list[Tensor]] = {}
        for step in range(steps):
            done = self.record.epochs + step / steps
            progress = max(done - warmup, 0) / (settings.epochs - warmup)
            inputs = [
                x.index_select(0, order[step]) for x, order in zip(domains, orders, strict=True)
            ]
            batch = Batch(torch.cat(inputs).to(self.device), labels[step], progress)
            updates = method.warm_up(batch) if is_warming else method.updates(batch)
            for name, loss in self.updater.step(updates, learning_rate(settings, done)).items():
                history.setdefault(name, []).append(loss)
            self.record.windows += method.trained_on(batch)
        # Read back once an epoch, so that a GPU never waits inside a step.
        return {f"loss/{name}": float(torch.stack(seen).mean()) for name, seen in history.items()}

    def _append(self, values: dict[str, float], confusion: np.typing.NDArray[np.int64]) -> None:
        record = self.record
        for name, value in values.items():
            if not math.isfinite(value):
                raise Diverged(f"{name} is {value}")
        # A loss that is off in some epochs counts as zero there.
        for name in values.keys() | record.curves.keys():
            curve = record.curves.setdefault(name, [0.0] * record.epochs)
            curve.append(float(f"{values.get(name, 0):.7g}"))
        record.curves = dict(sorted(record.curves.items()))
        earlier = [record.confusions.array()] if record.confusions else []
        record.confusions = Packed.of(np.concatenate([*earlier, confusion[None]]))
        record.epochs += 1

    def _keep_if_best(self) -> None:
        if not (keep := self.trial.recipe.keep):
            return
        if RULES[keep[0]].epoch(self.record, keep[1]) == self.record.epochs - 1:
            regions = self.evaluator.regions(self.method, self.sources)
            self.kept = {
                name: value.to("cpu", copy=True) for name, value in self.method.state_dict().items()
            }
            self.kept |= {f"regions/{name}": value for name, value in regions._asdict().items()}

    def kept_weights(self) -> bytes | None:
        """The model at the epoch that the recipe's rule picks, if it asks for one."""
        return pack(self.kept) if self.kept else None

    def checkpoint(self) -> Checkpoint:
        state = nest(
            {
                "model": self.method.state_dict(),
                "optimisers": self.updater.state(),
                "kept": self.kept,
            }
        )
        return Checkpoint(self.record.model_copy(deep=True), pack(state))

    def _restore(self, checkpoint: Checkpoint) -> None:
        self.record = checkpoint.record.model_copy(deep=True)
        tensors = safetensors.torch.load(checkpoint.tensors)
        self.method.load_state_dict(under("model", tensors))
        self.updater.restore(under("optimisers", tensors))
        self.kept = under("kept", tensors)


def _shuffled(count: int, steps: int, size: int) -> Tensor:
    """Indices for each step; a domain smaller than the epoch is gone through again."""
    passes = [torch.randperm(count) for _ in range(-(-steps * size // count))]
    return torch.cat(passes)[: steps * size].view(steps, size)
