"""The product against skada and a plain PyTorch loop: same cores, network, batch and steps.

The product is timed as a user runs it, from a cold store, with start-up, inputs and evaluation.
A rival runs as its users run it, as one process on all cores, and also as one process a core
("split"); only its steps are timed. With --device cuda, the product runs without Ray.
"""

import argparse
import os
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import torch
from common import harness, measure, write_study
from rivals import BATCH, WINDOW, Model
from torch.utils.flop_counter import FlopCounterMode

from harness.training.hardware import device_name, fastest_precision

METHODS = ("dann", "dan")
CORES = len(os.sched_getaffinity(0))


def rival_rate(rival: str, method: str, steps: int, device: str) -> float:
    name, _, split = rival.partition("-")
    processes, script = CORES if split else 1, Path(__file__).with_name("rivals.py")
    call = sys.executable, script, name, method, steps, CORES // processes, device
    with ThreadPoolExecutor(processes) as pool:
        return sum(pool.map(lambda _: float(measure(*call).output), range(processes)))


def product_rates(
    precision: str, steps: int, epochs: int, seeds: int, device: str
) -> dict[str, float]:
    windows = steps * BATCH // 4 * 5 // 4  # Of each of four classes; a fifth are the test part.
    study = {
        "dataset": {"name": "simulated", "seconds": windows * 128 / 12_000 + 1},
        "input": {"kind": "raw", "window": WINDOW, "per_recording": windows},
        "network": {"name": "cnn1d"},
        "tasks": [{"sources": "simulated-0", "target": "simulated-1"}],
        "methods": list(METHODS),
        "seeds": seeds,
        "train": {"epochs": epochs, "batch": BATCH, "precision": precision},
        "resources": {"gpu": 0} if device == "cpu" else {},
    }
    with tempfile.TemporaryDirectory() as name:
        folder, where = Path(name), [] if device == "cpu" else ["--no-ray"]
        seconds = harness(folder, "run", write_study(folder, study), "--no-report", *where).seconds
        trials = pd.read_csv(folder / "out" / "trials.csv")
    assert set(trials.windows) == {epochs * steps * 2 * BATCH}
    print(f"harness in {precision}: {len(trials)} trials in {seconds:.0f} s", flush=True)
    totals = trials.groupby("method")[["windows", "seconds"]].sum()
    # The whole wall time is shared out between the methods by the time that their trials took.
    return (totals.windows / (seconds * totals.seconds / totals.seconds.sum())).to_dict()


def limit(precision: str, device: str) -> float:
    """Windows a second if the network's operations ran at a large matrix product's rate."""
    with FlopCounterMode(display=False) as counter:
        Model()(torch.randn(2, 1, WINDOW)).sum().backward()
    size, best = 2048 if device == "cpu" else 8192, float("inf")
    matrix = torch.randn(size, size, dtype=getattr(torch, precision), device=device)
    for _ in range(5):
        started = time.perf_counter()
        float((matrix @ matrix)[0, 0])
        best = min(best, time.perf_counter() - started)
    return 2 * size**3 / best / (counter.get_total_flops() / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=64, help="of an epoch; a multiple of 4")
    parser.add_argument("--epochs", type=int, default=1, help="of a trial; a GPU needs 20 or so")
    parser.add_argument("--seeds", type=int, default=10, help="in float32; twice that in bfloat16")
    parser.add_argument("--device", default="cpu")
    parser.add_argument(
        "--rivals", nargs="*", default=["skada", "skada-split", "plain", "plain-split"]
    )
    options = parser.parse_args()
    device, steps, epochs = options.device, options.steps, options.epochs

    print(f"{device_name(torch.device(device))}, {CORES} cores, torch {torch.__version__}")
    rivals = {
        rival: {method: rival_rate(rival, method, epochs * steps, device) for method in METHODS}
        for rival in options.rivals
    }
    lines = [{"method": m, "runner": r, "windows/s": rivals[r][m]} for r in rivals for m in METHODS]
    precisions = list(dict.fromkeys(["float32", fastest_precision(torch.device(device))]))
    for factor, precision in enumerate(precisions, 1):
        ceiling = limit(precision, device)
        rates = product_rates(precision, steps, epochs, factor * options.seeds, device)
        for method, rate in rates.items():
            lines.append(
                {"method": method, "runner": f"harness, {precision}", "windows/s": rate}
                | {f"over {rival}": rate / rivals[rival][method] for rival in rivals}
                | {"share of limit": rate / ceiling}
            )
    table = pd.DataFrame(lines).sort_values("method", kind="stable")
    print(table.to_string(index=False, na_rep="", float_format="{:.2f}".format))


if __name__ == "__main__":
    main()
