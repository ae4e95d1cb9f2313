import torch
from pydantic import Field
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from harness.registry import register
from harness.settings import Settings, Weight
from harness.training.layers import Heads
from harness.training.method import WEIGHT_RANGE, Batch, Method, Prediction, Updates

from .losses import discrepancy


@register("method", "mcd")
class Mcd(Method):
    """Maximum classifier discrepancy, in three alternating updates (Saito et al., 2018)."""

    space = {"discrepancy": WEIGHT_RANGE}

    class Params(Settings):
        discrepancy: Weight = 1.0
        extractor_steps: int = Field(4, ge=1, le=10)

    def build(self) -> None:
        self.extractor = self.setup.extractor()
        self.classifier = Heads(2, self.extractor.width, self.setup.classes)

    def parameter_groups(self) -> dict[str, list[nn.Parameter]]:
        return {name: list(module.parameters()) for name, module in self.named_children()}

    def _logits(self, features: Tensor) -> Tensor:
        return self.classifier(features.expand(2, -1, -1))[1]  # type: ignore[no-any-return]

    def _error(self, batch: Batch, logits: Tensor) -> Tensor:
        labels = batch.labels.flatten()
        return cross_entropy(logits[:, : len(labels)].flatten(0, 1), labels.repeat(2))

    def _apart(self, batch: Batch, logits: Tensor) -> Tensor:
        weight: float = self.params.discrepancy
        return weight * discrepancy(logits[:, batch.labels.numel() :])

    def warm_up(self, batch: Batch) -> Updates:
        error = self._error(batch, self._logits(self.extractor(batch.inputs)))
        yield ("extractor", "classifier"), {"classification": error}

    def updates(self, batch: Batch) -> Updates:
        yield from self.warm_up(batch)
        features = self.extractor(batch.inputs)
        logits = self._logits(features.detach())
        yield "classifier", {"classifiers": self._error(batch, logits) - self._apart(batch, logits)}
        for step in range(self.params.extractor_steps):
            features = self.extractor(batch.inputs) if step else features
            yield "extractor", {"discrepancy": self._apart(batch, self._logits(features))}

    def predict(self, inputs: Tensor) -> Prediction:
        features = self.extractor(inputs)
        probabilities = self._logits(features).softmax(2).mean(0)
        return Prediction(torch.argmax(probabilities, 1), probabilities, features)
