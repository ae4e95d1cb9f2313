"""The cost of each method's step, of wavelet images, and of a whole run over its bare steps."""

import argparse
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pandas as pd
import pywt
import torch
from common import harness

from harness import registry
from harness.inputs.base import Machine
from harness.inputs.cwt import wavelet_scales
from harness.pipeline.stretch import Stretch
from harness.study.load import load_study
from harness.study.schema import Train
from harness.training import hardware
from harness.training.method import Batch, Setup
from harness.training.updater import Updater

BATCH = 64


def stepper(name: str, sources: int):
    """A function that takes one step on `cnn2d`, and the windows in that step."""
    torch.set_num_threads(1)
    hardware.keep_freed_memory()
    method = registry.lookup("method", name)
    network = registry.create("network", {"name": "cnn2d"}, "network")
    bfloat16 = hardware.fastest_precision(torch.device("cpu")) == "bfloat16"
    built = method(method.Params(), Setup(network, (32, 32), tuple("abcdefghi"), sources, bfloat16))
    updater = Updater(built, Train())
    inputs = torch.rand((sources + method.adapts) * BATCH, 32, 32)
    batch = Batch(inputs, torch.randint(9, (sources, BATCH)), 0.7)
    return lambda: updater.step(built.updates(batch), 1e-4), built.trained_on(batch)


def seconds_of(function, repeats: int) -> list[float]:
    times = []
    for _ in range(repeats + 3):
        started = time.perf_counter()
        function()
        times.append(time.perf_counter() - started)
    return times[3:]


def seconds_a_window(name: str, sources: int, repeats: int = 60) -> float:
    step, windows = stepper(name, sources)
    return float(np.median(seconds_of(step, repeats))) / windows


def methods() -> None:
    print("A step with three sources, over a source-only step on as many windows:")
    for name, method in registry.available("method").items():
        if method.iterative and not (method.required_input or method.required_network):
            repeats = 60 if name == "mcdann" else 5
            own, plain = (
                seconds_a_window(name, 3, repeats),
                seconds_a_window("cnn", 3 + method.adapts, repeats),
            )
            print(f"  {name}: {own / plain:.2f}", flush=True)


def wavelets() -> None:
    signal = np.random.default_rng(0).standard_normal(120_000, np.float32)
    starts, scales = np.arange(880) * 128, wavelet_scales("cmor3-3", 32)

    def plain(how: str):
        return lambda: np.abs(pywt.cwt(signal[:1024], scales, "cmor3-3", method=how)[0])

    theirs = max(1 / np.median(seconds_of(plain(how), 30)) for how in ("conv", "fft"))
    for noise_per in ("part", "window"):
        images = registry.create("input", {"kind": "cwt", "snr_db": -4, "noise_per": noise_per}, "")
        stretch = Stretch(signal, images, Machine(12_000))
        ours = 880 / np.median(seconds_of(lambda s=stretch: list(s.inputs(starts, 0)), 5))
        print(f"Images, noise per {noise_per}: {ours:.0f} a second, {ours / theirs:.0f} times pywt")


def whole_run(study: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        cost = harness(Path(name), "run", study, "--quick", memory_every=5)
        trials = pd.read_csv(Path(name, "out", "trials.csv"), dtype={"sources": str})
    names = {row.title: row.name for row in load_study(study).study.methods}
    kinds = trials.groupby(
        [trials.method.map(names), trials.sources.str.count(r"\+") + 1]
    ).windows.sum()
    cores, bare = torch.get_num_threads(), 0.0
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:  # All cores busy, as in the run.
        for (method, sources), windows in kinds.items():
            paces = list(pool.map(seconds_a_window, [method] * cores, [sources] * cores))
            bare += windows * np.mean(paces) / cores
    print(
        f"{study} --quick from a cold cache, with its report: {cost.seconds:.0f} s and "
        f"{cost.megabytes:.0f} MB, {cost.seconds / bare:.2f} times its bare steps"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole-run", action="store_true", help="table3-faults; needs CWRU")
    if parser.parse_args().whole_run:
        whole_run("table3-faults")
    else:
        wavelets()
        methods()
