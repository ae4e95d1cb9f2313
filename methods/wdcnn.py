from harness.registry import register

from .cnn import SourceOnly


@register("method", "wdcnn")
class Wdcnn(SourceOnly):
    """Source only, always on the wide-kernel network (Zhang et al., 2017)."""

    source_only = True
    required_network = "wdcnn"
