import torch

from harness.registry import register
from harness.training.method import TrainingData

from .cnn import SourceOnly

BATCH = 256


@register("method", "adabn")
class AdaBn(SourceOnly):
    """Source only, with BatchNorm statistics from the target's training part (Li et al., 2016)."""

    def finish_epoch(self, data: TrainingData, progress: float) -> None:
        # Windows lie in order of recording, and a batch of one class has too small a variance.
        order = torch.randperm(len(data.target)).to(data.target.device)
        parts = order.tensor_split(max(len(order) // BATCH, 1))
        torch.optim.swa_utils.update_bn((data.target[part] for part in parts), self, self.device)
