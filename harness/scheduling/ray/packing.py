"""Fitting trials to what the nodes have."""

import math

from harness.errors import InputError
from harness.study.schema import Resources

TRIALS_PER_GPU = 4
Request = dict[str, float]


def trial_request(resources: Resources, nodes: list[Request]) -> Request:
    """Unless the study says otherwise, GPUs are shared out among as many trials as have a core."""
    gpu = resources.gpu
    if gpu is None:
        cores = [node.get("CPU", 0) / node["GPU"] for node in nodes if node.get("GPU")]
        sharers = min(math.ceil(max(cores, default=0) / resources.cpu), TRIALS_PER_GPU)
        if sharers and resources.concurrent:  # Ray fills one GPU before it takes the next.
            cards = sum(node.get("GPU", 0) for node in nodes)
            sharers = min(sharers, math.ceil(resources.concurrent / cards))
        gpu = math.floor(100 / sharers) / 100 if sharers else 0
    request = {"CPU": resources.cpu, "GPU": gpu, "memory": (resources.memory_gb or 0) * 2**30}
    return {name: amount for name, amount in request.items() if amount}


def count_slots(request: Request, nodes: list[Request]) -> int:
    """How many trials the nodes hold at once. None at all is an error, where Ray would wait."""
    slots = sum(
        min(int(node.get(name, 0) / amount + 1e-9) for name, amount in request.items())
        for node in nodes
    )
    if not slots:
        offers = "; ".join(
            sorted({_describe({n: node.get(n, 0) for n in request}) for node in nodes})
        )
        raise InputError(
            f"resources: a trial asks for {_describe(request)}, which no node has. Nodes: {offers}"
        )
    return slots


def _describe(amounts: Request) -> str:
    return " and ".join(
        f"{amount / 2**30:.3g} GB" if name == "memory" else f"{amount:g} {name}"
        for name, amount in amounts.items()
    )
