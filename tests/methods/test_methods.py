import pytest
import torch
from meta_device import OnlyMeta
from support import (
    ITERATIVE,
    METHODS,
    finish,
    first_batch,
    same_weights,
    substance,
    synthetic_training,
)

from harness.training.layers import Heads
from harness.training.method import Batch


@pytest.mark.parametrize("name", METHODS)
def test_every_method_learns_and_is_blind_to_target_labels(name):
    true = finish(synthetic_training(name, epochs=6))
    shuffled = finish(synthetic_training(name, epochs=6, labels=(1, 2, 0)))
    assert true.record.status == "finished" and true.record.curves["accuracy"][-1] > 90
    assert same_weights(true, shuffled)
    for curve in true.record.curves.keys() - {"accuracy", "balanced", "macro_f1"}:
        assert true.record.curves[curve] == shuffled.record.curves[curve]
    assert shuffled.record.curves["accuracy"][-1] < 10


@pytest.mark.parametrize("name", ITERATIVE)
def test_a_checkpoint_resumes_to_the_same_record(name):
    straight, interrupted = (
        finish(synthetic_training(name, epochs=3)),
        synthetic_training(name, epochs=3),
    )
    interrupted.run_epoch()
    interrupted.run_epoch()
    resumed = finish(synthetic_training(name, epochs=3, checkpoint=interrupted.checkpoint()))
    assert substance(resumed.record) == substance(straight.record) and same_weights(
        resumed, straight
    )


def test_the_seed_alone_decides_a_record():
    first = finish(synthetic_training("mcdann"))
    other = finish(synthetic_training("mcdann", seed=1))
    again = finish(synthetic_training("mcdann"))
    assert substance(first.record) == substance(again.record)
    assert first.record.curves != other.record.curves


@pytest.mark.parametrize("name", ITERATIVE)
def test_target_windows_reach_the_model_only_if_it_adapts(name):
    plain, shifted = (finish(synthetic_training(name, target_shift=shift)) for shift in (0, 2))
    assert same_weights(plain, shifted) != (METHODS[name].adapts or name == "adabn")


def test_adabn_takes_statistics_from_the_training_part():
    training = finish(synthetic_training("adabn", target_shift=3))
    body = training.method.extractor.body
    expected = body[:2](training.data.target).mean((0, 2, 3))
    assert torch.allclose(body[2].running_mean, expected, atol=1e-4)


def test_dsran_updates_its_discriminator_and_the_rest_in_turn():
    training = synthetic_training("dsran")
    method, order = training.method, []
    for group, losses in method.updates(first_batch(training)):
        before = {name: value.clone() for name, value in method.named_parameters()}
        training.updater.apply(group, losses, lr=0.01)
        changed = {n for n, value in method.named_parameters() if not torch.equal(value, before[n])}
        discriminator = {name for name in before if name.startswith("discriminator.")}
        expected = discriminator if group == "discriminator" else before.keys() - discriminator
        assert changed == expected
        order.append((group, set(losses)))
    assert order == [
        ("discriminator", {"discrimination"}),
        ("main", {"classification", "difference", "similarity", "reconstruction"}),
    ]


@pytest.mark.parametrize("weight", ["difference", "similarity", "reconstruction", "discrimination"])
def test_a_zero_weight_switches_its_part_of_dsran_off(weight):
    record = finish(synthetic_training("dsran", {weight: 0})).record
    assert record.status == "finished" and f"loss/{weight}" not in record.curves


def test_the_discriminator_learns_while_the_ramp_is_zero():
    training = synthetic_training("dann")
    ((_, losses),) = training.method.updates(first_batch(training, progress=0))
    losses["adversarial"].backward()
    assert training.method.adversary.second.weight.grad.any()
    assert not any(each.grad.any() for each in training.method.extractor.parameters())


def test_shot_adapts_without_the_source_and_keeps_its_output_layer():
    training = synthetic_training("shot")
    training.run_epoch()
    before = training.method.classifier.second.weight.clone()
    for inputs in training.data.sources:
        inputs.fill_(torch.nan)
    training.updater.step(training.method.updates(first_batch(training, progress=0.6)), lr=0.01)
    assert torch.equal(training.method.classifier.second.weight, before)
    assert all(each.isfinite().all() for each in training.method.parameters())


def test_stacked_heads_are_independent():
    heads, features = Heads(3, 5, 2), torch.randn(3, 8, 5)
    changed = features.clone()
    changed[1] += torch.randn(8, 5)
    same = [torch.equal(a, b) for a, b in zip(heads(features)[1], heads(changed)[1], strict=True)]
    assert same == [True, False, True]


def step_on_meta(training, progress=0.5):
    batch = first_batch(training, progress)
    batch = Batch(batch.inputs.to("meta"), batch.labels.to("meta"), progress)
    method = training.method.to("meta")
    with OnlyMeta():
        for _, losses in method.updates(batch):
            sum(losses.values()).backward()
    return losses


@pytest.mark.parametrize("name", ITERATIVE)
@pytest.mark.parametrize("progress", [0.2, 0.8])
def test_no_step_leaves_the_device(name, progress):
    assert all(loss.is_meta for loss in step_on_meta(synthetic_training(name), progress).values())


@pytest.mark.parametrize("slip", [lambda x: float(x.sum()), lambda x: torch.ones(2)])
def test_the_meta_check_catches_a_slip(slip):
    training = synthetic_training("cnn")
    training.method.register_forward_pre_hook(lambda _, inputs: slip(inputs[0]) is None or None)
    with pytest.raises((AssertionError, RuntimeError), match=r"meta|CPU"):
        step_on_meta(training)
