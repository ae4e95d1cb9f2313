from torch import Tensor

from harness.registry import register
from harness.training.method import Batch, Losses, Method, Outputs

from .dan import Dan, KernelParams
from .losses import gaussian_kernel, kernel_distance


def joint_mmd(features: Tensor, probabilities: Tensor, kernels: int) -> Tensor:
    """MMD under the product of a kernel on pairs of features and one on their predictions."""
    joint = gaussian_kernel(features, kernels) * gaussian_kernel(probabilities, 1)
    return kernel_distance(joint, features.shape[1] // 2)


@register("method", "jmmd")
class Jmmd(Method):
    """Joint adaptation network: MMD on features and predictions together (Long et al., 2017)."""

    space = Dan.space

    class Params(KernelParams):
        pass

    def losses(self, batch: Batch, outputs: Outputs) -> Losses:
        layers = batch.pairs(outputs.features), batch.pairs(outputs.logits.softmax(1))
        distance = self.params.distance * batch.ramp * joint_mmd(*layers, self.params.kernels)
        return super().losses(batch, outputs) | {"distance": distance}
