"""What `lint-imports` cannot see of the layout."""

import ast
import inspect
import os
import re
import subprocess
import sys
import tomllib
from importlib import import_module

import torch
from support import ROOT

from harness import registry
from harness.scheduling.ray import internals
from harness.training import hardware

ENGINE = sorted(ROOT.glob("harness/**/*.py"))


def test_the_wheel_would_hold_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert {".".join(path.parent.relative_to(ROOT).parts) for path in ENGINE} <= set(listed)


def test_each_package_has_a_folder_of_tests():
    packages = [path.parent.name for path in ROOT.glob("harness/*/__init__.py")]
    assert not [name for name in packages if not any(ROOT.glob(f"tests/{name}/test_*.py"))]


def test_the_engine_imports_no_method_or_dataset_and_names_none():
    # These three are also a network, a file's status and a plain word.
    names = {*registry.available("method"), *registry.available("dataset"), "machines", "manifest"}
    names -= {"wdcnn", "simulated", "files"}
    for path in ENGINE:
        source = path.read_text()
        assert not re.search(r"(from|import) harness\.(methods|datasets)", source), path
        texts = {n.value for n in ast.walk(ast.parse(source)) if isinstance(n, ast.Constant)}
        # An upgrade has to know what the old format left unsaid.
        assert path.name == "upgrade.py" or not texts & names, path


def test_private_parts_of_ray_and_torch_are_used_in_one_place_each():
    private = re.compile(r"\b(ray|torch)(\.\w+)*\._[a-zA-Z]|_temp_dir")
    users = {path.name for path in ENGINE if private.search(path.read_text())}
    assert users == {"internals.py", "hardware.py"}


def test_the_private_parts_of_ray_are_still_there():
    check = (
        "import ray._private.ray_constants as constants\n"
        "from harness.scheduling.ray.internals import without_cluster_mode\n"
        "assert constants.ENABLE_RAY_CLUSTER\n"
        "with without_cluster_mode(): assert not constants.ENABLE_RAY_CLUSTER\n"
        "assert constants.RAY_ENABLE_UV_RUN_RUNTIME_ENV\n"
        "import inspect, ray; print(inspect.getsource(ray.init))"
    )
    environment = os.environ | {"RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1"}
    source = subprocess.check_output([sys.executable, "-c", check], env=environment, text=True)
    assert all(f'kwargs.pop("{name}"' in source for name in internals.files_in("here"))


def test_the_private_part_of_torch_is_still_there():
    assert hardware.fastest_precision(torch.device("cpu")) in ("bfloat16", "float32")


def test_all_of_the_public_api_has_a_docstring():
    listed = re.findall(
        r"^\| `(harness[\w.]*)` \| (.*?) \|", (ROOT / "docs/api.md").read_text(), re.M
    )
    assert len(listed) > 8
    for module, names in listed:
        for name in re.findall(r"`(\w+)`", names):
            member = getattr(import_module(module), name)
            own = [member]
            if inspect.isclass(member):
                own += [f for n, f in vars(member).items() if n[0] != "_" and inspect.isfunction(f)]
            for each in own:
                text = each.__doc__ or ""
                assert text and not text.startswith(f"{name}("), f"{module}: {each}"
