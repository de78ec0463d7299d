"""Spreads a language model's blocks over several devices. Accelerate moves the states from one to the next."""

import copy
from collections.abc import Iterator
from itertools import accumulate, chain
from typing import Any

import torch

from protocol import InputProblem, Json
from targets import blocks_of


def spread_over(devices: list[torch.device], kind: Any, config: Any, trust: bool) -> Json:
    """The arguments of `from_pretrained` with which each device gets about as many weights.

    All but the blocks stays on the first, so that tied weights are together, and the head is where the caller's
    tensors are. Transformers' own maps do neither for certain, and offload to the disk what does not fit.
    """
    with torch.device("meta"):
        network = kind.from_config(copy.deepcopy(config), trust_remote_code=trust)
    blocks = blocks_of(network)
    if len(blocks) < len(devices):
        raise InputProblem(f"A model of {len(blocks)} blocks cannot be spread over {len(devices)} devices. Name fewer.")
    sizes = [sum(weight.numel() for weight in block.parameters()) for block in blocks]
    total = sum(weight.numel() for weight in network.parameters())
    starts = accumulate(sizes, initial=total - sum(sizes))
    places = {blocks[0]: 0}
    for block, start, size in list(zip(blocks, starts, sizes, strict=False))[1:]:
        places[block] = int((start + size / 2) * len(devices) / total)
    device_map = {name: str(devices[places.get(part, 0)]) for name, part in _parts(network, set(blocks))}
    # For a model that it loads on a GPU, Transformers would fetch kernels from the Hub, and pick them for inference.
    return {"device_map": device_map, "use_kernels": False}


def _parts(module: Any, blocks: set[Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """The blocks, and the largest parts that hold none. An entry above a block would draw it to its own device."""
    for name, tensor in chain(module.named_parameters(recurse=False), module.named_buffers(recurse=False)):
        yield prefix + name, tensor
    for name, child in module.named_children():
        if child in blocks or blocks.isdisjoint(child.modules()):
            yield prefix + name, child
        else:
            yield from _parts(child, blocks, f"{prefix}{name}.")


def keep_ends_on(network: Any, device: torch.device) -> None:
    """Accelerate has a network begin on any one of its devices, and leaves the states where the last block is."""
    from accelerate.hooks import AlignDevicesHook, add_hook_to_module
    from accelerate.utils import send_to_device

    skipped = network._skip_keys_device_placement
    add_hook_to_module(network, AlignDevicesHook(device, io_same_device=True, skip_keys=skipped))
    blocks_of(network)[-1].register_forward_hook(lambda _block, _inputs, output: send_to_device(output, device))
