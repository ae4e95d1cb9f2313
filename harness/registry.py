"""Methods, datasets, inputs and networks by name. Built-in ones and plug-ins register alike."""

import importlib
import importlib.metadata
import importlib.util
import inspect
import pkgutil
import sys
import uuid
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any, Literal, TypeVar

from harness.errors import InputError, MissingSetting, SettingError, unknown
from harness.settings import fingerprint, parse

Kind = Literal["method", "dataset", "input", "network"]
Class = TypeVar("Class", bound=type)

_classes: dict[Kind, dict[str, Any]] = {"method": {}, "dataset": {}, "input": {}, "network": {}}
_versions: dict[type, list[Any]] = {}
plugin_modules: dict[Path, ModuleType] = {}


def register(kind: Kind, name: str) -> Callable[[Class], Class]:
    """Class decorator that makes a method, dataset, input or network usable in studies."""

    def add(cls: Class) -> Class:
        holder = _classes[kind].get(name.lower())
        if holder is not None and holder.__module__ != cls.__module__:
            raise InputError(f"the {kind} name '{name}' is taken by {holder.__module__}")
        cls.name = name.lower()  # type: ignore[attr-defined]
        _classes[kind][name.lower()] = cls
        inherited = [_versions[base] for base in cls.__mro__[1:] if base in _versions]
        _versions[cls] = [vars(cls).get("version") or _source_hash(cls), *inherited]
        return cls

    return add


def _source_hash(cls: type) -> str:
    """Code that declares no version is known by its file, so an edit never meets old trials."""
    try:
        return fingerprint(Path(inspect.getfile(cls)).read_bytes().hex())
    except (OSError, TypeError):  # Defined in a notebook: nothing stored is known to match it.
        return uuid.uuid4().hex


def identity(cls: Any) -> list[Any]:
    """What stands for a registered class in the hash of a trial."""
    return [cls.name, _versions[cls]]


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


def load_plugin(path: Path) -> None:
    """Run a user's Python file, whose decorators register what it defines."""
    for kind in _classes:
        _discover(kind)
    name = f"harness_plugin_{path.stem}"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None:
        raise InputError(f"{path}: a plug-in is a Python file, ending in .py")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        # Compiled here, since cached bytecode can miss an edit made within the same second.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        raise InputError(f"plug-in {path}: {type(error).__name__}: {error}") from error
    plugin_modules[path] = module
