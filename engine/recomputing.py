"""Gradient checkpointing: a block keeps only its input, and is run again in the backward pass."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from torch.utils.checkpoint import checkpoint

from targets import blocks_of


@contextmanager
def recomputing(network: Any) -> Iterator[None]:
    """Transformers' own switch acts only in training mode, which would turn dropout on."""
    # Accelerate gives the blocks of a spread model a forward pass of their own.
    own = {block: vars(block).get("forward") for block in blocks_of(network)}
    for block in own:
        block.forward = partial(_run, block.forward)
    try:
        yield
    finally:
        for block, forward in own.items():
            del block.forward
            if forward:
                block.forward = forward


def _run(forward: Any, *given: Any, **named: Any) -> Any:
    return checkpoint(partial(forward, **named), *given, use_reentrant=False, preserve_rng_state=False)
