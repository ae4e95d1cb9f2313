import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.linear_model import LogisticRegression

from harness.training import scores


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_labelled_scores_agree_with_scikit_learn(pairs):
    true, predicted = zip(*pairs, strict=True)
    expected = [
        metrics.accuracy_score(true, predicted),
        metrics.balanced_accuracy_score(true, predicted),
        metrics.f1_score(true, predicted, average="macro"),
    ]
    ours = scores.labelled_scores(metrics.confusion_matrix(true, predicted, labels=range(4)))
    assert list(ours.values()) == pytest.approx(100 * np.array(expected))


def test_label_free_scores():
    from scipy.special import softmax
    from scipy.stats import entropy

    p = softmax(np.random.default_rng(0).normal(size=(7, 3)), axis=1)
    unit = p / np.linalg.norm(p, axis=1, keepdims=True)
    snd = np.mean([entropy(softmax(np.delete(unit @ unit[i], i) / 0.05)) for i in range(7)])
    mean = entropy(p, axis=1).mean()
    expected = {"entropy": mean, "im": entropy(p.mean(0)) - mean, "snd": snd}
    assert scores.label_free_scores(torch.tensor(p)) == pytest.approx(expected)


def test_dev_agrees_with_scikit_learn_and_numpy():
    random = np.random.default_rng(0)
    source, target = random.normal(0, 1, (300, 3)), random.normal(0.5, 1, (200, 3))
    both = np.r_[source, target]
    both = (both - both.mean(0)) / both.std(0, ddof=1)
    fitted = LogisticRegression(C=1 / 5, tol=1e-8).fit(both, np.arange(500) >= 300)
    expected = np.exp(fitted.decision_function(both[:300])) * 300 / 200
    weights = scores.importance_weights(torch.tensor(source).float(), torch.tensor(target).float())
    assert weights.numpy() == pytest.approx(expected, rel=1e-3)
    errors = source[:, 0] > 1
    covariance = np.cov(expected * errors, expected)
    risk = np.mean(expected * errors) - covariance[0, 1] / covariance[1, 1] * (expected.mean() - 1)
    assert scores.dev_risk(torch.tensor(errors).float(), weights) == pytest.approx(risk, rel=1e-3)
