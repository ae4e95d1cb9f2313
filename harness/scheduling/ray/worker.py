"""The Tune trainable. A reused actor runs one job after another and keeps their data."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import ray
import torch
from ray import tune

from harness import __version__
from harness.pipeline.cache import DomainInputs, open_inputs
from harness.scheduling.execution import DeviceData, execute, failure
from harness.scheduling.queue import Job, Update
from harness.store.records import Checkpoint
from harness.study.schema import Resources
from harness.training.hardware import default_device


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


class Assignment(NamedTuple):
    job: Job
    checkpoint: Checkpoint | None
    # A folder on a local Ray; on a cluster, the inputs in its object store.
    inputs: dict[str, Any]
    resources: Resources
    version: str


class Worker(tune.Trainable):
    def setup(self, config: dict[str, Any]) -> None:
        self.data = DeviceData(default_device() if ray.get_gpu_ids() else torch.device("cpu"))
        self.reset_config(config)

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        self.assignment: Assignment = new_config["assignment"].take()
        self.updates = self._run()
        return True

    def _run(self) -> Iterator[Update]:
        job, checkpoint, _, resources, version = self.assignment
        node = ray.get_runtime_context().get_node_id()
        if version != __version__:
            yield failure(job, f"this node has harness {__version__}, the driver {version}", node)
        torch.set_num_threads(max(1, int(resources.cpu)))
        yield from execute(
            job, checkpoint, self.data, self._inputs, resources.checkpoint_seconds, node
        )

    def _inputs(self, key: str) -> DomainInputs:
        source = self.assignment.inputs[key]
        return open_inputs(source) if isinstance(source, Path) else ray.get(source)

    def step(self) -> dict[str, Any]:
        update = next(self.updates)
        return {"update": Parcel(update), "done": self.assignment.job.is_over(update.record)}
