"""Where recordings and finished trials are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

Where = str | Path | None


def data_folder(given: Where) -> Path:
    chosen = given or os.environ.get("HARNESS_DATA") or user_cache_path("harness") / "recordings"
    return Path(chosen).expanduser().absolute()


def store_folder(given: Where) -> Path:
    chosen = given or os.environ.get("HARNESS_STORE") or user_data_path("harness") / "store"
    return Path(chosen).expanduser().absolute()
