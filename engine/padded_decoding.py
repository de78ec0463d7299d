"""Decoding with the model's own cache and a row for each reply, which every architecture can do."""

from collections.abc import Callable, Iterator
from typing import Any

import torch

from loading import Loaded
from packing import by_length, padded
from replies import Reply, add_token

BATCH_TOKENS = 8192
# Reading this much padding costs about as much as decoding one more batch.
PADDING_TOKENS = 256

# After each pass, it sees the replies in it and the model's output.
Observer = Callable[[list[Reply], Any], None]


def decode(model: Loaded, replies: list[Reply], observe: Observer | None = None, **forward: Any) -> Iterator[Reply]:
    """Fills in the replies, and gives each batch as it ends."""
    for batch in _batches(replies):
        _decode_batch(model, batch, observe, forward)
        yield from batch


def _batches(replies: list[Reply]) -> Iterator[list[Reply]]:
    fitting = [reply for reply in replies if reply.finish is None]
    for batch in by_length([len(reply.prompt) + reply.request["maxTokens"] for reply in fitting], BATCH_TOKENS):
        group: list[Reply] = []
        for reply in (fitting[index] for index in batch):
            if sum(len(reply.prompt) - len(other.prompt) for other in group) > PADDING_TOKENS:
                yield group
                group = []
            group.append(reply)
        yield group


def _decode_batch(model: Loaded, replies: list[Reply], observe: Observer | None, forward: dict[str, Any]) -> None:
    tokens, mask = padded([reply.prompt for reply in replies], model.device, left=True)
    cache = None
    while True:
        positions = (mask.cumsum(-1) - 1).clamp(min=0)[:, -tokens.shape[1] :]
        inputs = {"input_ids": tokens, "attention_mask": mask, "position_ids": positions}
        # A repository's own code knows the cache by this older name alone.
        output = model.network(**inputs, past_key_values=cache, use_cache=True, logits_to_keep=1, **forward)
        for reply, logits in zip(replies, output.logits[:, -1], strict=True):
            add_token(model, reply, logits)
        if observe:
            observe(replies, output)

        going = [row for row, reply in enumerate(replies) if reply.finish is None]
        if not going:
            return
        cache = getattr(output, "past_key_values", None)
        if cache is not None and len(going) < len(replies):
            cache.reorder_cache(torch.tensor(going, device=model.device))
        replies = [replies[row] for row in going]
        mask = torch.nn.functional.pad(mask[going], (0, 1), value=1)
        latest = torch.tensor([reply.tokens[-1:] for reply in replies], device=model.device)
        # A model that returns no cache reads everything again.
        tokens = torch.cat([tokens[going], latest], 1) if cache is None else latest
