"""The base of all typed settings, and how they are checked and hashed."""

import hashlib
import json
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from harness.errors import InputError, unknown

Weight = Annotated[float, Field(ge=0)]


def _as_spelled(value: Any, annotation: Any) -> Any:
    """One of a fixed set of words, in whatever letter case it was written."""
    if get_origin(annotation) is not Literal:
        return value
    return next((w for w in get_args(annotation) if str(w).lower() == str(value).lower()), value)


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        coerce_numbers_to_str=True,
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
        validate_default=True,  # Or a default of 1 and a written 1.0 would hash apart.
    )

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = cls.model_fields
        for key in given:
            if key not in fields:
                raise ValueError(unknown("key", key, fields))
        return {key: _as_spelled(value, fields[key].annotation) for key, value in given.items()}

    def plain(self) -> dict[str, Any]:
        """The settings as JSON values, without those that are switched off."""
        return self.model_dump(mode="json", exclude_none=True)


AnySettings = TypeVar("AnySettings", bound=Settings)


def parse(model: type[AnySettings], given: Any, key: str = "") -> AnySettings:
    """Check `given` against `model`; an error names the dotted key below `key`."""
    try:
        return model.model_validate(given)
    except ValidationError as failure:
        error = failure.errors()[0]
        where = ".".join(str(part) for part in (key, *error["loc"]) if part != "")
        cause = error["msg"].removeprefix("Value error, ")
        if error["type"] == "missing":
            cause = "this key is required"
        elif error["type"] != "value_error":
            cause = f"{cause[0].lower()}{cause[1:]}, not {str(error['input'])[:60]!r}"
        raise InputError(f"{where}: {cause}" if where else cause) from None


def fingerprint(*facts: Any) -> str:
    text = json.dumps(facts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def seed_from(*facts: Any) -> int:
    return int(fingerprint(*facts)[:15], 16)
