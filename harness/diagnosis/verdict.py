"""What is said of one recording."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

UNKNOWN = "unknown"


@dataclass(frozen=True)
class Verdict:
    """The class that most of a recording's windows were given."""

    path: str
    prediction: str  # A class, or "unknown".
    confidence: float  # The share of windows that agree with it; not a probability.
    shares: dict[str, float]  # Of windows, for each class and for "unknown".
    windows: int

    @classmethod
    def by_majority(cls, path: str, votes: Counter[str], classes: list[str], voters: int) -> Self:
        """Each of `voters` has a vote on each window. A tie goes to "unknown", then to a fault."""
        shares = {name: votes[name] / votes.total() for name in [*classes, UNKNOWN]}
        prediction = max(reversed(shares), key=shares.__getitem__)
        return cls(path, prediction, shares[prediction], shares, votes.total() // voters)
