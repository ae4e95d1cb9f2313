"""What the benchmarks share: timing a process, and running the command in a scratch folder."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil
import yaml


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # The peak over the process and its children; shared pages count once.
    output: str


def measure(*call: object, cwd: Path | None = None, memory_every: float | None = None) -> Cost:
    started, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        list(map(str, call)), cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )
    while True:
        try:
            output, errors = process.communicate(timeout=memory_every)
            break
        except subprocess.TimeoutExpired:
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
    if process.returncode:
        sys.exit(f"{call} failed:\n{errors}")
    return Cost(time.perf_counter() - started, peak / 1e6, output)


def harness(folder: Path, *arguments: object, memory_every: float | None = None) -> Cost:
    """The command, run in `folder`; a run keeps its store and outputs there."""
    places = ("--store", "store", "--out", "out") if arguments[0] == "run" else ()
    call = sys.executable, "-m", "harness", *arguments, *places
    return measure(*call, cwd=folder, memory_every=memory_every)


def write_study(folder: Path, study: dict) -> str:
    (folder / "bench.yaml").write_text(yaml.safe_dump(study))
    return "bench.yaml"
