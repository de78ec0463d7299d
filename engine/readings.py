"""What one pass reads, and which of its tokens attend together."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch

from prompts import Tokens

# Texts attend together while that masks fewer pairs of tokens than a call of its own would cost.
PAIRS_A_CALL = {"cpu": 500, "gpu": 500_000}
# Fetching a token's key and value costs about as much as this many pairs.
PAIRS_A_KEY = 3


@dataclass(frozen=True)
class Reading:
    """A text's part in a pass: its new tokens, the places of all its tokens, and how many of the last ones predict."""

    tokens: Tokens
    places: list[int]
    predicting: int

    @property
    def positions(self) -> range:
        return range(len(self.places) - len(self.tokens), len(self.places))


@dataclass
class Group:
    """Tokens that lie together in the row, and the places that any of them sees."""

    places: torch.Tensor
    # How far each token comes after each place. It is negative where the place is later, or of another text.
    distances: torch.Tensor
    masks: dict[tuple[Any, ...], torch.Tensor] = field(default_factory=dict)

    def mask(self, window: int | None, repeats: int, like: torch.Tensor) -> torch.Tensor:
        key = (window, repeats, like.device, like.dtype)
        if key not in self.masks:
            distances = self.distances.to(like.device).repeat_interleave(repeats, 0)
            is_hidden = (distances < 0) | (distances >= window) if window else distances < 0
            self.masks[key] = torch.where(is_hidden, -torch.inf, 0).to(like.dtype)
        return self.masks[key]


def groups_of(readings: list[Reading], device: torch.device) -> Iterator[Group]:
    allowed = PAIRS_A_CALL["cpu" if device.type == "cpu" else "gpu"]
    members, seen, tokens = list[Reading](), set[int](), 0
    for reading in readings:
        shared = len(seen.intersection(reading.places))
        masked = tokens * (len(reading.places) - shared) + len(reading.tokens) * (len(seen) - shared)
        if members and masked > allowed + PAIRS_A_KEY * shared:
            yield _join(members, seen, device)
            members, seen, tokens = [], set(), 0
        members.append(reading)
        seen.update(reading.places)
        tokens += len(reading.tokens)
    yield _join(members, seen, device)


def _join(readings: list[Reading], seen: set[int], device: torch.device) -> Group:
    places = torch.tensor(sorted(seen))
    parts = []
    for reading in readings:
        length = len(reading.places)
        positions = torch.full([len(places)], length, dtype=torch.int32)
        positions[torch.searchsorted(places, torch.tensor(reading.places))] = torch.arange(length, dtype=torch.int32)
        parts.append(torch.tensor(reading.positions, dtype=torch.int32)[:, None] - positions)
    return Group(places.to(device), torch.cat(parts))
