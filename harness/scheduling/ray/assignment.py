"""What a worker is sent for a job. Plug-ins travel as source, since it may not have their files."""

import io
import pickle
import sys
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from ray import cloudpickle

from harness import __version__, sources
from harness.scheduling.queue import Job
from harness.store.definitions import Name
from harness.store.keys import names_in_files, source_key
from harness.store.records import Checkpoint
from harness.study.schema import Resources
from harness.training.loop import Training
from harness.training.trial import Recipe, Trial


class _Pickler(cloudpickle.CloudPickler):
    def reducer_override(self, value: Any) -> Any:
        # A class from a script or a notebook travels whole, with the modules that it may name.
        # Some of torch's, such as torch.classes, are of a kind that cloudpickle cannot send.
        if isinstance(value, ModuleType) and sys.modules.get(value.__name__) is value:
            return import_module, (value.__name__,)
        return super().reducer_override(value)  # type: ignore[no-untyped-call]


class FiledCode(NamedTuple):
    """The code that a worker takes from its own files, and its hash in the driver."""

    names: list[Name]
    key: str

    @classmethod
    def of(cls, recipe: Recipe) -> "FiledCode":
        names = names_in_files(Training, Trial, recipe.method, type(recipe.network))
        return cls(names, source_key(names))


class Assignment(NamedTuple):
    sealed_job: bytes  # It can be opened only once the plug-ins can be imported.
    checkpoint: Checkpoint | None
    # A folder on a local Ray; on a cluster, the inputs in its object store.
    inputs: dict[str, Any]
    resources: Resources
    gpu: float
    plugins: dict[str, sources.Source]
    code: FiledCode
    version: str = __version__

    @staticmethod
    def seal(job: Job) -> bytes:
        with io.BytesIO() as file:
            _Pickler(file).dump(job)  # type: ignore[no-untyped-call]
            return file.getvalue()

    def open(self) -> Job:
        """It imports only the plug-ins that the job uses: a dataset's may need the driver."""
        if sources.plugins.modules != self.plugins:
            sources.plugins.install(self.plugins)
        job: Job = pickle.loads(self.sealed_job)  # From the driver, as all that Ray sends is.
        return job
