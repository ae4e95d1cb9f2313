"""Joining the user's cluster."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

import ray

from harness.errors import InputError
from harness.scheduling.ray.logs import native_chatter_to_log


@contextmanager
def joined_ray(address: str) -> Iterator[None]:
    if address != "auto":
        _check_reachable(address)
    try:
        with native_chatter_to_log():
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
