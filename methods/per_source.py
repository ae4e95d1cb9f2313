"""The shape that multi-source methods share."""

from torch import Tensor
from torch.nn.functional import cross_entropy

from harness.training.layers import Heads
from harness.training.method import Batch, Losses, Method, Prediction, Updates


class PerSourceClassifiers(Method):
    """One extractor, and a classifier for each source that sees that source and the target."""

    def build(self) -> None:
        self.extractor = self.setup.extractor()
        self.classifier = Heads(self.setup.sources, self.extractor.width, self.setup.classes)

    def pair_losses(self, batch: Batch, features: Tensor, hidden: Tensor, target: Tensor) -> Losses:
        """Losses beside classification, from pairs of features and the target's logits."""
        raise NotImplementedError

    def decide(self, probabilities: Tensor) -> Tensor:
        return probabilities.mean(0).argmax(1)

    def updates(self, batch: Batch) -> Updates:
        pairs = batch.pairs(self.extractor(batch.inputs))
        hidden, logits = self.classifier(pairs)
        source, target = logits.chunk(2, 1)
        classification = cross_entropy(source.flatten(0, 1), batch.labels.flatten())
        yield (
            "main",
            {"classification": classification} | self.pair_losses(batch, pairs, hidden, target),
        )

    def predict(self, inputs: Tensor) -> Prediction:
        features = self.extractor(inputs)
        probabilities = self.classifier(features.expand(self.setup.sources, -1, -1))[1].softmax(2)
        return Prediction(self.decide(probabilities), probabilities.mean(0), features)
