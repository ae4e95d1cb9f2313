"""From a YAML file, its `extends`, `--quick` and `--set` to one checked study."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

import yaml

from harness.errors import InputError, unknown
from harness.settings import parse
from harness.study.schema import Study

MAX_BYTES = 2**20
MAX_DEPTH = 20
MAX_VALUES = 500_000
MAX_EXTENDS = 10
DEFAULT_QUICK = {"seeds": 1, "train": {"epochs": 5}}
# How many levels below these keys hold the user's own names, whose case is kept.
NAMED_BY_USER = {"figures": 2, "machines": 1}
# Under `extends` and `quick`, these replace the old mapping instead of merging into it.
REPLACED_WHOLE = ("reference", "machines", "space")

Raw = dict[str, Any]


@dataclass(frozen=True)
class LoadedStudy:
    study: Study
    name: str
    origins: dict[str, str]  # Where each top-level key was last set.
    quick: bool
    overrides: list[str]

    def blame(self, error: InputError) -> InputError:
        return _blame(error, self.origins)


def _blame(error: InputError, origins: dict[str, str]) -> InputError:
    """An error that starts with a dotted key, with the file that set the key put before it."""
    message = str(error)
    key = message.split("'")[1] if message.startswith("unknown key") else message
    origin = origins.get(key.split(":")[0].split(".")[0], origins[""])
    return InputError(f"{origin}: {message}")


class _Loader(yaml.SafeLoader):
    depth = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise yaml.YAMLError(f"it nests deeper than {MAX_DEPTH} levels")
        node = super().compose_node(parent, index)
        self.depth -= 1
        if isinstance(node, yaml.MappingNode) and parent is not node:
            seen = set()
            for key, _ in node.value:
                if isinstance(key, yaml.ScalarNode) and key.value in seen:
                    raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats '{key.value}'")
                seen.add(str(key.value))
        return node

    def flatten_mapping(self, node: Any) -> None:
        super().flatten_mapping(node)
        if len(node.value) > MAX_VALUES:
            raise yaml.YAMLError(f"it expands to more than {MAX_VALUES} values")


def read_yaml(text: bytes | str, origin: str, dotted_key: str = "") -> Any:
    try:
        return _tidy(yaml.load(text, _Loader), dotted_key)
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        cause = ", ".join(filter(None, [error.context, error.problem]))
        raise InputError(f"{origin}: broken YAML{line}: {cause}") from None
    except yaml.reader.ReaderError as error:
        raise InputError(f"{origin}: not UTF-8 text ({error.reason}); save it as UTF-8") from None
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"{origin}: broken YAML: {error}") from None


def _tidy(document: Any, dotted_key: str = "") -> Any:
    """A copy with keys as lower-case text. Aliases are expanded, within the limits."""
    count = 0

    def copy(value: Any, depth: int, keep_case: int) -> Any:
        nonlocal count
        count += 1
        if depth > MAX_DEPTH or count > MAX_VALUES:
            raise ValueError(f"it expands past {MAX_DEPTH} levels or {MAX_VALUES} values")
        if isinstance(value, list | tuple):
            return [copy(item, depth + 1, 0) for item in value]
        if not isinstance(value, Mapping):
            return str(value) if isinstance(value, Path) else value
        tidy = {}
        for given, item in value.items():
            key = str(given).strip() if keep_case else str(given).strip().lower()
            if key in tidy:
                raise ValueError(f"the key '{key}' is given twice")
            below = keep_case - 1 if keep_case else NAMED_BY_USER.get(key, 0)
            tidy[key] = copy(item, depth + 1, below)
        return tidy

    return copy(document, 0, NAMED_BY_USER.get(dotted_key.rpartition(".")[2], 0))


def shipped_studies() -> dict[str, Path]:
    folder = Path(str(resources.files("harness.studies")))
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}


def find_study(name: str, folder: Path) -> Path:
    """A path from `folder`, else a shipped study."""
    path, shipped = folder / name, shipped_studies()
    if path.is_file():
        return path
    stem = name.removesuffix(".yaml")
    if stem in shipped:
        return shipped[stem]
    raise InputError(
        f"{path} is not a file, and is an {unknown('study', Path(stem).name, shipped)}"
    )


def merge(base: Raw, changes: Raw) -> Raw:
    """Mappings merge key by key, unless they name another dataset, input or network."""
    merged = dict(base)
    for key, new in changes.items():
        old = merged.get(key)
        merged[key] = new if key in REPLACED_WHOLE else merge_component(old, new)
    return merged


def merge_component(old: Any, new: Any) -> Any:
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    renamed = any(
        key in new and str(new[key]).lower() != str(old.get(key)).lower()
        for key in ("name", "kind")
    )
    return new if renamed else merge(old, new)


def _anchor_paths(raw: Raw, folder: Path) -> None:
    """Make the paths in a study absolute, while it is known which file gave them."""
    if isinstance(raw.get("plugins"), list):
        raw["plugins"] = [str((folder / str(path)).resolve()) for path in raw["plugins"]]
    if isinstance(raw.get("quick"), dict):
        _anchor_paths(raw["quick"], folder)
    datasets = [raw.get("dataset")]
    for dataset in datasets:
        if isinstance(dataset, dict):
            datasets += (
                dataset["machines"].values() if isinstance(dataset.get("machines"), dict) else []
            )
            if isinstance(manifest := dataset.get("manifest"), str):
                dataset["manifest"] = str(
                    (folder / Path(manifest.replace("\\", "/")).expanduser()).absolute()
                )


def _read_file(path: Path, origins: dict[str, str], chain: tuple[Path, ...]) -> Raw:
    if path.resolve() in chain or len(chain) >= MAX_EXTENDS:
        raise InputError(f"{path}: 'extends' goes in a circle, or through over {MAX_EXTENDS} files")
    if path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path}: a study file may have at most {MAX_BYTES // 2**20} MB")
    raw = read_yaml(path.read_bytes(), str(path))
    if not isinstance(raw, dict):
        raise InputError(f"{path}: a study is a mapping with keys such as 'dataset' and 'methods'")
    return _extend(raw, str(path), path.parent, origins, (*chain, path.resolve()))


def _extend(
    raw: Raw, origin: str, folder: Path, origins: dict[str, str], chain: tuple[Path, ...]
) -> Raw:
    _anchor_paths(raw, folder)
    base: Raw = {}
    if (parent := raw.pop("extends", None)) is not None:
        try:
            path = find_study(str(parent), folder)
        except InputError as error:
            raise InputError(f"{origin}: extends: {error}") from None
        base = _read_file(path, origins, chain)
    origins.update(dict.fromkeys(["", *raw], origin))
    return merge(base, raw)


def _set(raw: Raw, dotted: str, value: Any) -> None:
    *parents, last = [part.strip() for part in dotted.split(".")]
    node: Any = raw
    try:
        for part in parents:
            place = _place(node, part)
            child = node[place] if isinstance(node, list) else node.get(place)
            if child is None:  # A key left out stands for its default, which is then changed.
                field = Study.model_fields.get(part) if node is raw else None
                child = dict(field.default) if field and isinstance(field.default, dict) else {}
            elif isinstance(child, str) and node is raw.get("methods"):
                child = {"name": child}
            node[place] = node = child
        node[_place(node, last)] = deepcopy(value)
    except (AttributeError, IndexError, TypeError, ValueError):
        raise InputError(f"--set {dotted}: the study has no mapping or list item there") from None


def _place(node: Any, part: str) -> Any:
    if isinstance(node, list):
        return int(part)
    return part if part in node else part.lower()


def parse_assignment(assignment: str) -> tuple[str, Any]:
    key, equals, text = assignment.partition("=")
    if not equals or not key.strip():
        raise InputError(f"--set {assignment}: write it as KEY=VALUE, such as train.epochs=10")
    return key.strip(), read_yaml(text, f"--set {key}", key.strip())


def load_study(
    source: str | Path | Mapping[str, Any],
    quick: bool = False,
    overrides: Mapping[str, Any] | None = None,
) -> LoadedStudy:
    origins: dict[str, str] = {}
    if isinstance(source, Mapping):
        name, raw = "study", _extend(_tidy(source), "the study", Path(), origins, ())
    else:
        path = find_study(str(source), Path())
        name, raw = path.stem, _read_file(path, origins, ())
    raw.pop("provenance", None)  # What a run's study.yaml adds, so that it runs again.

    changes = {key: _tidy(value, key) for key, value in (overrides or {}).items()}
    on_quick = {key: value for key, value in changes.items() if key.split(".")[0] == "quick"}
    raw.setdefault("quick", deepcopy(DEFAULT_QUICK))
    for key, value in on_quick.items():
        _set(raw, key, value)
    preset = raw.pop("quick") or {}
    if not isinstance(preset, dict):
        raise InputError(
            f"{origins['']}: quick: give a mapping of the settings that --quick changes"
        )
    for key in preset.keys() - Study.model_fields.keys():
        raise InputError(f"{origins['']}: quick: {unknown('key', key, Study.model_fields)}")
    if quick:
        raw = merge(raw, preset)
    if "dataset" in changes or "dataset.name" in changes:  # The old words were about other data.
        raw |= {"title": f"The study {name} on other data", "note": None}
    for key, value in changes.items():
        if key not in on_quick:
            _set(raw, key, value)
            top = key.split(".")[0].lower()
            origins[top] = f"{origins.get(top, origins[''])} with --set {key}"
    _anchor_paths(raw, Path())
    try:
        study = parse(Study, raw)
    except InputError as error:
        raise _blame(error, origins) from None
    return LoadedStudy(study, name, origins, quick, list(changes))
