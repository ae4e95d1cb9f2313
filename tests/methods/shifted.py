"""Small problems whose target differs from their sources, each solved in under a second."""

import torch
from support import finish

from harness import registry
from harness.study.schema import Train
from harness.training.loop import OnDevice, Training
from harness.training.trial import Recipe, Trial, TrialData, TrialDomain

CLASSES = ("a", "b", "c")


def displaced(classes, is_target, noise):
    """Clusters on a line. The target's lie half a gap further on, and a third axis marks them."""
    points = 0.12 * noise(len(classes), 1, 4)
    points[:, 0, 0] += classes + 0.5 * is_target
    points[:, 0, 1] += 0.5 * is_target
    return points + 1  # Some methods take magnitudes.


def turned(classes, is_target, noise):
    """Clusters on a circle. The target's are turned, which changes no mean and no variance."""
    angles = 2 * torch.pi / 3 * classes + 0.85 * is_target
    points = 0.2 * noise(len(classes), 1, 4)
    points[:, 0, :2] += torch.stack([angles.cos(), angles.sin()], 1)
    return points + 2


def noisy(classes, is_target, noise):
    """Waves, clean in the sources and buried in the target."""
    waves = 0.5 * torch.sin(torch.arange(32) * (0.3 + 0.1 * classes[:, None]))
    return waves[:, None] + noise(len(classes), 1, 32) * (1 if is_target else 0.02)


def solve(name, params, problem=displaced, *, seed=0, labelled=2400, absent=None, **train):
    """The finished training. `absent` is a class that the first source lacks."""
    generator = torch.Generator().manual_seed(seed)

    def domain(count, is_target, lacking=None):
        def noise(*shape):
            return torch.randn(*shape, generator=generator)

        held = torch.tensor([c for c in range(3) if c != lacking])
        train, test = torch.arange(count) % len(held), torch.arange(300) % len(held)
        inputs = (problem(held[each], is_target, noise) for each in (train, test))
        return OnDevice(*inputs, train, test), tuple(held.tolist())

    made = {
        "first": domain(labelled, False, absent),
        "second": domain(labelled, False),
        "target": domain(768, True),
    }
    *sources, target = (TrialDomain(key, labels) for key, (_, labels) in made.items())
    method = registry.lookup("method", name)
    network = registry.create("network", {"name": "dense", "widths": [32, 16]}, "network")
    # With less momentum, an adversary and its extractor do not chase each other past the mark.
    usual = {"epochs": 3, "batch": 48, "lr": 0.005, "momentum": 0.5, "precision": "float32"}
    settings = Train(**usual | train)
    recipe = Recipe(method, method.Params(**params), network, settings)
    trial = Trial(recipe, TrialData(tuple(sources), target, CLASSES), seed)
    return finish(Training(trial, lambda key: made[key][0]))
