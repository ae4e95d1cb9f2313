"""Errors that are the user's to fix. They are shown as one message, without a traceback."""

import difflib
from collections.abc import Iterable


class InputError(Exception):
    """Bad input or an unusable environment; the command exits with status 2."""


class SettingError(InputError):
    """A fault in one setting. `key` is its dotted path, by which its file is found."""

    def __init__(self, key: str, cause: str, stray_key: str = "") -> None:
        super().__init__(key, cause, stray_key)
        self.key, self.cause = key, cause
        self.top_key = (key or stray_key).partition(".")[0]

    def __str__(self) -> str:
        return f"{self.key}: {self.cause}" if self.key else self.cause


class MissingSetting(SettingError):
    """A key that is required was left out."""


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Say that `name` is no known `what`, with the nearest valid name and the others."""
    by_folded = {option.casefold(): option for option in valid}
    nearest = difflib.get_close_matches(str(name).casefold(), by_folded, n=1, cutoff=0.5)
    hint = f"; did you mean '{by_folded[nearest[0]]}'?" if nearest else "."
    return f"unknown {what} '{name}'{hint} Valid: {listing(by_folded.values(), 40) or 'none'}"


def listing(names: Iterable[str], most: int = 6) -> str:
    items = list(names)
    more = f" and {len(items) - most} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more
