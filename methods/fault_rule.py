import math

import torch
from pydantic import Field
from torch import Tensor

from harness.inputs.order import FAULTS
from harness.registry import register
from harness.settings import Settings
from harness.training.method import Method, Prediction, TrainingData

OUTCOMES = ("normal", *FAULTS)
SHARPNESS = 5


@register("method", "fault_rule")
class FaultRule(Method):
    """No training: the fault whose harmonics stand highest over the floor, if high enough."""

    adapts = False
    iterative = False
    required_input = "order"
    space = {"ratio": {"uniform": [2, 6]}}
    columns: Tensor

    class Params(Settings):
        # Noise alone passes three times its median in one bin of 512.
        ratio: float = Field(3.0, gt=1)

    def build(self) -> None:
        self.register_buffer("columns", torch.zeros(self.setup.classes, dtype=torch.long))

    def _evidence(self, inputs: Tensor) -> Tensor:
        threshold = inputs.new_full((len(inputs), 1), math.log(self.params.ratio))
        return torch.cat([threshold, inputs.mean(2)], 1)

    def finish_epoch(self, data: TrainingData, progress: float) -> None:
        """A class with another name stands for what the rule makes of its source windows."""
        outcomes, labels = self._evidence(torch.cat(data.sources)).argmax(1), torch.cat(data.labels)
        for index, name in enumerate(self.setup.class_names):
            known = name in OUTCOMES
            self.columns[index] = (
                OUTCOMES.index(name) if known else outcomes[labels == index].mode()[0]
            )

    def predict(self, inputs: Tensor) -> Prediction:
        evidence = self._evidence(inputs)[:, self.columns]
        return Prediction(evidence.argmax(1), (SHARPNESS * evidence).softmax(1), inputs.flatten(1))
