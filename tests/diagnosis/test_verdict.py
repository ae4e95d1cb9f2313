from collections import Counter

import pytest

from harness.diagnosis.verdict import Verdict


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ({"normal": 6, "inner": 2}, "normal"),
        ({"normal": 4, "inner": 4}, "inner"),
        ({"inner": 4, "unknown": 4}, "unknown"),
    ],
)
def test_most_windows_decide_and_a_tie_is_never_healthy(votes, expected):
    verdict = Verdict.by_majority("a.wav", Counter(votes), ["normal", "inner"], voters=2)
    assert (verdict.prediction, verdict.windows) == (expected, 4)
    assert verdict.confidence == votes[expected] / 8 and sum(verdict.shares.values()) == 1
