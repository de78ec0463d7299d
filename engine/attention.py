"""Attention for many texts in one row without padding, each over its own places in a common cache."""

from typing import Any

import torch
from torch.nn.functional import scaled_dot_product_attention
from transformers import AttentionInterface, AttentionMaskInterface

from loading import Loaded
from protocol import is_out_of_memory
from readings import Group, Reading, groups_of

NAME = "lacuna"
# As shares of the largest logit: how far the model's own result may lie, and what a neighbour may change.
TOLERANCES = {"float32": 1e-3, "bfloat16": 0.05, "int8": 0.1}
# Experts round otherwise when other tokens are routed to them. This allows for that in float32.
LARGEST_LEAK = 1e-5


class Cache:
    """The keys and values of every layer, by place. Each layer's lie on that layer's device."""

    def __init__(self, model: Loaded, capacity: int) -> None:
        self.model, self.capacity = model, capacity
        self.layers: list[torch.Tensor] = []
        self._layer = 0
        self._written = torch.empty(0)
        self._groups: list[Group] = []

    def read(self, readings: list[Reading]) -> torch.Tensor:
        """One pass. It gives the logits after each predicting token."""
        tokens, positions, written, predicting = list[int](), list[int](), list[int](), list[int]()
        for reading in readings:
            tokens += reading.tokens
            positions += reading.positions
            written += reading.places[reading.positions.start :]
            predicting += range(len(tokens) - reading.predicting, len(tokens))
        device = self.model.device
        while self.capacity <= max(written):
            self.capacity *= 2
        self._layer, self._written = 0, torch.tensor(written, device=device)
        self._groups = list(groups_of(readings, device))

        config = self.model.network.config.get_text_config()
        usual, config._attn_implementation = config._attn_implementation, NAME
        try:
            logits: torch.Tensor = self.model.network(
                input_ids=torch.tensor([tokens], device=device),
                position_ids=torch.tensor([positions], device=device),
                # The head needs a row even when nothing is predicted.
                logits_to_keep=torch.tensor(predicting or [0], device=device),
                use_cache=False,
                common_cache=self,
            ).logits
        finally:
            config._attn_implementation = usual
        return logits[0, : len(predicting)]

    def attend(
        self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, window: int | None, scale: float | None
    ) -> torch.Tensor:
        """All are (heads, tokens, width). All are stored first, so a text may use places that this pass fills."""
        stored = self._store(torch.cat([key.transpose(0, 1), value.transpose(0, 1)], -1))
        heads, width = len(key), key.shape[-1]
        # The query heads that share a key head are taken as so many more queries, which spares copying the keys.
        repeats = len(query) // heads
        folded = query.unflatten(0, (heads, repeats)).transpose(1, 2).flatten(1, 2)
        parts = folded.split([repeats * group.distances.shape[:2].numel() for group in self._groups], 1)
        outputs = []
        for group, part in zip(self._groups, parts, strict=True):
            places = group.places.to(stored.device)
            seen = stored.index_select(0, places.view(-1)).unflatten(0, places.shape).transpose(1, 2)
            asking, mask = part.unflatten(1, (len(places), -1)).transpose(0, 1), group.mask(window, repeats, query)
            attended = scaled_dot_product_attention(asking, seen[..., :width], seen[..., width:], mask, scale=scale)
            outputs.append(attended.unflatten(2, (-1, repeats)).transpose(1, 2).flatten(0, 1))
        return torch.cat(outputs).flatten(1, 2)[None]

    def _store(self, rows: torch.Tensor) -> torch.Tensor:
        layer, self._layer = self._layer, self._layer + 1
        if layer == len(self.layers):
            self.layers.append(rows[:0])
        stored = self.layers[layer]
        if len(stored) < self.capacity:
            self.layers[layer] = rows.new_empty(self.capacity, *rows.shape[1:])
            self.layers[layer][: len(stored)] = stored
        return self.layers[layer].index_copy_(0, self._written.to(rows.device), rows)


def shares_cache(model: Loaded) -> bool:
    if model.shares_cache is None:
        config = model.network.config.get_text_config()
        # No short trial shows these: attention in chunks, and positions that change when one text of a row is long.
        is_unusual = getattr(config, "attention_chunk_size", 0) or "longrope" in str(
            getattr(config, "rope_parameters", "")
        )
        is_plain = config._attn_implementation == "sdpa" and not is_unusual
        model.shares_cache = is_plain and _remembers_through_cache(model)
    return model.shares_cache


@torch.no_grad()
def _remembers_through_cache(model: Loaded) -> bool:
    """A text is read in two passes, once beside each of two others. Recurrent layers would take in the neighbour."""
    text = model.prompter.continued("", ["A b c d e f g h"])[0][:6]
    cache, places = Cache(model, 8), list(range(6))
    try:
        cache.read([Reading(text[:3], places[:3], 0)])
        first, second = (
            cache.read([Reading(other, [6, 7], 0), Reading(text[3:], places, 3)]).float()
            for other in (text[:2], text[2:4])
        )
    except Exception as error:
        if is_out_of_memory(error):
            raise
        return False
    plain = model.network(input_ids=torch.tensor([text], device=model.device), use_cache=False).logits[0, 3:].float()
    size = plain.abs().max()
    is_apart = (first - second).abs().max() < LARGEST_LEAK * size
    return bool(cache.layers and is_apart and (first - plain).abs().max() < TOLERANCES[model.dtype] * size)


def _attention(
    _module: Any,
    query: Any,
    key: Any,
    value: Any,
    attention_mask: Any,
    *,
    common_cache: Cache,
    scaling: float | None = None,
    position_bias: Any = None,
    **_: Any,
) -> tuple[torch.Tensor, None]:
    if isinstance(attention_mask, torch.Tensor) or position_bias is not None:
        raise NotImplementedError("The model has a mask of its own.")
    return common_cache.attend(query[0], key[0], value[0], attention_mask, scaling), None


def _window(local_size: int | None = None, **_: Any) -> int | None:
    """In place of a mask, a layer is handed the length of its sliding window, if it has one."""
    return local_size


AttentionInterface.register(NAME, _attention)
AttentionMaskInterface.register(NAME, _window)
