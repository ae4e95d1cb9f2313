"""Kill the driver of a search with SIGKILL at random moments, and check that nothing is lost.

Exits with 1 unless the tables equal a clean run's, no stored trial was trained again, and no
process of Ray's outlived its driver.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
import uuid
from contextlib import suppress
from pathlib import Path

import psutil
import yaml

# Slow epochs give the kills something to interrupt, and leave the cores free.
PLUGIN = """
import time
from harness import register
from harness.methods.dann import Dann

@register("method", "slow")
class Slow(Dann):
    def finish_epoch(self, data, progress):
        time.sleep(0.1)
"""


def study(seeds: int) -> dict:
    return {
        "plugins": ["slow.py"],
        "dataset": {"name": "simulated", "seconds": 0.6},
        "input": {"kind": "cwt", "window": 256, "stride": 256, "scales": 8, "columns": 8},
        "network": {"name": "cnn2d", "channels": [8]},
        "methods": ["slow"],
        "seeds": seeds,
        "train": {"epochs": 4, "batch": 16, "lr": 0.02},
        "search": {"budget": seeds, "parallel": 2, "asha": {"grace": 2, "reduction": 2}},
        "resources": {"checkpoint_seconds": 0},
    }


def marked(mark: str) -> list[psutil.Process]:
    """Processes that inherited the mark, whoever their parent is now."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            if process.environ().get("KILL_MARK") == mark:
                found.append(process)
    return found


def stamps(folder: Path) -> dict[Path, int]:
    return {path: path.stat().st_mtime_ns for path in folder.glob("*/*.json")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seeds", type=int, default=12, help="more make a longer study")
    options = parser.parse_args()
    moments, mark = random.Random(0), uuid.uuid4().hex
    faults: list[str] = []

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "slow.py").write_text(PLUGIN)
        (folder / "search.yaml").write_text(yaml.safe_dump(study(options.seeds)))
        trials, checkpoints = folder / "killed-store/trials", folder / "killed-store/checkpoints"

        def start(name: str, *more: str) -> subprocess.Popen:
            call = [sys.executable, "-m", "harness", "run", "search.yaml", "--no-report", *more]
            call += ["--out", name, "--store", f"{name}-store"]
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            return subprocess.Popen(call, cwd=folder, env=os.environ | {"KILL_MARK": mark}, **quiet)

        if start("clean", "--no-ray").wait():
            sys.exit("the clean run failed")
        stored: dict[Path, int] = {}
        for kill in range(options.kills):
            started, driver = time.time(), start("killed")
            if kill % 2:  # Every other kill lands in training, however slow the start is.
                while driver.poll() is None and not (
                    checkpoints.exists() and checkpoints.stat().st_mtime > started
                ):
                    time.sleep(0.05)
            time.sleep(moments.uniform(0, 2) if kill % 2 else moments.uniform(0.5, 10))
            if driver.poll() is not None:
                faults.append(f"the study ended before kill {kill + 1}; raise --seeds")
                break
            family = psutil.Process(driver.pid).children(recursive=True) + marked(mark)
            driver.kill()
            driver.wait()
            killed = time.time()
            while left := {*marked(mark), *filter(is_alive, family)}:
                if time.time() - killed > 20:
                    faults.append(f"left behind: {[process.name() for process in left]}")
                    for process in left:
                        process.kill()
                time.sleep(0.2)
            stored = stamps(trials) | stored
            print(
                f"kill {kill + 1} at {killed - started:.1f} s: {len(stored)} trials stored, "
                f"Ray gone after {time.time() - killed:.1f} s",
                flush=True,
            )

        if start("killed").wait():
            sys.exit("the last run failed")
        if not stored.items() <= stamps(trials).items():
            faults.append("a stored trial was trained again")
        for output in ("table.csv", "sweep.csv", "best.yaml"):
            if (folder / "clean" / output).read_text() != (folder / "killed" / output).read_text():
                faults.append(f"{output} differs from the clean run's")
    print(
        "\n".join(faults) or "The tables equal the clean run's, and nothing was left or repeated."
    )
    sys.exit(bool(faults))


def is_alive(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


if __name__ == "__main__":
    main()
