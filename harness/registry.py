"""Methods, datasets, inputs and networks by name. Built-in ones and plug-ins register alike."""

import importlib
import importlib.metadata
import importlib.util
import pkgutil
import sys
from collections.abc import Callable, Container
from functools import cache
from typing import Any, Literal, TypeVar

from harness import sources
from harness.errors import InputError, MissingSetting, SettingError, unknown
from harness.settings import parse

Kind = Literal["method", "dataset", "input", "network"]
Class = TypeVar("Class", bound=type)

_classes: dict[Kind, dict[str, Any]] = {"method": {}, "dataset": {}, "input": {}, "network": {}}
_files: dict[type, object] = {}


def register(kind: Kind, name: str) -> Callable[[Class], Class]:
    """Class decorator that makes a method, dataset, input or network usable in studies."""

    def add(cls: Class) -> Class:
        holder = _classes[kind].get(name.lower())
        _files[cls] = getattr(sys.modules.get(cls.__module__), "__file__", None)
        # The same module may be run again, or its file imported under a second name.
        if holder and holder.__module__ != cls.__module__ and _files[holder] != _files[cls]:
            raise InputError(f"the {kind} name '{name}' is taken by {holder.__module__}")
        cls.name = name.lower()  # type: ignore[attr-defined]
        _classes[kind][name.lower()] = cls
        sources.remember(cls.__module__)
        return cls

    return add


@cache
def _discover(kind: Kind) -> None:
    package = importlib.import_module(f"harness.{kind}s")
    for module in pkgutil.iter_modules(package.__path__):
        importlib.import_module(f"{package.__name__}.{module.name}")


@cache
def _load_entry_points() -> None:
    for entry_point in importlib.metadata.entry_points(group="harness.plugins"):
        entry_point.load()


def available(kind: Kind) -> dict[str, Any]:
    _discover(kind)
    _load_entry_points()
    return dict(sorted(_classes[kind].items()))


def lookup(kind: Kind, name: object, key: str = "") -> Any:
    classes = available(kind)
    try:
        return classes[str(name).strip().lower()]
    except KeyError:
        raise SettingError(key, unknown(kind, name, classes)) from None


def name_key(kind: Kind) -> str:
    return "kind" if kind == "input" else "name"


def create(kind: Kind, given: dict[str, Any], key: str) -> Any:
    """The dataset, input or network that a study's mapping under `key` describes."""
    settings = dict(given)
    if name_key(kind) not in settings:
        valid = ", ".join(available(kind))
        raise MissingSetting(f"{key}.{name_key(kind)}", f"this key is required. Valid: {valid}")
    return parse(lookup(kind, settings.pop(name_key(kind)), key), settings, key)


def describe(kind: Kind, component: Any) -> dict[str, Any]:
    """The mapping that `create` turns back into `component`."""
    return {name_key(kind): component.name, **component.model_dump(mode="json")}


def discover_all() -> None:
    for kind in _classes:
        _discover(kind)


def forget(modules: Container[str]) -> None:
    """Drop what these modules registered, before they are replaced."""
    for classes in _classes.values():
        for name in [name for name, cls in classes.items() if cls.__module__ in modules]:
            del classes[name]
