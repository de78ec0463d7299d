"""The processes that train one model together. The parent starts them all, and ends them all if one fails."""

from collections.abc import Iterable
from datetime import timedelta
from itertools import accumulate, pairwise

import torch
import torch.distributed

from packing import Span, shared_length
from protocol import Json

# A process waits while the first one saves a whole model. One that has died is noticed by the parent.
LONGEST_WAIT = timedelta(days=1)
BACKENDS = {"cpu": "gloo", "cuda": "nccl"}


def has_backend(device: torch.device) -> bool:
    """Apple's GPU has none, and nor has CUDA on Windows."""
    is_known = device.type in BACKENDS and torch.distributed.is_available()
    return bool(is_known and torch.distributed.is_backend_available(BACKENDS[device.type]))


class Processes:
    """`joining` has this one's `rank`, their `count` and the `file` through which they meet, unless it is alone."""

    def __init__(self, device: torch.device, joining: Json | None = None) -> None:
        self.device = device
        self.rank: int = joining["rank"] if joining else 0
        self.count: int = joining["count"] if joining else 1
        if not joining:
            return
        torch.set_num_threads(max(1, torch.get_num_threads() // self.count))
        if device.type == "cuda":
            torch.cuda.set_device(device)
        torch.distributed.init_process_group(
            BACKENDS[device.type],
            store=torch.distributed.FileStore(joining["file"], self.count),
            rank=self.rank,
            world_size=self.count,
            timeout=LONGEST_WAIT,
        )

    def owns(self, index: int) -> bool:
        """Whether this piece of work, in a list that all processes have, is this one's."""
        return index % self.count == self.rank

    def share(self, spans: list[Span]) -> list[int]:
        """The indices of this process's spans. Those that begin alike stay together, and each process reads as much."""
        if self.count == 1 or len(spans) < 2:
            return list(range(len(spans))) if self.rank == 0 else []
        order = sorted(range(len(spans)), key=lambda index: spans[index].tokens)
        # The first span is set beside the second, since every process reads what all of them begin with.
        texts = [spans[index].tokens for index in order]
        costs = [len(text) - shared_length(text, before) + 1 for before, text in pairwise(texts[1:2] + texts)]
        total = sum(costs)
        owners = [
            int((end - cost / 2) * self.count / total) for cost, end in zip(costs, accumulate(costs), strict=True)
        ]
        return [index for index, owner in zip(order, owners, strict=True) if owner == self.rank]

    def add_up(self, tensors: Iterable[torch.Tensor]) -> None:
        """Replaces each tensor by its sum over the processes."""
        for tensor in tensors if self.count > 1 else []:
            # NCCL serves one GPU of a process, and a spread model has tensors on several.
            total = tensor.to(self.device).contiguous()
            torch.distributed.all_reduce(total)
            tensor.copy_(total)

    def totals(self, numbers: list[float]) -> list[float]:
        tensor = torch.tensor(numbers, dtype=torch.float64)
        self.add_up([tensor])
        return list(tensor.tolist())

    def add_gradients(self, parameters: list[torch.Tensor]) -> None:
        """A parameter that no process reached keeps no gradient, so that the optimiser passes over it."""
        counts = self.totals([parameter.grad is not None for parameter in parameters])
        reached = [parameter for parameter, count in zip(parameters, counts, strict=True) if count]
        for parameter in reached:
            if parameter.grad is None:
                parameter.grad = torch.zeros_like(parameter)
        self.add_up(parameter.grad for parameter in reached)
