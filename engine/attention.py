"""Attention for many texts in one row without padding, each over its own places in a common cache."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch
from transformers import AttentionInterface, AttentionMaskInterface

from loading import Loaded
from prompts import Tokens

NAME = "lacuna"
# How many places' keys and values are copied out for one product. On a CPU they should stay in its own cache.
GATHERED = {"cpu": 1024, "gpu": 65536}


@dataclass(frozen=True)
class Reading:
    """A text's part in a pass: its new tokens, the places of all its tokens, and how many of the last ones predict."""

    tokens: Tokens
    places: list[int]
    predicting: int


@dataclass
class Group:
    """Texts that have as many new tokens as each other. Those lie together in the row."""

    rows: slice
    # A row for each text, filled up with a place that is then masked.
    places: torch.Tensor
    positions: torch.Tensor
    masks: dict[tuple[Any, ...], torch.Tensor] = field(default_factory=dict)

    def mask(self, window: int | None, repeats: int, like: torch.Tensor) -> torch.Tensor:
        key = (window, repeats, like.device, like.dtype)
        if key not in self.masks:
            back = self.positions.repeat_interleave(repeats, 1)[:, None, :, None] - torch.arange(self.places.shape[1])
            is_hidden = (back < 0) | (back >= window) if window else back < 0
            self.masks[key] = torch.where(is_hidden, -torch.inf, 0).to(like)
        return self.masks[key]


class Cache:
    """The keys and values of every layer, by place. Each layer's lie on that layer's device."""

    def __init__(self, model: Loaded, capacity: int) -> None:
        self.model, self.capacity = model, capacity
        self.layers: list[torch.Tensor] = []
        self._layer = 0
        self._written = torch.empty(0)
        self._groups: list[Group] = []

    def read(self, readings: list[Reading]) -> list[torch.Tensor]:
        """One pass. For each reading, the logits after each of its predicting tokens."""
        order = sorted(range(len(readings)), key=lambda at: (len(readings[at].tokens), len(readings[at].places)))
        ordered = [readings[at] for at in order]
        tokens, positions, written, predicting = list[int](), list[int](), list[int](), list[int]()
        for reading in ordered:
            start = len(reading.places) - len(reading.tokens)
            tokens += reading.tokens
            positions += range(start, len(reading.places))
            written += reading.places[start:]
            predicting += range(len(tokens) - reading.predicting, len(tokens))
        device = self.model.device
        while self.capacity <= max(written):
            self.capacity *= 2
        self._layer, self._written = 0, torch.tensor(written, device=device)
        self._groups = list(_group(ordered, device))

        config = self.model.network.config.get_text_config()
        usual, config._attn_implementation = config._attn_implementation, NAME
        try:
            logits = self.model.network(
                input_ids=torch.tensor([tokens], device=device),
                position_ids=torch.tensor([positions], device=device),
                # The head needs a row even when nothing is predicted.
                logits_to_keep=torch.tensor(predicting or [0], device=device),
                use_cache=False,
                common_cache=self,
            ).logits[0, : len(predicting)]
        finally:
            config._attn_implementation = usual
        parts = dict(zip(order, logits.split([reading.predicting for reading in ordered]), strict=True))
        return [parts[at] for at in range(len(readings))]

    def attend(
        self, query: torch.Tensor, key: torch.Tensor, value: torch.Tensor, window: int | None, scale: float | None
    ) -> torch.Tensor:
        """All three have a row for each token. All are stored first, so a text may use places that this pass fills."""
        stored = self._store(torch.cat([key, value], -1))
        heads, width = key.shape[1:]
        # The query heads that share a key head are taken as so many more queries, which spares copying the keys.
        repeats = query.shape[1] // heads
        query = query.unflatten(1, (heads, repeats))
        output = query.new_empty(*query.shape[:-1], value.shape[-1])
        for group in self._groups:
            shape = group.positions.shape
            seen = stored.index_select(0, group.places.view(-1).to(stored.device))
            seen = seen.unflatten(0, group.places.shape).transpose(1, 2)
            attended = torch.nn.functional.scaled_dot_product_attention(
                query[group.rows].unflatten(0, shape).transpose(1, 2).flatten(2, 3),
                seen[..., :width],
                seen[..., width:],
                group.mask(window, repeats, query),
                scale=scale,
            )
            output[group.rows].unflatten(0, shape).copy_(attended.unflatten(2, (-1, repeats)).transpose(1, 2))
        return output.flatten(1, 2)

    def _store(self, rows: torch.Tensor) -> torch.Tensor:
        layer, self._layer = self._layer, self._layer + 1
        if layer == len(self.layers):
            self.layers.append(rows[:0])
        stored = self.layers[layer]
        if len(stored) < self.capacity:
            self.layers[layer] = rows.new_empty(self.capacity, *rows.shape[1:])
            self.layers[layer][: len(stored)] = stored
        return self.layers[layer].index_copy_(0, self._written.to(rows.device), rows)


def _group(ordered: list[Reading], device: torch.device) -> Iterator[Group]:
    most = GATHERED["cpu" if device.type == "cpu" else "gpu"]
    row = first = 0
    for end in range(1, len(ordered) + 1):
        count, texts = len(ordered[first].tokens), [reading.places for reading in ordered[first:end]]
        is_alike = end < len(ordered) and len(ordered[end].tokens) == count
        if is_alike and (len(texts) + 1) * len(ordered[end].places) <= most:
            continue
        places = [text + text[:1] * (len(texts[-1]) - len(text)) for text in texts]
        positions = torch.tensor([len(text) for text in texts])[:, None] + torch.arange(-count, 0)
        yield Group(slice(row, row + positions.numel()), torch.tensor(places, device=device), positions)
        row, first = row + positions.numel(), end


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
    query, key, value = (part[0].transpose(0, 1) for part in (query, key, value))
    return common_cache.attend(query, key, value, attention_mask, scaling)[None], None


def _window(local_size: int | None = None, **_: Any) -> int | None:
    """In place of a mask, a layer is handed the length of its sliding window, if it has one."""
    return local_size


AttentionInterface.register(NAME, _attention)
AttentionMaskInterface.register(NAME, _window)
