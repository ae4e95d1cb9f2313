"""What a GPU changes, as far as that can be shown without one."""

from pathlib import Path

import numpy as np
import pytest
import torch
from support import HERE, synthetic_training
from torch.utils._python_dispatch import TorchDispatchMode

from harness.methods.dsran import difference_loss
from harness.pipeline.cache import DomainInputs, Windows
from harness.scheduling.execution import DeviceData
from harness.training import hardware, scores


def test_training_switches_tf32_off_and_back():
    training, seen = synthetic_training("cnn"), []
    training.method.register_forward_pre_hook(
        lambda *_: seen.append(torch.backends.cudnn.allow_tf32)
    )
    training.run_epoch()
    assert seen and not any(seen) and torch.backends.cudnn.allow_tf32


@pytest.fixture
def broken_gpu(monkeypatch):
    if torch.cuda.is_available():
        pytest.skip("needs a torch that cannot use a GPU")
    monkeypatch.setattr(torch.cuda, "device_count", lambda: 1)
    hardware.gpu_fault.cache_clear()
    yield
    hardware.gpu_fault.cache_clear()


def test_a_gpu_that_cannot_be_used_is_named_once(command, study_file, broken_gpu):
    finished = command("run", study_file(), *HERE)
    assert finished.status == 0 and finished.err.count("The GPU cannot be used") == 1
    demanded = command("run", study_file(seeds=2, resources={"gpu": 1}), *HERE)
    assert demanded.status == 2 and "resources.gpu" in demanded.err
    assert len(list(Path("store").glob("trials/*/*"))) == 2


def test_domains_too_large_for_the_device_stay_on_the_host():
    def source(key):
        side = Windows(np.zeros((int(key[1:]), 1, 25), "f4"), np.zeros(int(key[1:]), int))
        return DomainInputs(side, side)  # 200 bytes for each of its number.

    def places(*keys):
        return {each.train.device.type for each in data.load(list(keys), source).values()}

    data = DeviceData(torch.device("meta"), room=1000)
    assert [places("a2", "b2"), places("a2", "c3"), places("a2", "d4")] == [{"meta"}] * 2 + [
        {"cpu"}
    ]
    assert places("a2", "b2") == {"meta"}


class Largest(TorchDispatchMode):
    size = 0

    def __torch_dispatch__(self, function, types, args=(), kwargs=None):
        result = function(*args, **kwargs or {})
        self.size = max(self.size, result.numel() if torch.is_tensor(result) else 0)
        return result


@pytest.mark.parametrize("measure", [scores.importance_weights, difference_loss])
def test_wide_features_make_no_matrix_of_their_width_squared(measure):
    first, second = torch.randn(2, 30, 8, generator=torch.Generator().manual_seed(0))
    padded = [torch.nn.functional.pad(each, (0, 1000)) for each in (first, second)]
    with Largest() as largest:
        wide = measure(*padded)
    assert largest.size <= 60 * 1008
    assert torch.allclose(wide, measure(first, second), rtol=1e-3)


@pytest.mark.parametrize(
    ("card", "built_for", "works"),
    [
        ((8, 9), ["sm_75", "sm_86", "sm_90"], True),
        ((6, 1), ["sm_75", "sm_86", "compute_90"], False),
        ((12, 0), ["sm_86", "sm_90"], False),
        ((12, 0), ["sm_86", "compute_90"], True),
        ((10, 0), ["sm_100"], True),
        ((9, 0), ["gfx90a"], True),
    ],
)
def test_which_cards_a_build_has_kernels_for(card, built_for, works):
    assert hardware.has_kernels(card, built_for) == works
