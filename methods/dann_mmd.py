from pydantic import Field

from harness.registry import register

from .dann_mkmmd import DannMkMmd


@register("method", "dann_mmd")
class DannMmd(DannMkMmd):
    """DANN with single-kernel MMD on the features and dense layers."""

    class Params(DannMkMmd.Params):
        kernels: int = Field(1, ge=1, le=1)
