"""Each loss against its formula, written out with loops."""

import math
from itertools import combinations, permutations, product

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from harness.methods._per_source import abstain
from harness.methods.bnm import nuclear_norm_loss
from harness.methods.cdan import entropy_weights, multilinear_map
from harness.methods.clutter import balanced_cross_entropy
from harness.methods.coral import coral_loss
from harness.methods.ddc import linear_mmd
from harness.methods.dsran import difference_loss
from harness.methods.jmmd import joint_mmd
from harness.methods.losses import (
    discrepancy,
    domain_loss,
    information_loss,
    lmmd,
    mmd,
    one_hot,
    reverse_gradient,
)
from harness.methods.mcc import class_confusion
from harness.methods.mcdann import consistency, majority_vote
from harness.methods.mdd import disparity_loss
from harness.methods.mixstyle import mix_styles
from harness.methods.shot import class_centroids
from harness.methods.vrex import risk_variance
from harness.training.method import Batch

seeds, sizes, counts = st.integers(0, 10_000), st.integers(2, 5), st.integers(1, 3)


def draw(seed, *shape):
    return torch.randn(*shape, generator=torch.Generator().manual_seed(seed))


def close(value, expected):
    return float(value) == pytest.approx(float(expected), rel=2e-4, abs=2e-5)


def kernel_of(rows, kernels):
    rows = rows.tolist()
    mean = sum(math.dist(a, b) ** 2 for a, b in permutations(rows, 2)) / len(rows) / (len(rows) - 1)
    widths = [mean * 2 ** (index - kernels // 2) for index in range(kernels)]
    return lambda i, j: (
        sum(math.exp(-(math.dist(rows[i], rows[j]) ** 2) / w) for w in widths) / kernels
    )


def weighted_distance(kernel, source, target):
    """`source` and `target` give a weight for each of their rows."""

    def block(first, second):
        return sum(first[i] * second[j] * kernel(i, j) for i, j in product(first, second))

    return block(source, source) + block(target, target) - 2 * block(source, target)


@given(seeds, counts, sizes, sizes, st.sampled_from([1, 2, 5]))
def test_mmd_with_unequal_sides(seed, sources, first, second, kernels):
    pairs = draw(seed, sources, first + second, 3) + 50
    source = dict.fromkeys(range(first), 1 / first)
    target = dict.fromkeys(range(first, first + second), 1 / second)
    expected = [weighted_distance(kernel_of(rows, kernels), source, target) for rows in pairs]
    assert close(mmd(pairs, kernels, first), sum(expected) / sources)


def test_mmd_of_collapsed_features_is_zero_with_a_finite_gradient():
    pairs = torch.ones(1, 8, 4, requires_grad=True)
    loss = mmd(pairs, 5)
    loss.backward()
    assert close(loss.detach(), 0) and pairs.grad.isfinite().all()


@pytest.mark.parametrize(
    "loss",
    [
        lambda pairs: mmd(pairs, 5),
        lambda pairs: lmmd(pairs, torch.tensor([[0, 1, 0, 1]]), torch.eye(2).repeat(2, 1), 5),
        lambda pairs: joint_mmd(pairs, draw(1, 1, 8, 3).softmax(2), 5),
    ],
)
@given(seeds)
def test_no_kernel_loss_gains_from_shrinking_the_features(loss, seed):
    scale, pairs = torch.tensor(1.0, requires_grad=True), draw(seed, 1, 8, 4) + 3
    loss(pairs * scale).backward()
    assert close(loss(pairs * 3), loss(pairs)) and close(scale.grad, 0)


@given(seeds, sizes)
def test_a_head_abstains_on_a_class_that_its_source_lacks(seed, size):
    logits, lacks = 3 * draw(seed, 3, size, 4), torch.zeros(3, 1, 4, dtype=torch.bool)
    lacks[0, 0, 2] = True
    opinions, own = abstain(logits, lacks).softmax(2), logits.softmax(2)
    borrowed = own[1:, :, 2].mean(0)
    rest = logits[0][:, [0, 1, 3]].softmax(1) * (1 - borrowed[:, None])
    assert torch.allclose(opinions[1:], own[1:], atol=1e-5)
    assert torch.allclose(opinions[0, :, 2], borrowed, atol=1e-5)
    assert torch.allclose(opinions[0][:, [0, 1, 3]], rest, atol=1e-5)


@given(seeds, counts, sizes, st.booleans())
def test_lmmd(seed, sources, size, hard):
    pairs, labels = draw(seed, sources, 2 * size, 3), draw(seed + 1, sources, size, 4).argmax(2)
    shares = draw(seed + 2, size, 4).softmax(1)
    shares = one_hot(shares.argmax(1), 4) if hard else shares
    total = 0
    for rows, own in zip(pairs, labels.tolist(), strict=True):
        both = set(own) & set(shares.argmax(1).tolist())
        for c in both:
            source = {i: 1 / own.count(c) for i in range(size) if own[i] == c}
            target = {size + i: shares[i, c] / shares[:, c].sum() for i in range(size)}
            total += weighted_distance(kernel_of(rows, 5), source, target) / len(both)
    assert close(lmmd(pairs, labels, shares, 5), total / sources)


def test_lmmd_lets_nan_through():
    pairs = torch.full((1, 4, 2), torch.nan)
    assert lmmd(pairs, torch.tensor([[0, 1]]), torch.eye(2), 5).isnan()


@given(seeds, counts, sizes)
def test_domain_loss(seed, sources, size):
    logits = draw(seed, sources, 2 * size, 1)
    terms = [
        -math.log(p if index < size else 1 - p)
        for row in logits.sigmoid()[..., 0].tolist()
        for index, p in enumerate(row)
    ]
    assert close(domain_loss(logits), sum(terms) / len(terms))


@given(seeds, st.integers(2, 4), sizes)
def test_consistency(seed, sources, size):
    logits = draw(seed, sources, size, 3)
    p = logits.softmax(2).tolist()
    terms = [
        -sum(p[a][i][c] * math.log(p[b][i][c]) for c in range(3))
        for a, b in permutations(range(sources), 2)
        for i in range(size)
    ]
    assert close(consistency(logits), sum(terms) / len(terms))


@given(seeds, st.integers(1, 4))
def test_majority_vote(seed, sources):
    probabilities = (3 * draw(seed, sources, 12, 3)).softmax(2)
    for window, voted in zip(probabilities.unbind(1), majority_vote(probabilities), strict=True):
        votes = window.argmax(1).tolist()
        assert voted == max(range(3), key=lambda c: (votes.count(c), window[:, c].sum()))


@given(seeds, sizes)
def test_difference_loss(seed, size):
    private, shared = draw(seed, size, 3), draw(seed + 1, size, 4)
    first, second = (
        [(row - x.mean(0)) / (row - x.mean(0)).norm() for row in x] for x in (private, shared)
    )
    expected = sum(
        (sum(first[n][i] * second[n][j] for n in range(size)) / size) ** 2
        for i, j in product(range(3), range(4))
    )
    assert close(difference_loss(private, shared), expected)


@given(seeds, counts, sizes)
def test_linear_mmd(seed, sources, size):
    pairs = draw(seed, sources, 2 * size, 3)
    source = dict.fromkeys(range(size), 1 / size)
    target = dict.fromkeys(range(size, 2 * size), 1 / size)
    expected = [weighted_distance(lambda i, j, x=x: x[i] @ x[j], source, target) for x in pairs]
    assert close(linear_mmd(pairs), sum(expected) / sources)


@given(seeds, counts, sizes)
def test_coral(seed, sources, size):
    pairs = draw(seed, sources, 2 * size, 3)
    gaps = [np.cov(x[:size].T) - np.cov(x[size:].T) for x in pairs.numpy()]
    assert close(coral_loss(pairs), np.mean([(gap**2).sum() / (4 * 3**2) for gap in gaps]))


@given(seeds, sizes)
def test_jmmd(seed, size):
    features, probabilities = draw(seed, 1, 2 * size, 4), draw(seed + 1, 1, 2 * size, 3).softmax(2)
    first, second = kernel_of(features[0], 5), kernel_of(probabilities[0], 1)
    sides = dict.fromkeys(range(size), 1 / size), dict.fromkeys(range(size, 2 * size), 1 / size)
    expected = weighted_distance(lambda i, j: first(i, j) * second(i, j), *sides)
    assert close(joint_mmd(features, probabilities, 5), expected)


def entropy_of(shares):
    return -sum(share * math.log(share) for share in shares)


@given(seeds, sizes)
def test_cdan_weights_each_window_and_conditions_on_detached_predictions(seed, size):
    p, logits = draw(seed, 2 * size, 3).softmax(1), draw(seed + 1, 1, 2 * size, 1)
    weights = [1 + math.exp(-entropy_of(row)) for row in p.tolist()]
    says = logits.flatten().sigmoid().tolist()
    source = sum(-weights[i] * math.log(says[i]) for i in range(size)) / sum(weights[:size])
    target = sum(-weights[i] * math.log(1 - says[i]) for i in range(size, 2 * size)) / sum(
        weights[size:]
    )
    assert close(domain_loss(logits, entropy_weights(p[None])), (source + target) / 2)
    features = draw(seed + 2, 2 * size, 4)
    mapped = multilinear_map(features, p.requires_grad_())
    assert not mapped.requires_grad and torch.allclose(
        mapped[1], torch.outer(p[1], features[1]).flatten()
    )


@given(seeds, st.integers(2, 4), sizes)
def test_discrepancy_of_mcd_and_mfsan(seed, count, size):
    logits = draw(seed, count, size, 3)
    gaps = [(a - b).abs().mean() for a, b in combinations(logits.softmax(2), 2)]
    assert close(discrepancy(logits), sum(gaps) / len(gaps))


@given(seeds, sizes)
def test_mdd(seed, size):
    logits, rival = draw(seed, 2 * size, 3), draw(seed + 1, 2 * size, 3)
    agrees = [float(q[p.argmax()]) for p, q in zip(logits, rival.softmax(1), strict=True)]
    expected = -4 * sum(map(math.log, agrees[:size])) - sum(math.log(1 - a) for a in agrees[size:])
    assert close(disparity_loss(logits, rival, size, 4), expected / size)


@given(seeds, sizes)
def test_mcc(seed, size):
    logits = 3 * draw(seed, size, 3)
    p = (logits / 2.5).softmax(1).tolist()
    weights = [1 + math.exp(-entropy_of(row)) for row in p]
    weights = [size * weight / sum(weights) for weight in weights]
    c = [
        [sum(weights[n] * p[n][i] * p[n][j] for n in range(size)) for j in range(3)]
        for i in range(3)
    ]
    assert close(
        class_confusion(logits, 2.5),
        sum(c[i][j] / sum(c[i]) for i, j in permutations(range(3), 2)) / 3,
    )


@given(seeds, sizes)
def test_bnm(seed, size):
    logits = draw(seed, size + 3, 3)
    p = logits.softmax(1).double().numpy()
    assert close(nuclear_norm_loss(logits), -np.sqrt(np.linalg.eigvalsh(p.T @ p)).sum() / len(p))


@given(seeds, sizes)
def test_information_loss_of_shot_and_infomax(seed, size):
    logits = draw(seed, size, 3)
    p = logits.softmax(1)
    expected = sum(map(entropy_of, p.tolist())) / size - entropy_of(p.mean(0).tolist())
    assert close(information_loss(logits), expected)


@given(seeds)
def test_shot_centroids(seed):
    hidden, p = draw(seed, 9, 4), (2 * draw(seed + 1, 9, 3)).softmax(1)
    unit = [row / row.norm() for row in hidden]
    soft = [sum(p[n, c] * unit[n] for n in range(9)) for c in range(3)]
    picks = [max(range(3), key=lambda c, u=u: u @ soft[c] / soft[c].norm()) for u in unit]
    for c, centroid in enumerate(class_centroids(hidden, p)):
        expected = sum(
            (u for u, pick in zip(unit, picks, strict=True) if pick == c), torch.zeros(4)
        )
        assert torch.allclose(centroid, expected, atol=1e-5)


@given(seeds, st.integers(2, 4), sizes)
def test_vrex_and_the_balanced_error(seed, sources, size):
    logits, labels = draw(seed, sources * size, 3), draw(seed + 1, sources, size, 3).argmax(2)
    flat = labels.flatten().numpy()
    errors = np.array([-math.log(p[c]) for p, c in zip(logits.softmax(1), flat, strict=True)])
    assert close(risk_variance(logits, labels), errors.reshape(sources, size).mean(1).var())
    by_class = [errors[flat == c].mean() for c in set(flat)]
    assert close(balanced_cross_entropy(logits, labels.flatten()), np.mean(by_class))


@given(seeds)
def test_mixstyle_blends_each_channels_statistics(seed):
    maps, partners, shares = (
        draw(seed, 3, 2, 4, 4),
        torch.tensor([2, 0, 1]),
        torch.tensor([0, 0.3, 1]),
    )
    mixed = mix_styles(maps, partners, shares)
    for n, c, statistic in product(range(3), range(2), (torch.mean, torch.std)):
        blend = shares[n] * statistic(maps[n, c]) + (1 - shares[n]) * statistic(
            maps[partners[n], c]
        )
        assert close(statistic(mixed[n, c]), blend)


def test_gradient_reversal_and_its_ramp():
    values = torch.ones(3, requires_grad=True)
    reversed_values = reverse_gradient(values, 0.25)
    reversed_values.sum().backward()
    assert torch.equal(reversed_values, values) and values.grad.tolist() == [-0.25] * 3
    ramps = [Batch(values, values, progress).ramp for progress in (0, 0.1, 1)]
    assert ramps == pytest.approx([0, 0.4621, 0.9999], abs=1e-4)
