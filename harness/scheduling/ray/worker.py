"""The Tune trainable. A reused actor runs one job after another and keeps their data."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ray
import torch
from ray import tune

from harness import __version__
from harness.pipeline.cache import DomainInputs, open_inputs
from harness.scheduling.execution import DeviceData, execute
from harness.scheduling.queue import Job, Update
from harness.scheduling.ray.assignment import Assignment
from harness.store.keys import source_key
from harness.training.hardware import gpu_fault, without_gpu


class Parcel:
    """Carries a value through Tune, which copies and keeps every config and result it sees."""

    def __init__(self, content: Any) -> None:
        self.content = content

    def __deepcopy__(self, memo: Any) -> "Parcel":
        return self

    def __repr__(self) -> str:
        return "parcel"

    def take(self) -> Any:
        content, self.content = self.content, None
        return content


class Worker(tune.Trainable):
    def setup(self, config: dict[str, Any]) -> None:
        self.reset_config(config)
        self.data = DeviceData.on_share(self.assignment.gpu)
        self.checked: set[str] = set()

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        self.assignment: Assignment = new_config["assignment"].take()
        self.updates = self._run()
        return True

    def _run(self) -> Iterator[tuple[Update | str, bool]]:
        """Each update, or why this node cannot run the job, and whether it is the last."""
        given, node = self.assignment, ray.get_runtime_context().get_node_id()
        try:
            job = self._checked_job()
        except Exception as error:
            yield f"{type(error).__name__}: {error}", True
            return
        torch.set_num_threads(max(1, int(given.resources.cpu)))
        fault = gpu_fault() or "torch finds none" if given.gpu else None
        notice = without_gpu(fault) if fault and self.data.device.type == "cpu" else None
        seconds = given.resources.checkpoint_seconds
        for update in execute(job, given.checkpoint, self.data, self._inputs, seconds, node):
            yield update._replace(notice=notice), job.is_over(update.record)

    def _checked_job(self) -> Job:
        given = self.assignment
        if given.version != __version__:
            raise RuntimeError(f"this node has harness {__version__}, the driver {given.version}")
        job = given.open()
        if given.code.key not in self.checked and source_key(given.code.names) != given.code.key:
            raise RuntimeError(
                "this worker's code is not the driver's; it was edited during the run, or differs "
                "between the nodes"
            )
        self.checked.add(given.code.key)
        return job

    def _inputs(self, key: str) -> DomainInputs:
        source = self.assignment.inputs[key]
        return open_inputs(source) if isinstance(source, Path) else ray.get(source)

    def step(self) -> dict[str, Any]:
        update, is_last = next(self.updates)
        return {"update": Parcel(update), "done": is_last}
