"""Several named sets of tensors in one safetensors file."""

from collections.abc import Mapping

import safetensors.torch
from torch import Tensor

Tensors = dict[str, Tensor]


def nest(sets: Mapping[str, Tensors]) -> Tensors:
    return {
        f"{prefix}/{name}": value for prefix, each in sets.items() for name, value in each.items()
    }


def under(prefix: str, tensors: Tensors) -> Tensors:
    return {
        name.partition("/")[2]: value
        for name, value in tensors.items()
        if name.startswith(f"{prefix}/")
    }


def pack(tensors: Tensors) -> bytes:
    return safetensors.torch.save(
        {name: value.cpu().contiguous() for name, value in tensors.items()}
    )
