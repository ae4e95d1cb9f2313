"""DANN and DAN on the `cnn1d` network, in skada and in a plain PyTorch loop.

    python rivals.py skada|plain dann|dan STEPS THREADS [DEVICE]

prints the windows trained a second. Only the steps are timed: no start-up, no evaluation.
"""

import math
import sys
import time

import numpy as np
import torch
from torch import nn
from torch.nn import functional

BATCH, WINDOW, CLASSES, WARM_UP = 64, 1024, 4, 3


def head(outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(256, 64), nn.BatchNorm1d(64), nn.ReLU(), nn.Linear(64, outputs))


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()

        def block(inputs: int, outputs: int, kernel: int) -> list[nn.Module]:
            return [nn.Conv1d(inputs, outputs, kernel), nn.BatchNorm1d(outputs), nn.ReLU(True)]

        self.features = nn.Sequential(
            *block(1, 16, 15),
            *block(16, 32, 3),
            nn.MaxPool1d(2),
            *block(32, 64, 3),
            *block(64, 128, 3),
            nn.AdaptiveMaxPool1d(4),
            nn.Flatten(),
            nn.Linear(512, 256),
            nn.ReLU(),
        )
        self.classifier = head(CLASSES)

    def forward(self, inputs, sample_weight=None):
        return self.classifier(self.features(inputs))


def mk_mmd(features: torch.Tensor) -> torch.Tensor:
    distances = torch.cdist(features, features).square()
    kernel = sum(torch.exp(-distances / (distances.detach().mean() * 2.0**k)) for k in range(-2, 3))
    return (
        kernel[:BATCH, :BATCH].mean()
        + kernel[BATCH:, BATCH:].mean()
        - 2 * kernel[:BATCH, BATCH:].mean()
    )


def plain(method: str, steps: int, device: str) -> float:
    model, discriminator = Model().to(device), head(1).to(device)
    optimiser = torch.optim.Adam([*model.parameters(), *discriminator.parameters()])
    source, target = torch.randn(2, steps * BATCH, 1, WINDOW, device=device)
    labels = torch.randint(CLASSES, (steps * BATCH,), device=device)
    is_source = (torch.arange(2 * BATCH, device=device) < BATCH).float()
    for step in range(-WARM_UP, steps):
        if step == 0:
            float(next(model.parameters()).detach().sum())  # Waits for a GPU.
            started = time.perf_counter()
        chosen = torch.randint(len(source), (BATCH,), device=device)
        features = model.features(torch.cat([source[chosen], target[chosen]]))
        loss = functional.cross_entropy(model.classifier(features[:BATCH]), labels[chosen])
        ramp = 2 / (1 + math.exp(-10 * max(step, 0) / steps)) - 1
        if method == "dann":
            reversed_features = (1 + ramp) * features.detach() - ramp * features
            logits = discriminator(reversed_features)[:, 0]
            loss = loss + functional.binary_cross_entropy_with_logits(logits, is_source)
        else:
            loss = loss + ramp * mk_mmd(features)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
    float(loss.detach())
    return time.perf_counter() - started


def skada(method: str, steps: int, device: str) -> float:
    from skada.deep import DAN, DANN

    def fit(count: int) -> float:
        size = count * BATCH
        inputs = np.random.default_rng(0).standard_normal((2 * size, 1, WINDOW), np.float32)
        labels = np.r_[np.arange(size) % CLASSES, np.full(size, -1)]
        settings = {"layer_name": "features", "batch_size": BATCH, "max_epochs": 1, "verbose": 0}
        settings |= {
            "train_split": None,
            "optimizer": torch.optim.Adam,
            "lr": 1e-3,
            "device": device,
        }
        if method == "dann":
            network = DANN(Model(), num_features=256, **settings)
        else:
            network = DAN(Model(), **settings)
        started = time.perf_counter()
        network.fit(inputs, labels, sample_domain=np.repeat([1, -2], size))
        assert len(network.history[-1, "batches"]) == count
        return time.perf_counter() - started

    fit(WARM_UP)
    return fit(steps)


if __name__ == "__main__":
    rival, method, steps, threads, *device = sys.argv[1:]
    torch.set_num_threads(int(threads))
    seconds = {"plain": plain, "skada": skada}[rival](method, int(steps), *device or ["cpu"])
    print(int(steps) * 2 * BATCH / seconds)
