"""Reading MAT files."""

from pathlib import Path
from typing import Any


def mat_variables(path: Path) -> dict[str, Any]:
    """Every variable, with structs as dictionaries. Reading all is what finds a truncated file."""
    from scipy.io import loadmat

    with path.open("rb") as file:
        found = loadmat(file, simplify_cells=True)
    return {name: value for name, value in found.items() if not name.startswith("__")}


def mat_variable(path: Path, name: str) -> Any:
    variables = mat_variables(path)
    if name not in variables:
        raise ValueError(f"it has no variable {name}, only: {', '.join(variables) or 'none'}")
    return variables[name]
