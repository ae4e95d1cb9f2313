"""Measuring a model after an epoch. The only place that sees the target's test labels."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from harness.store.records import Embedding, Packed
from harness.training import scores
from harness.training.method import Method, Prediction
from harness.training.novelty import Regions

# Neighbouring windows overlap, so an even sample of them says nearly as much as all.
SOURCE_SAMPLE = 768
TARGET_SAMPLE = 512
REGION_SAMPLE = 2048
EMBEDDING_SAMPLE = 160
EMBEDDING_COMPONENTS = 16


class Labelled(NamedTuple):
    inputs: Tensor
    labels: Tensor


class Diverged(Exception):
    pass


def evenly(rows: Tensor, most: int) -> Tensor:
    count = min(most, len(rows))
    return rows[torch.arange(count, device=rows.device) * len(rows) // max(count, 1)]


@torch.no_grad()
def predict(method: Method, inputs: Tensor) -> Prediction:
    """Predictions for any number of windows, on the CPU."""
    method.eval()
    # A processor is fastest on what fits in its cache, and a GPU on as much as it can get.
    device = method.device
    size = 2048 if device.type == "cuda" else 64
    parts = [method.predict(block.to(device)) for block in inputs.split(size)]
    prediction = Prediction(*(torch.cat(column).cpu() for column in zip(*parts, strict=True)))
    if not (prediction.probabilities.isfinite().all() and prediction.features.isfinite().all()):
        raise Diverged("the network's outputs are not finite")
    return prediction


def _sample(parts: list[Labelled], most: int) -> Labelled:
    share = -(-most // len(parts))
    return Labelled(
        torch.cat([evenly(part.inputs, share) for part in parts]),
        torch.cat([evenly(part.labels, share) for part in parts]).cpu(),
    )


class Evaluator:
    def __init__(self, source_tests: list[Labelled], target_train: Tensor, test: Labelled) -> None:
        self.validation = _sample(source_tests, SOURCE_SAMPLE)
        self.unlabelled = evenly(target_train, TARGET_SAMPLE)
        self.test = test

    def measure(self, method: Method) -> tuple[dict[str, float], NDArray[np.int64]]:
        """The epoch's scores, and its confusion matrix on the target's labelled test windows."""
        target = predict(method, self.unlabelled)
        measured = scores.label_free_scores(target.probabilities)
        if len(self.validation.labels):
            source = predict(method, self.validation.inputs)
            errors = (source.classes != self.validation.labels).float()
            weights = scores.importance_weights(source.features, target.features)
            measured["source_accuracy"] = 100 * (1 - float(errors.mean()))
            measured["dev"] = scores.dev_risk(errors, weights)

        classes = method.setup.classes
        confusion = np.zeros((classes, classes), np.int64)
        if len(self.test.labels):
            cells = self.test.labels.cpu() * classes + predict(method, self.test.inputs).classes
            confusion = cells.bincount(minlength=classes**2).view(classes, classes).numpy()
            measured |= scores.labelled_scores(confusion)
        return measured, confusion

    def regions(self, method: Method, sources: list[Labelled]) -> Regions:
        sample = _sample(sources, REGION_SAMPLE)
        return Regions.around(
            predict(method, method.augment(sample.inputs)).features, sample.labels
        )

    def embed(self, method: Method, sources: list[Labelled]) -> Embedding:
        source, target = _sample(sources, EMBEDDING_SAMPLE), _sample([self.test], EMBEDDING_SAMPLE)
        features = predict(method, torch.cat([source.inputs, target.inputs])).features.double()
        left, strengths, _ = torch.linalg.svd(features - features.mean(0), full_matrices=False)
        points = (left * strengths)[:, :EMBEDDING_COMPONENTS]
        return Embedding(
            points=Packed.scaled(points.numpy()),
            labels=Packed.of(torch.cat([source.labels, target.labels]).numpy()),
            source_count=len(source.labels),
        )
