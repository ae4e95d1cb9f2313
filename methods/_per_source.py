"""The shape that multi-source methods share."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from harness.training.layers import Heads
from harness.training.method import Batch, Losses, Method, Prediction, Updates

# A logit of no probability. Minus infinity would turn products with zero into NaN.
NEVER = -1e4


def abstain(logits: Tensor, lacks: Tensor) -> Tensor:
    """Logits in which no head has an opinion on a class that its source lacks.

    It gives such a class the mean probability of the heads that know it, and shares out the rest.
    `logits` is (sources, windows, classes), and `lacks` is (sources, 1, classes).
    """
    own = logits.masked_fill(lacks, NEVER).log_softmax(2)
    borrowed = own.logsumexp(0) - (~lacks).sum(0).log()
    rest = 1 - (borrowed.exp() * lacks).sum(2, keepdim=True)
    return torch.where(lacks, borrowed, own + rest.clamp_min(1e-6).log())


class PerSourceClassifiers(Method):
    """One extractor, and a classifier for each source that sees that source and the target."""

    lacks: Tensor

    def build(self) -> None:
        setup = self.setup
        self.extractor = setup.extractor()
        self.classifier = Heads(setup.sources, self.extractor.width, setup.classes)
        lacks = torch.zeros(setup.sources, 1, setup.classes, dtype=torch.bool)
        for source, label in setup.absent:
            lacks[source, 0, label] = True
        self.register_buffer("lacks", lacks, persistent=False)

    def pair_losses(self, batch: Batch, features: Tensor, hidden: Tensor, target: Tensor) -> Losses:
        """Losses beside classification, from pairs of features and the target's logits."""
        raise NotImplementedError

    def decide(self, probabilities: Tensor) -> Tensor:
        return probabilities.mean(0).argmax(1)

    def _classification(self, batch: Batch, logits: Tensor) -> Losses:
        known = logits.masked_fill(self.lacks, NEVER)
        return {"classification": cross_entropy(known.flatten(0, 1), batch.labels.flatten())}

    def _opinions(self, logits: Tensor) -> Tensor:
        return abstain(logits, self.lacks) if self.setup.absent else logits

    def warm_up(self, batch: Batch) -> Updates:
        features = self.extractor(batch.inputs).unflatten(0, batch.labels.shape)
        yield "main", self._classification(batch, self.classifier(features)[1])

    def updates(self, batch: Batch) -> Updates:
        pairs = batch.pairs(self.extractor(batch.inputs))
        hidden, logits = self.classifier(pairs)
        source, target = logits.chunk(2, 1)
        adaptation = self.pair_losses(batch, pairs, hidden, self._opinions(target))
        yield "main", self._classification(batch, source) | adaptation

    def predict(self, inputs: Tensor) -> Prediction:
        features = self.extractor(inputs)
        logits = self.classifier(features.expand(self.setup.sources, -1, -1))[1]
        probabilities = self._opinions(logits).softmax(2)
        return Prediction(self.decide(probabilities), probabilities.mean(0), features)
