"""`python -m tests.product_rate IN OUT` runs a request, and writes its rate of matrix products beside the machine's."""

import json
import sys
import time
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import torch

from loading import load
from matmul import product
from protocol import Json
from serve import handle

SIZE = 2048


def best_rate(clock: Callable[[], float] = time.perf_counter) -> float:
    """Operations a second in a large square product of float32, by the faster of PyTorch's two libraries."""
    rows, weight = torch.randn(2, SIZE, SIZE)
    packed = torch.ops.mkldnn._reorder_linear_weight(weight, SIZE)
    products = [
        partial(torch.mm, rows, weight),
        partial(product, rows, packed),
    ]
    times = [timeit.timeit(one, timer=clock, number=1) for one in products * 8]
    return 2 * SIZE**3 / min(times)


def own_rate(request: Json) -> float:
    """Only the linear layers' operations count, and all the time does."""
    models = {request["model"]["handle"]: (model := load(request["model"]))}
    handle(request | {"arguments": {"requests": request["arguments"]["requests"][:2]}}, models)
    operations = 0

    def count(layer: Any, _inputs: Any, output: torch.Tensor) -> None:
        nonlocal operations
        operations += 2 * layer.in_features * output.numel()

    for module in model.network.modules():
        if isinstance(module, torch.nn.Linear):
            module.register_forward_hook(count)
    started = time.perf_counter()
    handle(request, models)
    return operations / (time.perf_counter() - started)


if __name__ == "__main__":
    rates = {"own": own_rate(json.loads(Path(sys.argv[1]).read_text())), "best": best_rate()}
    Path(sys.argv[2]).write_text(json.dumps(rates))
