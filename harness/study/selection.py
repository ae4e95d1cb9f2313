"""Rules that pick an epoch, or a set of parameters, from stored records."""

from dataclasses import dataclass

from harness.store.records import Record


@dataclass(frozen=True)
class Rule:
    description: str
    curve: str | None = None
    sign: int = 1
    uses_target_labels: bool = False
    needs_source_test: bool = False

    def applies_to(self, record: Record, metric: str) -> bool:
        curve = metric if self.uses_target_labels else self.curve
        return curve is None or curve in record.curves

    def scores(self, record: Record, metric: str) -> list[float]:
        """A score for each epoch; the highest wins."""
        curve = metric if self.uses_target_labels else self.curve
        if curve is None:
            return list(range(record.epochs))
        return [self.sign * value for value in record.curves[curve]]

    def epoch(self, record: Record, metric: str) -> int:
        """The chosen epoch, from 0. A tie goes to the later one, which has trained longer."""
        scores = self.scores(record, metric)
        return len(scores) - 1 - scores[::-1].index(max(scores))


RULES = {
    "best-target": Rule("the best score on the target's test labels", uses_target_labels=True),
    "last": Rule("the last epoch"),
    "source-val": Rule(
        "the best accuracy on held-out source windows", "source_accuracy", needs_source_test=True
    ),
    "entropy": Rule("the lowest entropy of predictions on the unlabelled target", "entropy", -1),
    "im": Rule("the highest information maximisation score on the unlabelled target", "im"),
    "snd": Rule("the highest soft neighbourhood density on the unlabelled target", "snd"),
    "dev": Rule("the lowest deep embedded validation risk", "dev", -1, needs_source_test=True),
}
DEFAULT_RULE = "im"


def parameter_rule(name: str) -> str:
    """The rule that ranks parameters under `name`: 'last' has no score to rank them by."""
    return DEFAULT_RULE if name == "last" else name
