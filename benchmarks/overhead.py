"""What the harness costs around training: start-up, planning, scheduling and reporting."""

import tempfile
from pathlib import Path

from common import harness, write_study

from harness.results.schema import RESULTS_FILE, Results

# As little work as a trial can do: no network and no step.
PLUGIN = """
from harness import register
from harness.training.method import Method, Prediction

@register("method", "trivial")
class Trivial(Method):
    iterative = False

    def build(self):
        pass

    def predict(self, inputs):
        features = inputs[:, 0, : self.setup.classes]
        return Prediction(features.argmax(1), features.softmax(1), features)
"""
STUDY = {
    "plugins": ["trivial.py"],
    "dataset": {"name": "simulated", "seconds": 0.1},
    "input": {"kind": "raw", "window": 64},
    "tasks": [{"sources": "simulated-0", "target": "simulated-1"}],
    "methods": ["trivial"],
}


def grow_records(out: Path, trials: int, epochs: int = 100) -> None:
    """Repeat a run's first record, stretched to the papers' epochs, as that many trials."""
    results = Results.load(out)
    entry = results.rows[0].entries[0]
    curves = {
        name: [curve[0] + epoch / 997 for epoch in range(epochs)]
        for name, curve in entry.record.curves.items()
    }
    confusions = entry.record.confusions.of(entry.record.confusions.array().repeat(epochs, 0))
    record = entry.record.model_copy(
        update={"curves": curves, "epochs": epochs, "confusions": confusions}
    )
    results.rows[0].entries[:] = [
        entry.model_copy(update={"seed": seed, "record": record}) for seed in range(trials)
    ]
    (out / RESULTS_FILE).write_bytes(results.packed())


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "trivial.py").write_text(PLUGIN)
        run = "run", write_study(folder, STUDY)
        print(f"--help: {min(harness(folder, '--help').seconds for _ in range(3)):.2f} s")
        for first, trials in [(0, 100), (100, 500)]:
            seeds = f"seeds={list(range(first, first + trials))}"
            cost = harness(folder, *run, "--no-report", "--set", seeds, memory_every=1)
            print(
                f"{trials} trivial trials: {cost.seconds:.1f} s with start-up, "
                f"{cost.seconds / trials:.3f} s each, {cost.megabytes:.0f} MB"
            )
        print(f"500 stored trials, drawing: {harness(folder, *run, '--set', seeds).seconds:.1f} s")
        print(f"500 stored trials, again: {harness(folder, *run, '--set', seeds).seconds:.1f} s")
        listing = harness(folder, *run, "--dry-run", "--set", "seeds=10000")
        print(f"--dry-run on 10,000 trials: {listing.seconds:.1f} s")
        grow_records(folder / "out", 10_000)
        print(f"report on 10,000 records: {harness(folder, 'report', 'out').seconds:.1f} s")


if __name__ == "__main__":
    main()
