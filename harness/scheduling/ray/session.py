"""Running a queue on Ray: the one that is there, the user's cluster, or one of its own."""

import os
from contextlib import ExitStack
from pathlib import Path
from unittest import mock

from harness.scheduling.queue import JobQueue
from harness.scheduling.ray.logs import chatter_to
from harness.study.schema import Resources
from harness.training.hardware import usable_gpus


def run_on_ray(
    queue: JobQueue,
    inputs: dict[str, Path],
    resources: Resources,
    address: str | None,
    log: Path,
) -> None:
    address = address or os.environ.get("RAY_ADDRESS")  # A Ray job sets it.
    with ExitStack() as stack:
        if address in (None, "local"):  # Even if the user's shell switches it off for a cluster.
            stack.enter_context(mock.patch.dict(os.environ, RAY_AUTH_MODE="token"))
        stack.enter_context(chatter_to(log))
        # Only now: Ray takes a second to import, and reads its settings as it does.
        import ray

        from harness.scheduling.ray.internals import without_uv_environments
        from harness.scheduling.ray.joined import joined_ray
        from harness.scheduling.ray.local import local_ray
        from harness.scheduling.ray.tuner import tune_jobs

        stack.enter_context(without_uv_environments())
        is_private = not ray.is_initialized() and address in (None, "local")
        if is_private:
            stack.enter_context(local_ray(usable_gpus() if resources.gpu != 0 else 0))
        elif not ray.is_initialized():
            stack.enter_context(joined_ray(str(address)))
        tune_jobs(queue, inputs, resources, shares_files=is_private)
