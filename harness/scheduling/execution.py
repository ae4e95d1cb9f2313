"""Carrying out one job, in whichever process it was sent to."""

import time
import traceback
from collections import OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path

import torch

from harness.agenda import Agenda, Assignment, Job, Update
from harness.data.cache import DomainInputs, open_inputs
from harness.records import Checkpoint, Record
from harness.study import Resources
from harness.training.hardware import default_device
from harness.training.lanes import Lane, open_lane
from harness.training.loop import OnDevice, Training

REPORT_SECONDS = 3
LANES = 16
OUT_OF_MEMORY = "out of memory; lower train.batch, or run fewer at once with resources.concurrent"

Source = Callable[[str], DomainInputs]


class DeviceData:
    """Keeps recently used domains on the device, for the next trial in this process."""

    def __init__(self, device: torch.device) -> None:
        self.device = device
        self._held: OrderedDict[str, OnDevice] = OrderedDict()

    def load(self, keys: list[str], source: Source) -> dict[str, OnDevice]:
        for key in keys:
            if key in self._held:
                self._held.move_to_end(key)
        missing = [key for key in dict.fromkeys(keys) if key not in self._held]
        while len(self._held) + len(missing) > max(len(keys), 6):
            self._held.popitem(last=False)
        self._held.update({key: OnDevice.load(source(key), self.device) for key in missing})
        return {key: self._held[key] for key in keys}


class Executor:
    """Runs jobs in this process. On a GPU it runs several at once, each in a lane."""

    def __init__(self, device: torch.device, node: str) -> None:
        self.data, self.node = DeviceData(device), node
        self._lanes: list[Lane] = []
        self._running: dict[Lane, tuple[Assignment, Iterator[Update | None]]] = {}

    def run(
        self,
        take: Callable[[], Assignment | None],
        source: Source,
        resources: Resources,
        width: int,
    ) -> Iterator[tuple[Job, Update]]:
        """Jobs' updates, until `take` has no job and none is running. At most `width` run."""
        self._lanes += [open_lane(self.data.device) for _ in range(width - len(self._lanes))]
        running = self._running
        postponed: list[Assignment] = []
        while True:
            while len(running) < width and (new := postponed.pop() if postponed else take()):
                lane = next(lane for lane in self._lanes if lane not in running)
                running[lane] = new, self._train(*new, source, resources.checkpoint_seconds)
            if not running:
                return
            lane = next((lane for lane in running if not lane.is_busy), next(iter(running)))
            # It goes to the back, so the lane that has waited longest is always the first.
            running[lane] = running.pop(lane)
            job, checkpoint = running[lane][0]
            while lane in running and (update := self._advance(lane)):
                if job.is_over(update.record):
                    del running[lane]
                if update.record.error == OUT_OF_MEMORY and running:
                    width = len(running)
                    postponed.append((job, checkpoint))
                else:
                    yield job, update

    def _advance(self, lane: Lane) -> Update | None:
        with lane.entered():
            return next(self._running[lane][1])

    def _train(
        self, job: Job, checkpoint: Checkpoint | None, source: Source, checkpoint_seconds: float
    ) -> Iterator[Update | None]:
        """An update every few seconds, and None while an epoch's steps run.

        The last update ends the job, whatever happened.
        """
        try:
            domains = self.data.load([domain.key for domain in job.trial.data.domains], source)
            training = Training(job.trial, domains.__getitem__, checkpoint)
            record = training.record
            record.node = self.node
            reported = saved = time.monotonic()
            while True:
                training.start_epoch()
                yield None
                training.end_epoch(sharers=len(self._running))
                now = time.monotonic()
                if record.status != "stopped":
                    yield Update(record, weights=training.kept_weights())
                    return
                if job.is_over(record) or now - saved >= checkpoint_seconds:
                    yield Update(*training.checkpoint())
                    reported = saved = now
                elif now - reported >= REPORT_SECONDS:
                    yield Update(Record(key=record.key, epochs=record.epochs))
                    reported = now
        except Exception as error:
            traceback.print_exc()
            yield failure(job, _explain(error), self.node)


def failure(job: Job, cause: str, node: str = "") -> Update:
    classes = list(job.trial.data.classes)
    record = Record(key=job.trial.key, status="failed", error=cause, classes=classes, node=node)
    return Update(record, stored=False)


def _explain(error: Exception) -> str:
    if isinstance(error, MemoryError | torch.OutOfMemoryError) or "allocate memory" in str(error):
        return OUT_OF_MEMORY
    return f"{type(error).__name__}: {error}"


def count_lanes(resources: Resources, has_gpu: bool) -> int:
    """How many trials a process runs at once. One that states its share of a GPU runs alone."""
    packs = has_gpu and resources.gpu is None and resources.memory_gb is None
    return min(LANES, resources.concurrent or LANES) if packs else 1


def run_here(agenda: Agenda, inputs: dict[str, Path], resources: Resources) -> None:
    """Run every job in this process, without Ray."""
    device = torch.device("cpu") if resources.gpu == 0 else default_device()
    width = count_lanes(resources, device.type == "cuda")
    threads = torch.get_num_threads()
    torch.set_num_threads(max(1, int(resources.cpu)))  # As in a worker, for the same numbers.
    try:
        for job, update in Executor(device, "local").run(
            agenda.take, lambda key: open_inputs(inputs[key]), resources, width
        ):
            agenda.deliver(job, update)
    finally:
        torch.set_num_threads(threads)
