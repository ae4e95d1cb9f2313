"""The base of all typed settings, and how they are checked and hashed."""

import hashlib
import json
from collections.abc import Iterable
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from harness.errors import MissingSetting, SettingError, unknown

Weight = Annotated[float, Field(ge=0)]


def _as_spelled(value: Any, annotation: Any) -> Any:
    """One of a fixed set of words, in whatever letter case it was written."""
    if get_origin(annotation) is not Literal:
        return value
    return next((w for w in get_args(annotation) if str(w).lower() == str(value).lower()), value)


class _StrayKey(ValueError):
    def __init__(self, key: object, valid: Iterable[str]) -> None:
        super().__init__(unknown("key", key, valid))
        self.key = str(key)


class Settings(BaseModel):
    """Typed, frozen keys of a study. An unknown key is an error that names the nearest one."""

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
                raise _StrayKey(key, fields)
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
        if error["type"] == "missing":
            raise MissingSetting(where, "this key is required") from None
        if error["type"] != "value_error":
            cause = f"{error['msg'][0].lower()}{error['msg'][1:]}, not {str(error['input'])[:60]!r}"
            raise SettingError(where, cause) from None
        raised = error["ctx"]["error"]
        stray = raised.key if isinstance(raised, _StrayKey) else ""
        raise SettingError(where, str(raised), stray) from None


def fingerprint(*facts: Any) -> str:
    text = json.dumps(facts, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def seed_from(*facts: Any) -> int:
    return int(fingerprint(*facts)[:15], 16)
