"""Sending what Ray prints to the run's log."""

import logging
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock


@contextmanager
def chatter_to(log: Path) -> Iterator[None]:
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
def native_chatter_to_log() -> Iterator[None]:
    """As it starts, Ray's C++ writes straight to the descriptor, past `sys.stderr`."""
    terminal = os.dup(2)
    os.dup2(sys.stderr.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)
