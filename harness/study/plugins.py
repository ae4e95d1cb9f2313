"""A user's Python files, with the files beside them that they import."""

import ast
import importlib
import sys
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from importlib.util import resolve_name
from pathlib import Path
from typing import NamedTuple

from harness import registry, sources
from harness.errors import InputError
from harness.sources import Source

# Plug-ins are modules of this package, so that their names hide no other module.
PACKAGE = "harness_plugins"


class Plugins(NamedTuple):
    modules: dict[str, Source]  # By the name that they are imported under.
    files: dict[str, bytes]  # The same, by their path from a plug-in's folder.
    entries: list[str]  # The plug-ins' own modules.


def load_plugins(paths: Iterable[str | Path]) -> Plugins:
    """Run the files, whose decorators register what they define."""
    found = Plugins({}, {}, [])
    for path in (Path(each).resolve() for each in paths):
        if path.suffix != ".py":
            raise InputError(f"{path}: a plug-in is a Python file, ending in .py")
        found.modules[PACKAGE] = Source(b"", f"<{PACKAGE}>", PACKAGE)
        found.entries.append(f"{PACKAGE}.{path.stem.replace('.', '_')}")
        try:
            _gather(found, found.entries[-1], path, path.parent)
        except (OSError, SyntaxError, ValueError) as error:
            raise InputError(f"plug-in {path}: {type(error).__name__}: {error}") from error
    if found.entries:
        run_plugins(found)
    return found


def run_plugins(plugins: Plugins) -> None:
    registry.discover_all()
    registry.forget(sources.plugins.modules)
    sources.plugins.install(plugins.modules)
    for name in plugins.entries:
        try:
            importlib.import_module(name)
        except Exception as error:
            where = plugins.modules[name].origin
            raise InputError(f"plug-in {where}: {type(error).__name__}: {error}") from error


def _gather(found: Plugins, name: str, path: Path, folder: Path) -> None:
    """Add a module, and all that it imports from `folder`."""
    is_package = path.name == "__init__.py"
    text = path.read_bytes() if path.exists() or not is_package else b""
    relative = path.relative_to(folder).as_posix()
    if found.files.setdefault(relative, text) != text:
        raise ValueError(f"another plug-in has a different {relative} beside it; rename one")
    if name in found.modules:
        return
    package = name if is_package else name.rpartition(".")[0]
    found.modules[name] = Source(text, str(path), package)
    for imported in _imports(ast.parse(text, str(path)), package):
        parts = imported.split(".")
        for depth in range(1, len(parts) + 1):
            if parts[:depth] != [PACKAGE]:
                file = _local_file(parts[:depth], folder)
                # A plug-in may have the name of the library that it wraps.
                if file is None or (file == path and name.startswith(PACKAGE)):
                    break
                _gather(found, ".".join(parts[:depth]), file, folder)


def _imports(tree: ast.AST, package: str) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (package or not node.level):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def _local_file(parts: list[str], folder: Path) -> Path | None:
    """The module's file in `folder`, unless the name is already another module's."""
    name, base = ".".join(parts), folder.joinpath(*parts[parts[0] == PACKAGE :])
    if parts[0] == "harness" or parts[0] in sys.stdlib_module_names:
        return None
    files = [path for path in (base / "__init__.py", base.with_suffix(".py")) if path.is_file()]
    if name not in sources.plugins.modules and (module := sys.modules.get(name)):
        # The user's own script may have imported it first.
        home = getattr(module, "__file__", None) or next(iter(getattr(module, "__path__", "")), "")
        if not home or Path(home).resolve() not in (*files, base):
            return None
    if files:
        return files[0]
    # A folder with no __init__.py is a package too, unless a library has its name.
    is_taken = len(parts) == 1 and getattr(PathFinder.find_spec(name), "origin", None)
    return base / "__init__.py" if base.is_dir() and not is_taken else None
