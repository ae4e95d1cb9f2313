import torch
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves


class OnlyMeta(TorchDispatchMode):
    """A meta tensor has no value to read back, and this refuses tensors made on the CPU."""

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        for leaf in tree_leaves(result):
            assert not torch.is_tensor(leaf) or leaf.is_meta, f"{function} made a CPU tensor"
        return result
