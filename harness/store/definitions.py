"""A module's source, taken apart into what each statement defines, reads and imports."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.util import resolve_name
from typing import NamedTuple

from harness.settings import fingerprint
from harness.sources import Source

FUNCTIONS = ast.FunctionDef, ast.AsyncFunctionDef
DEFINITIONS = *FUNCTIONS, ast.ClassDef
# What a registered class says about itself to searches and reports, which no trial reads.
DESCRIPTIONS = {"space", "title", "licence", "citation", "homepage"}


class Name(NamedTuple):
    module: str
    path: tuple[str, ...]  # A name in the module, and the attributes read from it.


@dataclass(eq=False)
class Statement:
    """One at the top of a module."""

    node: ast.stmt
    package: str

    @cached_property
    def digest(self) -> str:
        return fingerprint(_plain(self._bare))

    @cached_property
    def reads(self) -> list[tuple[str, ...]]:
        """With what it imports for the rest of the module, as an import under `try` does."""
        exported = [] if isinstance(self.node, DEFINITIONS) else [(name,) for name in self.imports]
        return list(dict.fromkeys([*_dotted_names(self._bare), *exported]))

    @cached_property
    def imports(self) -> dict[str, Name]:
        """Those inside it."""
        return {k: v for each in ast.walk(self.node) for k, v in _imported(each, self.package)}

    @cached_property
    def _bare(self) -> ast.stmt:
        """Without what decides no result: docstrings, signatures' types and errors' wording."""
        used = {each.attr for each in ast.walk(self.node) if isinstance(each, ast.Attribute)}
        for node in ast.walk(self.node):
            if isinstance(node, ast.arg):
                node.annotation = None
            elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
                node.exc = node.exc.func
            elif isinstance(node, FUNCTIONS):
                node.body, node.returns = [each for each in node.body if not _is_prose(each)], None
            elif isinstance(node, ast.ClassDef):
                idle = DESCRIPTIONS - used if node.decorator_list else set()
                node.body = [
                    each
                    for each in node.body
                    if not (_is_prose(each) or idle.intersection(_assigned(each)))
                ]
        return self.node


@dataclass
class Module:
    imports: dict[str, Name] = field(default_factory=dict)
    starred: list[str] = field(default_factory=list)
    bindings: dict[str, list[Statement]] = field(default_factory=dict)
    loose: list[Statement] = field(default_factory=list)  # They run at import, and may do anything.


@cache
def parse_module(source: Source) -> Module:
    module = Module()
    for node in ast.parse(source.text).body:
        statement = Statement(node, source.package)
        if isinstance(node, ast.Import | ast.ImportFrom):
            for name, origin in _imported(node, source.package):
                if name == "*":
                    module.starred.append(origin.module)
                else:
                    module.imports[name] = origin
        elif not _is_prose(node):
            for name in _bound_names(node):
                module.bindings.setdefault(name, []).append(statement)
            if not _only_defines(node):
                module.loose.append(statement)
    return module


def _plain(node: object) -> object:
    """Unlike `ast.dump`, the same in every version of Python."""
    if isinstance(node, ast.AST):
        fields = ((name, value) for name, value in ast.iter_fields(node) if value not in (None, []))
        return [type(node).__name__, {name: _plain(value) for name, value in fields}]
    return list(map(_plain, node)) if isinstance(node, list) else repr(node)


def _assigned(node: ast.stmt) -> list[str]:
    targets = node.targets if isinstance(node, ast.Assign) else []
    return [each.id for each in targets if isinstance(each, ast.Name)]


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
    is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_text or isinstance(node, ast.Pass)
