"""The source of the code that is running, which may differ from what its files hold by now."""

import importlib.util
import os
import sys
import sysconfig
from contextlib import suppress
from functools import cache
from importlib.abc import SourceLoader
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import NamedTuple


class Source(NamedTuple):
    text: bytes
    origin: str  # Its file.
    package: str  # Where its relative imports start.


class Bundle(SourceLoader):
    """Imports modules from sources in memory, so that a worker needs none of their files."""

    def __init__(self) -> None:
        self.modules: dict[str, Source] = {}

    def install(self, modules: dict[str, Source]) -> None:
        """Replace the modules that it serves. Each is imported afresh when next asked for."""
        for name in [*self.modules, *modules]:
            sys.modules.pop(name, None)
        self.modules = modules
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        source = self.modules[name]
        spec = ModuleSpec(name, self, origin=source.origin, is_package=source.package == name)
        spec.has_location = True
        return spec

    def get_filename(self, name: str) -> str:
        return self.modules[name].origin

    def get_data(self, path: str) -> bytes:
        return next(each.text for each in self.modules.values() if each.origin == path)


plugins = Bundle()
# By module. A reloaded module has a new spec, and is read again.
_remembered: dict[str, tuple[object, Source]] = {}
_packages = {"harness"}
_scanned: set[str] = set()


def remember(module: str) -> None:
    """Read the files of all that `module` may run, before anyone can edit them."""
    _packages.add(module.partition(".")[0])
    names = sys.modules.keys() - _scanned
    _scanned.update(names)
    for name in [*names, *_remembered, module]:
        loaded = sys.modules.get(name)
        if type(loaded) is ModuleType and _is_followed(name, vars(loaded).get("__file__")):
            source_of(name)


def source_of(name: str) -> Source | None:
    """None for an installed library, and for a script or a notebook, which may be run again."""
    if name == "__main__":
        return None
    if name in plugins.modules:
        return plugins.modules[name]
    if (module := sys.modules.get(name)) is None:
        return _not_yet_imported(name)
    facts = vars(module)
    if (spec := facts.get("__spec__")) is None:
        return None
    if name not in _remembered or _remembered[name][0] is not spec:
        if not (source := _read(name, facts.get("__file__"), facts.get("__package__"))):
            return None
        _remembered[name] = spec, source
    return _remembered[name][1]


def _not_yet_imported(name: str) -> Source | None:
    parent = name.rpartition(".")[0]
    # Finding a module imports its parents, so a library's is never looked for.
    if parent and source_of(parent) is None and not _is_bare_folder(parent):
        return None
    with suppress(AttributeError, ImportError, ValueError):
        if spec := importlib.util.find_spec(name):
            return _read(name, spec.origin, spec.parent)
    return None


def _is_bare_folder(name: str) -> bool:
    """A package with no __init__.py."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    return spec is not None and spec.origin is None and bool(spec.submodule_search_locations)


def _read(name: str, file: str | None, package: str | None) -> Source | None:
    with suppress(OSError):
        if file and _is_followed(name, file):
            return Source(Path(file).read_bytes(), file, package or "")
    return None


def _is_followed(name: str, file: object) -> bool:
    if not (isinstance(file, str) and file.endswith(".py")):
        return False
    if name.partition(".")[0] in _packages:
        return True
    depth = name.count(".") + file.endswith("__init__.py")
    return not _holds_libraries(file.rsplit(os.sep, depth + 1)[0])


@cache
def _holds_libraries(folder: str) -> bool:
    """Whether modules there are Python's own or installed, and so not the user's to edit."""
    if folder.startswith(sysconfig.get_path("stdlib")) or "-packages" in folder:
        return True
    return any(Path(folder).glob("*.dist-info"))
