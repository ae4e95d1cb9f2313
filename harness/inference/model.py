"""A saved model: versioned JSON with the whole preprocessing, and weights as safetensors."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import safetensors.torch
import torch
from pydantic import BaseModel
from torch import Tensor

from harness import registry
from harness.data.dataset import Orders, Signal
from harness.data.signals import is_vibration, window_starts
from harness.disk import refuse_newer_format, write_atomically
from harness.errors import InputError
from harness.inputs.base import Input, Machine
from harness.settings import parse, seed_from
from harness.training.evaluation import predict
from harness.training.method import Method, Setup
from harness.training.novelty import Regions
from harness.training.tensors import pack, under

MODEL_FORMAT = 2
UNKNOWN = "unknown"
# A long recording is diagnosed a segment at a time, so that memory does not grow with it.
SEGMENT_POINTS = 2**22
# Past this many windows in a segment they overlap less; no point is ever skipped for it.
SEGMENT_WINDOWS = 256
# A window is silent if under this share of its points differ from the one before.
LIVE_SHARE = 0.05


class Member(BaseModel):
    """One trial of those that a model pools."""

    classes: tuple[str, ...]
    sources: int
    absent: tuple[tuple[int, int], ...] = ()  # As in `Setup`.
    seed: int
    trial: str


class ModelCard(BaseModel):
    format: Literal[1, 2] = 2  # The second only adds fields.
    label: str
    task: str
    method: str
    params: dict[str, Any]
    network: dict[str, Any]
    input: dict[str, Any]
    rate: float | None  # None if the input takes each recording at its own.
    lowest_rate: float  # Of the recordings that it was trained on.
    shape: tuple[int, int]
    orders: Orders  # The target's, where all its recordings have the same.
    rule: str
    notes: list[str]
    members: list[Member]
    weights_sha256: str = ""


class Verdict(NamedTuple):
    prediction: str
    confidence: float  # The share of windows that agree with it.
    shares: dict[str, float]  # Of windows, for each class and for "unknown".
    windows: int


class Model:
    def __init__(self, card: ModelCard, tensors: dict[str, Tensor]) -> None:
        self.card, self.tensors = card, tensors
        self.input: Input = registry.create("input", card.input, "input")
        self.classes = list(dict.fromkeys(name for each in card.members for name in each.classes))
        method = registry.lookup("method", card.method)
        params, network = (
            parse(method.Params, card.params),
            registry.create("network", card.network, "network"),
        )
        self.members: list[tuple[Method, Regions]] = []
        for index, member in enumerate(card.members):
            own = under(str(index), tensors)
            regions = Regions(own.pop("regions/centres"), own.pop("regions/radius"))
            setup = Setup(network, card.shape, member.classes, member.sources, absent=member.absent)
            built = method(params, setup)
            built.load_state_dict(own)
            self.members.append((built, regions))

    def save(self, folder: Path) -> None:
        weights = pack(self.tensors)
        self.card.weights_sha256 = hashlib.sha256(weights).hexdigest()
        write_atomically(folder / "weights.safetensors", weights)
        write_atomically(folder / "model.json", self.card.model_dump_json(indent=2))

    @classmethod
    def load(cls, path: str | Path) -> "Model":
        """From a model's folder, or from either of its files."""
        folder = Path(path).parent if Path(path).is_file() else Path(path)
        if not (folder / "model.json").is_file():
            found = ", ".join(str(each.parent) for each in folder.glob("models/*/model.json"))
            raise InputError(
                f"{folder} is not a saved model" + (f"; it holds: {found}" if found else "")
            )
        document = (folder / "model.json").read_bytes()
        refuse_newer_format(folder / "model.json", document, MODEL_FORMAT)
        try:
            card = ModelCard.model_validate_json(document)
            weights = (folder / "weights.safetensors").read_bytes()
            if hashlib.sha256(weights).hexdigest() != card.weights_sha256:
                raise ValueError("weights.safetensors is damaged, or is another model's")
            return cls(card, safetensors.torch.load(weights))
        except (InputError, KeyError, RuntimeError, TypeError, ValueError) as error:
            raise InputError(f"{folder}: cannot load this model: {error}") from None

    def diagnose(
        self, blocks: Iterable[Signal], rate: float, rpm: float | None, orders: Orders
    ) -> Verdict:
        """The class that most windows get, over all members. Raises ValueError for a bad signal."""
        machine = Machine(self.card.rate or rate, rpm, orders)
        if rate < 0.9 * min(machine.rate, self.card.lowest_rate):
            raise ValueError(f"at {rate:g} Hz it lacks frequencies that the model was trained on")
        window_seconds = self.input.span(machine)[0] / machine.rate
        votes: Counter[str] = Counter()
        points = 0
        for segment in segments(blocks, max(SEGMENT_POINTS, int(4 * window_seconds * rate))):
            if not (is_finite := np.isfinite(segment)).all():
                raise ValueError(f"point {points + is_finite.argmin() + 1} is NaN or infinite")
            points += len(segment)
            self._judge(segment, rate, machine, votes)
        if not votes.total():
            raise ValueError(
                f"its {points / rate:.3g} s are shorter than a window of {window_seconds:.3g} s"
            )
        shares = {name: votes[name] / votes.total() for name in [*self.classes, UNKNOWN]}
        prediction = max(reversed(shares), key=shares.__getitem__)
        return Verdict(prediction, shares[prediction], shares, votes.total() // len(self.members))

    def _judge(self, segment: Signal, rate: float, machine: Machine, votes: Counter[str]) -> None:
        window, stride = self.input.span(machine)
        signal = self.input.prepare(segment, rate, machine)
        wider = min(len(signal) // SEGMENT_WINDOWS, window // 2)
        starts = window_starts(len(signal), window, max(stride, wider), None)
        # Silence has no vibration to judge, whatever a network would make of it.
        changes = np.flatnonzero(segment[1:] != segment[:-1])
        first, last = changes.searchsorted(
            (np.stack([starts, starts + window]) * rate / machine.rate).astype(int)
        )
        is_live = last - first > LIVE_SHARE * window * rate / machine.rate
        is_live &= is_vibration(segment)
        votes[UNKNOWN] += int((~is_live).sum()) * len(self.members)
        # With the noise, if any: it was trained on noisy windows, and knows no others.
        seed = seed_from(self.input.noise_seed)
        for inputs in self.input.blocks(signal, starts[is_live], machine, seed):
            self._vote(torch.from_numpy(np.ascontiguousarray(inputs)), votes)

    def _vote(self, inputs: Tensor, votes: Counter[str]) -> None:
        for method, regions in self.members:
            prediction, names = predict(method, inputs), [*method.setup.class_names, UNKNOWN]
            is_unknown = regions.outside(prediction.features) | method.unfamiliar(inputs)
            picks = prediction.classes.masked_fill(is_unknown, len(names) - 1)
            votes.update(names[pick] for pick in picks.tolist())


def segments(blocks: Iterable[Signal], size: int) -> Iterator[Signal]:
    """Stretches of `size` points. The last takes the remainder too, so that none is too short."""
    held: list[Signal] = []
    for block in blocks:
        held.append(block)
        while sum(map(len, held)) >= 1.5 * size:
            joined = held[0] if len(held) == 1 else np.concatenate(held)
            held = [joined[size:]]
            yield joined[:size]
    if sum(map(len, held)):
        yield np.concatenate(held)
