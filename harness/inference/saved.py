"""A saved model: versioned JSON with the whole preprocessing, and weights as safetensors."""

import hashlib
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from harness.data.dataset import Orders
from harness.disk import refuse_newer_format, write_atomically
from harness.errors import InputError

MODEL_FORMAT = 2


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


class SavedModel(NamedTuple):
    card: ModelCard
    weights: bytes

    def write(self, folder: Path) -> None:
        digest = hashlib.sha256(self.weights).hexdigest()
        card = self.card.model_copy(update={"weights_sha256": digest})
        write_atomically(folder / "weights.safetensors", self.weights)
        write_atomically(folder / "model.json", card.model_dump_json(indent=2))

    @classmethod
    def read(cls, folder: Path) -> Self:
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
        except ValueError as error:
            raise InputError(f"{folder}: cannot load this model: {error}") from None
        return cls(card, weights)
