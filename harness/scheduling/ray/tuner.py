"""Handing the queue's jobs to Ray Tune, and bringing their records back to the driver."""

import math
import os
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import ray
from ray import tune
from ray.tune.experiment import Trial as TuneTrial

from harness import sources
from harness.errors import InputError
from harness.pipeline.cache import DomainInputs, Windows, open_inputs
from harness.scheduling.execution import failure
from harness.scheduling.queue import Job, JobQueue, Update
from harness.scheduling.ray.assignment import Assignment, FiledCode
from harness.scheduling.ray.packing import Request, count_slots, trial_request
from harness.scheduling.ray.worker import Parcel, Worker
from harness.study.schema import Resources

# How long a study waits for a node to come back when none that is left can run a trial.
PATIENCE_SECONDS = 300


def live_nodes() -> list[Request]:
    return [node["Resources"] for node in ray.nodes() if node["Alive"]]


class Dispatcher(tune.search.Searcher):
    """The searcher that Tune asks for trials: it suggests the queue's next job."""

    def __init__(
        self,
        queue: JobQueue,
        inputs: dict[str, Any],
        resources: Resources,
        request: Request,
    ) -> None:
        super().__init__()
        self.queue, self.inputs, self.resources, self.request = queue, inputs, resources, request
        self.slots = count_slots(request, live_nodes())
        self.running: dict[str, tuple[Job, Parcel]] = {}
        self.losses: Counter[str] = Counter()
        self.code: dict[str, FiledCode] = {}
        self.at_once = resources.concurrent or math.inf
        self.checked = self.last_usable = time.monotonic()

    def suggest(self, trial_id: str) -> Any:
        if len(self.running) >= self.at_once:
            return None
        if (taken := self.queue.take()) is None:
            return self.FINISHED if self.queue.finished else None
        job, checkpoint = taken
        recipe = job.trial.recipe
        if recipe.code not in self.code:
            self.code[recipe.code] = FiledCode.of(recipe)
        parcel = Parcel(
            Assignment(
                Assignment.seal(job),
                checkpoint,
                {domain.key: self.inputs[domain.key] for domain in job.trial.data.domains},
                self.resources,
                self.request.get("GPU", 0),
                sources.plugins.modules,
                self.code[recipe.code],
            )
        )
        self.running[trial_id] = job, parcel
        return {"assignment": parcel}

    def on_trial_complete(self, trial_id: str, result: Any = None, error: bool = False) -> None:
        """Results come through `Listener`, which also hears of those before the last."""

    def save(self, checkpoint_path: str) -> None:
        """There is nothing for Tune to keep: the store is the state."""

    def receive(self, trial_id: str, update: Update | str) -> None:
        job, parcel = self.running[trial_id]
        if isinstance(update, str):
            update = failure(job, update)
        if update.checkpoint is not None:  # It got further, so earlier losses are forgiven.
            self.losses.pop(job.trial.key, None)
        if self.queue.deliver(job, update):
            parcel.take()
            del self.running[trial_id]

    def lose(self, trial_id: str) -> None:
        """A worker or its node went away. Its job goes on from the last checkpoint."""
        if trial_id not in self.running:
            return
        job, parcel = self.running.pop(trial_id)
        parcel.take()
        self.losses[job.trial.key] += 1
        if (times := self.losses[job.trial.key]) <= self.resources.retries:
            self.queue.retry(job)
            return
        cause = (
            f"its worker was lost {times} times (see ray.log). If it ran out of memory, lower "
            "train.batch, or run fewer at once with resources.concurrent"
        )
        self.queue.deliver(job, failure(job, cause))

    def run_short_of_memory(self) -> None:
        """Ray killed a worker for the node's sake, and does not say whose the memory was.

        So all go on with half as many beside them, and only a trial that ran alone is to blame.
        """
        crowd = len(self.running)
        for job, parcel in self.running.values():
            parcel.take()
            if crowd > 1:
                self.queue.retry(job)
            else:
                self.queue.deliver(
                    job, failure(job, "out of memory, even alone; lower train.batch")
                )
        self.running.clear()
        self.at_once = self.resources.concurrent or math.inf
        if crowd > 1:
            self.at_once = fewer = max(min(crowd, self.slots) // 2, 1)
            self.queue.store.notify_once(f"Memory ran short; trials now run {fewer} at a time.")

    def check_nodes(self) -> None:
        now = time.monotonic()
        if now - self.checked < 5:
            return
        self.checked = now
        try:
            self.slots = count_slots(self.request, live_nodes())
            self.last_usable = now
        except InputError:
            if now - self.last_usable > PATIENCE_SECONDS:
                raise


class Listener(tune.Callback):
    """Passes events on at the next turn of Tune's loop, where an error keeps its own type."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        self.dispatcher = dispatcher
        self.events: list[tuple[str, Update | str | None]] = []

    def on_trial_result(
        self, iteration: int, trials: Any, trial: TuneTrial, result: dict[str, Any], **info: Any
    ) -> None:
        self.events.append((trial.trial_id, result["update"].take()))

    def on_trial_error(self, iteration: int, trials: Any, trial: TuneTrial, **info: Any) -> None:
        self.events.append((trial.trial_id, None))

    def on_step_end(self, iteration: int, trials: Any, **info: Any) -> None:
        self.pass_on()
        self.dispatcher.check_nodes()

    def pass_on(self) -> None:
        events, self.events = self.events, []
        for trial_id, update in events:
            if update is None:
                self.dispatcher.lose(trial_id)
            else:
                self.dispatcher.receive(trial_id, update)


def _put(folder: Path) -> Any:
    """A domain's inputs in the object store, for workers that cannot see the driver's disk."""
    sides = (Windows(np.asarray(side.inputs), side.recordings) for side in open_inputs(folder))
    return ray.put(DomainInputs(*sides))


def tune_jobs(
    queue: JobQueue,
    inputs: dict[str, Path],
    resources: Resources,
    shares_files: bool,
) -> None:
    request = trial_request(resources, live_nodes())
    sent: dict[str, Any] = {}
    dispatcher = Dispatcher(queue, sent, resources, request)  # First: it may refuse.
    sent |= inputs if shares_files else {key: _put(folder) for key, folder in inputs.items()}
    while not queue.finished:
        listener = Listener(dispatcher)
        try:
            _tune(dispatcher, listener)
        except RuntimeError as error:
            if not isinstance(error.__cause__, ray.exceptions.OutOfMemoryError):
                raise
            listener.pass_on()
            dispatcher.run_short_of_memory()


def _tune(dispatcher: Dispatcher, listener: Listener) -> None:
    settings = {
        "TUNE_DISABLE_AUTO_CALLBACK_LOGGERS": "1",
        "TUNE_DISABLE_SIGINT_HANDLER": "1",
        "TUNE_GLOBAL_CHECKPOINT_S": "1000000000",
        "TUNE_MAX_PENDING_TRIALS_PG": str(dispatcher.slots),
    }
    with tempfile.TemporaryDirectory() as scratch, mock.patch.dict(os.environ, settings):
        tune.run(
            Worker,
            name="harness",
            search_alg=dispatcher,
            callbacks=[listener],
            num_samples=-1,
            resources_per_trial=tune.PlacementGroupFactory([dispatcher.request]),
            reuse_actors=True,
            storage_path=scratch,
            trial_dirname_creator=lambda trial: trial.trial_id,
            raise_on_failed_trial=False,
            verbose=0,
        )
