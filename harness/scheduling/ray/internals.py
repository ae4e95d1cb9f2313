"""Every private part of Ray that the harness relies on. A test fails when one is gone."""

from contextlib import AbstractContextManager
from typing import Any
from unittest import mock


def without_cluster_mode() -> AbstractContextManager[Any]:
    """Makes a Ray started here listen on loopback. Its variable is read only at Ray's import."""
    return mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False)


def files_in(folder: str) -> dict[str, Any]:
    """The arguments of `ray.init` that keep its sockets and logs in `folder`."""
    return {"_temp_dir": folder}


def without_uv_environments() -> AbstractContextManager[Any]:
    """Under `uv run`, Ray would copy the working folder and build a new environment from it."""
    return mock.patch("ray._private.ray_constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV", False)
