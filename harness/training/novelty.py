"""Telling when a window is unlike anything that the model was trained on."""

from typing import NamedTuple

import torch
from torch import Tensor

# A window is unknown beyond this many radii from the centre of every class.
REACH = 2.0


class Regions(NamedTuple):
    """Where each class's labelled training windows lie among the features."""

    centres: Tensor
    radius: Tensor

    @classmethod
    def around(cls, features: Tensor, labels: Tensor) -> "Regions":
        groups = [features[labels == label] for label in labels.unique()]
        centres = torch.stack([group.mean(0) for group in groups])
        radii = [(group - group.mean(0)).norm(dim=1).quantile(0.99) for group in groups]
        # Another machine's windows stray further than the source's own, so all get the widest.
        return cls(centres, torch.stack(radii).max())

    def outside(self, features: Tensor) -> Tensor:
        return torch.cdist(features, self.centres).amin(1) > REACH * self.radius
