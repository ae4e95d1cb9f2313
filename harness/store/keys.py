"""The hash of the code that decides a trial.

It covers the given classes, and every function, class and constant that they name, from module to
module, up to the installed libraries. Comments, docstrings, layout, file names and whatever else
stands in those files do not count.

A user's code is also read as it stands in memory, since a script or a notebook may have set a
value, or defined a function, in ways that no file shows.
"""

import hashlib
import re
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from types import CodeType, FunctionType, ModuleType
from typing import Any

from harness.settings import fingerprint
from harness.sources import Source, source_of
from harness.store.definitions import DESCRIPTIONS, Module, Name, Statement, parse_module

# They name things and word errors, and decide no number.
IGNORED = ("harness", "harness.errors", "harness.registry", "harness.sources", __name__)


def code_key(*roots: Any) -> str:
    """For classes and functions."""
    return fingerprint(_LiveWalk(roots).facts)


def names_in_files(*roots: Any) -> list[Name]:
    """Where their code enters files. A worker takes that from its own, and is sent the rest."""
    return _LiveWalk(roots).entries


def source_key(names: Iterable[Name]) -> str:
    """Of what the files say alone, which another process can check."""
    return fingerprint(_Walk(names).facts)


def plugin_key(*roots: Any) -> str | None:
    """The same for their code outside the harness, which stays as it is from release to release."""
    names = [_name_of(root) for root in roots if _is_users(root.__module__)]
    return fingerprint(_Walk(names, beyond_harness=True).facts) if names else None


def _name_of(definition: Any) -> Name:
    return Name(definition.__module__, (definition.__qualname__.partition(".")[0],))


def _is_users(module: str) -> bool:
    return not module.startswith("harness.") and source_of(module) is not None


class _Walk:
    """Lists what is reached in a fixed order, so that equal code gives an equal list."""

    def __init__(self, names: Iterable[Name] = (), beyond_harness: bool = False) -> None:
        self.beyond_harness = beyond_harness
        self.facts: list[object] = []
        self.seen: dict[object, int] = {}
        for name in names:
            self.follow(name)

    def follow(self, name: Name) -> None:
        source = source_of(name.module)
        if self.beyond_harness and name.module.partition(".")[0] == "harness":
            source = None
        elif name.path and (source is None or source.package == name.module):
            inner = Name(f"{name.module}.{name.path[0]}", name.path[1:])
            if source_of(inner.module):
                self.follow(inner)
                # The package may bind that name to something else, too.
                if source is None or name.path[0] not in parse_module(source).imports:
                    return
        if source is None:
            self.facts.append([*name.module.split("."), *name.path])
        elif name.module not in IGNORED and self._is_new(name):
            self._enter(name, source)

    def _enter(self, name: Name, source: Source) -> None:
        module = parse_module(source)
        if self._is_new(name.module):
            for statement in module.loose:
                self._add(statement, name.module, module)
        if name.path:
            self._look_up(name.path, name.module, module)
            return
        # A module that is passed around as a value may be used in any way.
        for each in [*module.bindings, *module.imports]:
            self._look_up((each,), name.module, module)
        for other in module.starred:
            self.follow(Name(other, ()))

    def _look_up(self, path: tuple[str, ...], name: str, module: Module) -> None:
        for statement in module.bindings.get(path[0], []):
            self._add(statement, name, module)
        if origin := module.imports.get(path[0]):
            self.follow(Name(origin.module, origin.path + path[1:]))
        elif path[0] not in module.bindings:
            for other in module.starred:
                self.follow(Name(other, path))

    def _add(self, statement: Statement, name: str, module: Module) -> None:
        if self._is_new(statement):
            reading = statement.reading
            self.facts.append(reading.digest)
            for path in reading.reads:
                if origin := reading.imports.get(path[0]):
                    self.follow(Name(origin.module, origin.path + path[1:]))
                self._look_up(path, name, module)

    def _is_new(self, thing: object) -> bool:
        if thing in self.seen:
            self.facts.append(self.seen[thing])
            return False
        self.seen[thing] = len(self.seen)
        return True


class _LiveWalk(_Walk):
    """Adds what a user's names hold at this moment."""

    def __init__(self, roots: Iterable[Any]) -> None:
        super().__init__()
        self.entries: list[Name] = []
        self._held: list[object] = []  # Keeps each id its object's.
        for root in roots:
            self._describe(root)

    def _look_up(self, path: tuple[str, ...], name: str, module: Module) -> None:
        super()._look_up(path, name, module)
        values = getattr(sys.modules.get(name), "__dict__", {})
        is_known = path[0] in module.bindings or path[0] in module.imports
        if is_known and path[0] in values and _is_users(name):
            self._describe(values[path[0]])

    def _describe(self, value: Any, attributes: tuple[str, ...] = ()) -> None:
        if isinstance(value, ModuleType):
            # Only code with no file needs this: `attributes` are all the names that it uses.
            inside = vars(value) if attributes and _may_be_followed(value) else {}
            self.facts.append([name for name in attributes if name in inside])
            for name in attributes:
                if name in inside and self._is_new((value.__name__, name, attributes)):
                    self._describe(inside[name], attributes)
        elif isinstance(value, type | FunctionType):
            self._definition(value)
        elif isinstance(value, staticmethod | classmethod) or hasattr(value, "cache_clear"):
            self._describe(value.__wrapped__)
        elif isinstance(value, property | cached_property):
            self._describe(value.fget if isinstance(value, property) else value.func)
        elif isinstance(value, partial):
            self._describe([value.func, value.args, value.keywords])
        elif isinstance(value, Mapping | list | tuple):
            self.facts.append(len(value))
            if not value or isinstance(value, tuple) or self._is_first_sight(value):
                for each in value.items() if isinstance(value, Mapping) else value:
                    self._describe(each)
        elif isinstance(value, set | frozenset):
            self.facts.append(sorted(map(repr, value)))
        elif hasattr(value, "tobytes"):  # The repr of an array or a tensor leaves most of it out.
            self.facts.append(hashlib.sha256(value.tobytes()).hexdigest())
        elif hasattr(value, "tolist"):
            self.facts.append(repr(value.tolist()))
        elif _may_be_followed(type(value)):
            self._describe([type(value), getattr(value, "__dict__", {})])
        else:
            self.facts.append(re.sub(r" at 0x\w+", "", repr(value)))

    def _is_first_sight(self, value: object) -> bool:
        self._held.append(value)
        return self._is_new(id(value))

    def _definition(self, value: Any) -> None:
        name = _name_of(value)
        if not _may_be_followed(value):
            self.facts.append(value.__qualname__)
        elif self._is_first_sight(value):
            is_filed = source_of(name.module) is not None
            if is_filed:
                self.entries.append(name)
                self.follow(name)
            if name.module.partition(".")[0] != "harness":
                self._state(value, needs_code=not is_filed or _is_superseded(value))

    def _state(self, value: Any, needs_code: bool) -> None:
        if isinstance(value, type):
            self._describe(value.__bases__)
            for name, member in vars(value).items():
                is_ours = name in DESCRIPTIONS or name.startswith(("model_", "_abc"))
                if isinstance(member, FunctionType) or not (is_ours or name.startswith("__")):
                    self._describe((name, member))
            return
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        self._describe((value.__defaults__, value.__kwdefaults__, *cells))
        if needs_code:
            names = tuple(dict.fromkeys(self._bytecode(value.__code__, value.__doc__)))
            for name in names:
                if name in value.__globals__:
                    self._describe(value.__globals__[name], names)
                elif source_of(name):  # It imports this module itself.
                    self.follow(Name(name, ()))

    def _bytecode(self, code: CodeType, docstring: str | None = None) -> list[str]:
        """Notes it down, and returns the names that it uses."""
        names = list(code.co_names)
        self.facts.append([code.co_code.hex(), names.copy()])
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                names += self._bytecode(constant)
            else:
                self._describe(None if constant is docstring else constant)
        return names


def _may_be_followed(value: Any) -> bool:
    """Whether a module, class or function is the harness's or the user's, and not a library's."""
    name = value.__name__ if isinstance(value, ModuleType) else value.__module__ or "builtins"
    if name == "__main__" or name not in sys.modules or source_of(name):
        return True
    # A package with no __init__.py, or a notebook's own module.
    has_file = getattr(sys.modules[name], "__file__", None)
    return not has_file and name.partition(".")[0] not in {*sys.stdlib_module_names, "torch"}


def _is_superseded(value: Any) -> bool:
    """Its module was reloaded, and what imported it from there still holds the old one."""
    current: Any = sys.modules.get(value.__module__)
    for part in value.__qualname__.split("."):
        current = getattr(current, "__dict__", {}).get(part)
    return isinstance(current, FunctionType) and current is not value
