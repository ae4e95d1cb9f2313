"""The hash of the code that decides a trial.

It covers the given classes, and every function, class and constant that they name, from module to
module, up to the installed libraries. Comments, docstrings, layout, file names and whatever else
stands in those files do not count.
"""

import ast
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import resolve_name
from typing import Any, NamedTuple

from harness.settings import fingerprint
from harness.sources import Source, source_of

# They name things and word errors, and decide no number.
IGNORED = ("harness", "harness.errors", "harness.registry", "harness.sources", __name__)
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
WHOLE = "*"


class Name(NamedTuple):
    module: str
    path: tuple[str, ...]  # A name in the module, and the attributes read from it.


def code_key(*roots: Any) -> str:
    """For classes and functions. Code with no source, as in a notebook, matches nothing stored."""
    return _key(roots, beyond_harness=False)


def plugin_key(*roots: Any) -> str | None:
    """The same for their code outside the harness alone, if they have any and it has a source."""
    own = [root for root in roots if not root.__module__.startswith("harness.")]
    return _key(own, beyond_harness=True) if own and all(map(has_source, own)) else None


def has_source(root: Any) -> bool:
    return source_of(root.__module__) is not None


@cache
def _stand_in(root: Any) -> str:
    return uuid.uuid4().hex


def _key(roots: Any, beyond_harness: bool) -> str:
    walk = _Walk(beyond_harness)
    for root in roots:
        if has_source(root):
            walk.follow(Name(root.__module__, (root.__qualname__.partition(".")[0],)))
        else:
            walk.facts.append(_stand_in(root))
    return fingerprint(walk.facts)


@dataclass(eq=False)
class _Statement:
    """One at the top of a module."""

    node: ast.stmt
    package: str

    @cached_property
    def text(self) -> str:
        return ast.unparse(self._bare)

    @cached_property
    def reads(self) -> list[tuple[str, ...]]:
        return list(dict.fromkeys(_dotted_names(self._bare)))

    @cached_property
    def imports(self) -> dict[str, Name]:
        """Those inside it."""
        return {k: v for each in ast.walk(self.node) for k, v in _imported(each, self.package)}

    @cached_property
    def exports(self) -> list[tuple[str, ...]]:
        """What it imports for the rest of the module, as an import under `try` does."""
        return [] if isinstance(self.node, DEFINITIONS) else [(name,) for name in self.imports]

    @cached_property
    def _bare(self) -> ast.stmt:
        for node in ast.walk(self.node):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, DEFINITIONS):
                node.body = [each for each in node.body if not _is_prose(each)] or [ast.Pass()]
                if not isinstance(node, ast.ClassDef):
                    node.returns = None
        return self.node


@dataclass
class _Module:
    imports: dict[str, Name] = field(default_factory=dict)
    starred: list[str] = field(default_factory=list)
    bindings: dict[str, list[_Statement]] = field(default_factory=dict)
    loose: list[_Statement] = field(
        default_factory=list
    )  # They run at import, and may do anything.


@cache
def _parse(source: Source) -> _Module:
    module = _Module()
    for node in ast.parse(source.text).body:
        statement = _Statement(node, source.package)
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name, origin in _imported(node, source.package):
                if name == WHOLE:
                    module.starred.append(origin.module)
                else:
                    module.imports[name] = origin
        elif not _is_prose(node):
            for name in _bound_names(node):
                module.bindings.setdefault(name, []).append(statement)
            if not _only_defines(node):
                module.loose.append(statement)
    return module


class _Walk:
    """Lists what is reached in a fixed order, so that equal code gives an equal list."""

    def __init__(self, beyond_harness: bool) -> None:
        self.beyond_harness = beyond_harness
        self.facts: list[object] = []
        self.seen: dict[object, int] = {}

    def follow(self, name: Name) -> None:
        source = source_of(name.module)
        if source is None or (self.beyond_harness and name.module.startswith("harness.")):
            self.facts.append([*name.module.split("."), *name.path])
        elif name.path and self._has_submodule(name, source):
            self.follow(Name(f"{name.module}.{name.path[0]}", name.path[1:]))
        elif name.module not in IGNORED and self._is_new(name):
            module = _parse(source)
            if self._is_new(name.module):
                for statement in module.loose:
                    self._add(statement, name.module)
            # A module that is passed around as a value may be used in any way.
            for path in [name.path] if name.path else [(each,) for each in module.bindings]:
                self._look_up(path, name.module, module)

    def _has_submodule(self, name: Name, source: Source) -> bool:
        is_package = source.package == name.module
        return is_package and source_of(f"{name.module}.{name.path[0]}") is not None

    def _look_up(self, path: tuple[str, ...], name: str, module: _Module) -> None:
        for statement in module.bindings.get(path[0], []):
            self._add(statement, name)
        if origin := module.imports.get(path[0]):
            self.follow(Name(origin.module, origin.path + path[1:]))
        elif path[0] not in module.bindings:
            for other in module.starred:
                self.follow(Name(other, path))

    def _add(self, statement: _Statement, name: str) -> None:
        if not self._is_new(statement) or (source := source_of(name)) is None:
            return
        self.facts.append(statement.text)
        for path in [*statement.reads, *statement.exports]:
            if origin := statement.imports.get(path[0]):
                self.follow(Name(origin.module, origin.path + path[1:]))
            self._look_up(path, name, _parse(source))

    def _is_new(self, thing: object) -> bool:
        if thing in self.seen:
            self.facts.append(self.seen[thing])
            return False
        self.seen[thing] = len(self.seen)
        return True


def _imported(node: ast.AST, package: str) -> Iterator[tuple[str, Name]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield alias.asname or top, Name(alias.name if alias.asname else top, ())
    elif isinstance(node, ast.ImportFrom) and (package or not node.level):
        module = resolve_name("." * node.level + (node.module or ""), package)
        for alias in node.names:
            yield alias.asname or alias.name, Name(module, (alias.name,))


def _dotted_names(node: ast.AST) -> Iterator[tuple[str, ...]]:
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id, *attributes
    for child in ast.iter_child_nodes(node):
        yield from _dotted_names(child)


def _bound_names(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, DEFINITIONS):
        yield node.name
        return
    for each in ast.walk(node):
        if isinstance(each, DEFINITIONS):
            yield each.name
        elif isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store):
            yield each.id
        elif isinstance(each, ast.alias):
            yield each.asname or each.name.partition(".")[0]


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign):
        return all(isinstance(target, ast.Name | ast.Tuple) for target in node.targets)
    if isinstance(node, ast.Try):
        return all(isinstance(each, ast.Import | ast.ImportFrom) for each in node.body)
    is_guarded = isinstance(node, ast.If) and "__main__" in ast.unparse(node.test)
    return is_guarded or isinstance(node, (*DEFINITIONS, ast.AnnAssign))


def _is_prose(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
