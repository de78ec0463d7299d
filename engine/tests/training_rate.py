"""`python -m tests.training_rate IN OUT` trains by each plan, and writes its cost in processor time and memory."""

import json
import sys
import time
from pathlib import Path
from typing import Any

import torch

from loading import Loaded, load
from processes import Processes
from protocol import Json
from training import Training

from .product_rate import best_rate


class Measured(Training):
    """Only the operations of the model's own linear layers count, once, and all the time of a step does."""

    def __init__(self, model: Loaded, plan: Json) -> None:
        super().__init__(model, plan, Processes(model.device))
        self.steps: list[Json] = []
        self.weights = {weight.data_ptr() for weight in self.tuned.network.parameters()}

    def _take(self, step: Json) -> bool:
        operations, is_forward, network = 0, False, self.tuned.network
        # For each row, the bytes that are kept for its backward pass, by their address.
        kept: list[dict[int, int]] = []

        def begin(*_: Any) -> None:
            nonlocal is_forward
            is_forward = True
            kept.append({})

        def end(*_: Any) -> None:
            nonlocal is_forward
            is_forward = False

        def count(layer: Any, inputs: Any, output: torch.Tensor) -> None:
            nonlocal operations
            passes = 1 + inputs[0].requires_grad + layer.weight.requires_grad
            operations += is_forward * passes * 2 * layer.in_features * output.numel()

        def keep(tensor: torch.Tensor) -> torch.Tensor:
            if is_forward and (storage := tensor.untyped_storage()).data_ptr() not in self.weights:
                kept[-1][storage.data_ptr()] = storage.nbytes()
            return tensor.detach()

        hooks = [part.register_forward_hook(count) for part in network.modules() if isinstance(part, torch.nn.Linear)]
        hooks += [network.register_forward_pre_hook(begin), network.register_forward_hook(end)]
        started = time.process_time()
        with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
            is_finite = super()._take(step)
        costs = {"seconds": time.process_time() - started, "bytes": max(sum(row.values()) for row in kept)}
        self.steps.append(costs | {"operations": operations, "tokens": self.curve[-1]["tokens"]})
        for hook in hooks:
            hook.remove()
        return is_finite


def measure(model: Loaded, plan: Json) -> Json:
    started, training = time.process_time(), Measured(model, plan)
    training.run()
    return {"steps": training.steps, "seconds": time.process_time() - started}


if __name__ == "__main__":
    request = json.loads(Path(sys.argv[1]).read_text())
    loaded = load(request["model"])
    measured = [measure(loaded, plan) for plan in request["plans"]]
    Path(sys.argv[2]).write_text(json.dumps({"measured": measured, "best": best_rate(time.process_time)}))
