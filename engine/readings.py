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
# The most places whose keys and values are copied out for one call.
PLACES_A_CALL = {"cpu": 4096, "gpu": 65536}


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
class Cluster:
    """Readings that follow each other in the row, and the places that any of them sees."""

    readings: list[Reading] = field(default_factory=list)
    seen: set[int] = field(default_factory=set)
    tokens: int = 0


@dataclass
class Group:
    """Clusters of as many tokens as each other, which attend in one call. Both tensors have a row for each."""

    places: torch.Tensor
    # How far each token comes after each place. It is negative where the place is later, or of another text.
    distances: torch.Tensor
    masks: dict[tuple[Any, ...], torch.Tensor] = field(default_factory=dict)

    def mask(self, window: int | None, repeats: int, like: torch.Tensor) -> torch.Tensor:
        key = (window, repeats, like.device, like.dtype)
        if key not in self.masks:
            distances = self.distances.to(like.device).repeat_interleave(repeats, 1)[:, None]
            is_hidden = (distances < 0) | (distances >= window) if window else distances < 0
            self.masks[key] = torch.where(is_hidden, -torch.inf, 0).to(like.dtype)
        return self.masks[key]


def groups_of(readings: list[Reading], device: torch.device) -> Iterator[Group]:
    kind = "cpu" if device.type == "cpu" else "gpu"
    stack, width = list[Cluster](), 0
    for cluster in _clusters(readings, PAIRS_A_CALL[kind]):
        fetched = (len(stack) + 1) * max(width, len(cluster.seen))
        if stack and (cluster.tokens != stack[0].tokens or fetched > PLACES_A_CALL[kind]):
            yield _group(stack, width, device)
            stack, width = [], 0
        stack.append(cluster)
        width = max(width, len(cluster.seen))
    yield _group(stack, width, device)


def _clusters(readings: list[Reading], pairs_a_call: int) -> Iterator[Cluster]:
    cluster = Cluster()
    for reading in readings:
        count, shared = len(reading.tokens), len(cluster.seen.intersection(reading.places))
        masked = cluster.tokens * (len(reading.places) - shared) + count * (len(cluster.seen) - shared)
        # Single tokens share a call anyway, so they are clustered only to fetch a long prefix once.
        saved = PAIRS_A_KEY * shared + (0 if count == 1 and cluster.tokens == len(cluster.readings) else pairs_a_call)
        if masked > saved:
            yield cluster
            cluster = Cluster()
        cluster.readings.append(reading)
        cluster.seen.update(reading.places)
        cluster.tokens += count
    yield cluster


def _group(clusters: list[Cluster], width: int, device: torch.device) -> Group:
    """A shorter cluster is filled up with its last place, which none of its tokens sees a second time."""
    places = torch.tensor([[*sorted(one.seen), *[max(one.seen)] * (width - len(one.seen))] for one in clusters])
    parts = []
    for own, cluster in zip(places, clusters, strict=True):
        for reading in cluster.readings:
            length = len(reading.places)
            positions = torch.full([width], length, dtype=torch.int32)
            positions[torch.searchsorted(own, torch.tensor(reading.places))] = torch.arange(length, dtype=torch.int32)
            parts.append(torch.tensor(reading.positions, dtype=torch.int32)[:, None] - positions)
    return Group(places.to(device), torch.cat(parts).view(len(clusters), -1, width))
