from harness.registry import register

from .cnn import SourceOnly


@register("method", "target_only")
class TargetOnly(SourceOnly):
    """A ceiling, not a rival: trains on the target's own labels."""

    uses_target_labels = True
