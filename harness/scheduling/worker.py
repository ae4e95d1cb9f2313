"""The Tune trainable. A reused actor runs one order of jobs after another, and keeps their data."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import ray
import torch
from ray import tune

from harness import __version__
from harness.agenda import Assignment, Job, Update
from harness.data.cache import DomainInputs, open_inputs
from harness.scheduling.execution import Executor, failure
from harness.study import Resources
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


class Order(NamedTuple):
    assignments: list[Assignment]  # To run at once.
    # A folder on a local Ray; on a cluster, the inputs in its object store.
    inputs: dict[str, Any]
    resources: Resources
    version: str


class Worker(tune.Trainable):
    def setup(self, config: dict[str, Any]) -> None:
        device = default_device() if ray.get_gpu_ids() else torch.device("cpu")
        self.executor = Executor(device, ray.get_runtime_context().get_node_id())
        self.reset_config(config)

    def reset_config(self, new_config: dict[str, Any]) -> bool:
        self.order: Order = new_config["order"].take()
        self.updates = self._run()
        self.open_jobs = len(self.order.assignments)
        return True

    def _run(self) -> Iterator[tuple[Job, Update]]:
        assignments, _, resources, version = self.order
        if version != __version__:
            cause = f"this node has harness {__version__}, the driver {version}"
            return ((job, failure(job, cause, self.executor.node)) for job, _ in assignments)
        torch.set_num_threads(max(1, int(resources.cpu)))
        waiting = iter(assignments)
        return self.executor.run(
            lambda: next(waiting, None), self._inputs, resources, len(assignments)
        )

    def _inputs(self, key: str) -> DomainInputs:
        source = self.order.inputs[key]
        return open_inputs(source) if isinstance(source, Path) else ray.get(source)

    def step(self) -> dict[str, Any]:
        job, update = next(self.updates)
        self.open_jobs -= job.is_over(update.record)
        return {"update": Parcel((job.id, update)), "done": not self.open_jobs}
