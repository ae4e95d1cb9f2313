"""Starting a private Ray or joining the user's, and fitting trials to what it has."""

import logging
import math
import os
import socket
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

import torch

from harness.errors import InputError
from harness.scheduling.ray import janitor
from harness.study.schema import Resources

TRIALS_PER_GPU = 4
Request = dict[str, float]


@contextmanager
def _chatter_to(log: Path) -> Iterator[None]:
    log.parent.mkdir(parents=True, exist_ok=True)
    with (
        log.open("w", buffering=1, errors="replace") as file,
        redirect_stdout(file),
        redirect_stderr(file),
        warnings.catch_warnings(),
    ):
        import ray  # noqa: F401  Its import sets up the logging that is replaced here.

        handlers = [logging.StreamHandler(file)]
        with mock.patch.object(logging.getLogger("ray"), "handlers", handlers):
            yield


@contextmanager
def _native_chatter_to_log() -> Iterator[None]:
    """As it starts, Ray's C++ writes straight to the descriptor, past `sys.stderr`."""
    terminal = os.dup(2)
    os.dup2(sys.stderr.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


@contextmanager
def _private_folder() -> Iterator[str]:
    """A folder for this user alone. It goes, with every process marked with it, when this ends."""
    # In /tmp because Ray's sockets go there, and a socket's path must be short.
    folder = tempfile.mkdtemp(prefix="harness-", dir="/tmp" if os.name == "posix" else None)
    call = [sys.executable, "-P", janitor.__file__, folder]
    with subprocess.Popen(call, stdin=subprocess.PIPE, start_new_session=True):
        yield folder


@contextmanager
def _local_ray() -> Iterator[None]:
    import ray

    with (
        _private_folder() as folder,
        socket.socket() as dead_end,
        mock.patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # Read at import.
    ):
        # Ray asks cloud metadata addresses who it is, whatever its settings say. So its processes
        # get a proxy at a port that this one holds and never listens on.
        dead_end.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{dead_end.getsockname()[1]}"
        proxies = {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
        private = {
            **proxies,
            **{name.upper(): value for name, value in proxies.items()},
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Listen on loopback alone.
            janitor.MARK: folder,
            "SPT_NOENV": "1",  # Or a process that renames itself writes over that mark.
        }
        try:
            with mock.patch.dict(os.environ, private), _native_chatter_to_log():
                ray.init(
                    address="local",
                    num_gpus=torch.cuda.device_count(),
                    include_dashboard=False,
                    object_store_memory=256 * 2**20,  # Inputs are mapped from disk instead.
                    configure_logging=False,
                    _temp_dir=f"{folder}/ray",  # Ray opens its own folder to all, not its parent.
                )
            yield
        finally:
            ray.shutdown()


@contextmanager
def _joined_ray(address: str) -> Iterator[None]:
    import ray

    if address != "auto":
        _check_reachable(address)
    try:
        with _native_chatter_to_log():
            ray.init(address=address, configure_logging=False)
    except ray.exceptions.AuthenticationError:
        raise InputError(
            f"the cluster at {address} needs its token, which is missing here or wrong. Put it "
            "in RAY_AUTH_TOKEN or ~/.ray/auth_token; for a cluster without one, set "
            "RAY_AUTH_MODE=disabled"
        ) from None
    except (ConnectionError, RuntimeError, ValueError) as error:
        raise InputError(f"cannot join the cluster at {address}: {error}") from None
    try:
        yield
    finally:
        ray.shutdown()


def _check_reachable(address: str) -> None:
    """Ray itself would keep trying for minutes."""
    try:
        parts = urlsplit(f"//{address}")
        if "://" in address or not parts.port:
            raise ValueError("give the head's HOST:PORT, or 'auto' on one of its nodes")
        socket.create_connection((parts.hostname, parts.port), timeout=10).close()
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Ray cluster at {address}: {error}") from None


@contextmanager
def ray_session(address: str | None, log: Path) -> Iterator[bool]:
    """Have a Ray to schedule on. Yields whether its workers share this machine's files."""
    address = address or os.environ.get("RAY_ADDRESS")  # A Ray job sets it.
    with ExitStack() as stack:
        if address in (None, "local"):  # Even if the user's shell switches it off for a cluster.
            stack.enter_context(mock.patch.dict(os.environ, RAY_AUTH_MODE="token"))
        stack.enter_context(_chatter_to(log))
        import ray

        is_private = not ray.is_initialized() and address in (None, "local")
        if is_private:
            stack.enter_context(_local_ray())
        elif not ray.is_initialized():
            stack.enter_context(_joined_ray(str(address)))
        yield is_private


def live_nodes() -> list[Request]:
    import ray

    return [node["Resources"] for node in ray.nodes() if node["Alive"]]


def trial_request(resources: Resources, nodes: list[Request]) -> Request:
    """Unless the study says otherwise, GPUs are shared out among as many trials as have a core."""
    gpu = resources.gpu
    if gpu is None:
        cores = [node.get("CPU", 0) / node["GPU"] for node in nodes if node.get("GPU")]
        sharers = min(math.ceil(max(cores, default=0) / resources.cpu), TRIALS_PER_GPU)
        gpu = math.floor(100 / sharers) / 100 if sharers else 0
    request = {"CPU": resources.cpu, "GPU": gpu, "memory": (resources.memory_gb or 0) * 2**30}
    return {name: amount for name, amount in request.items() if amount}


def count_slots(request: Request, nodes: list[Request]) -> int:
    """How many trials the nodes hold at once. None at all is an error, where Ray would wait."""
    slots = sum(
        min(int(node.get(name, 0) / amount + 1e-9) for name, amount in request.items())
        for node in nodes
    )
    if not slots:
        offers = "; ".join(
            sorted({_describe({n: node.get(n, 0) for n in request}) for node in nodes})
        )
        raise InputError(
            f"resources: a trial asks for {_describe(request)}, which no node has. Nodes: {offers}"
        )
    return slots


def _describe(amounts: Request) -> str:
    return " and ".join(
        f"{amount / 2**30:.3g} GB" if name == "memory" else f"{amount:g} {name}"
        for name, amount in amounts.items()
    )
