"""`harness.predict`: a verdict for each of the user's files from a saved model, without Ray."""

import math
from collections.abc import Iterable
from pathlib import Path

from harness.data.dataset import Orders
from harness.data.readers.signal_files import open_signal
from harness.diagnosis.verdict import Verdict
from harness.errors import InputError
from harness.inference.model import Model


def predict(
    model: Model | str | Path,
    files: Iterable[str | Path] | str | Path,
    *,
    sample_rate: float | None = None,
    rpm: float | None = None,
    channel: str | None = None,
    inner_order: float | None = None,
    outer_order: float | None = None,
    ball_order: float | None = None,
) -> list[Verdict]:
    """A verdict for each file, in order, from the saved model in the folder `model`.

    A file holds one signal, or `channel` names one of several. `sample_rate` is in hertz, and is
    needed unless the file states it. With no order given, the bearing is the model's target's.
    """
    orders = Orders(inner_order, outer_order, ball_order)
    for name, value, least in [
        ("sample rate", sample_rate, 100),
        ("rpm", rpm, 1),
        *(("order", each, 0.01) for each in orders),
    ]:
        if value is not None and not (math.isfinite(value) and value >= least):
            raise InputError(f"the {name} must be at least {least}, not {value:g}")
    model = model if isinstance(model, Model) else Model.load(model)
    orders = orders if any(orders) else model.card.orders

    def diagnose(path: str | Path) -> Verdict:
        try:
            file = open_signal(Path(path), channel)
            return model.diagnose(str(path), file.blocks(), file.rate(sample_rate), rpm, orders)
        except MemoryError:
            raise
        except Exception as cause:  # Parsers fail on damaged files in more ways than they document.
            raise InputError(f"{path}: {cause or type(cause).__name__}") from cause

    paths = [files] if isinstance(files, str | Path) else files
    return [diagnose(path) for path in paths]
