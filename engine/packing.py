"""Packs sequences into rows without padding. A row is a tree of tokens, so a shared prefix is read once."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import torch

from prompts import Tokens


@dataclass(frozen=True)
class Span:
    """A sequence whose tokens from `start` on are predicted. `start` is at least 1."""

    tokens: Tokens
    start: int


@dataclass
class Tree:
    tokens: Tokens = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # For each span, by its index: the nodes that hold its tokens. The last token predicts nothing and has no node.
    paths: dict[int, list[int]] = field(default_factory=dict)


def shared_length(first: Tokens, second: Tokens) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def pack(spans: list[Span], row_length: int) -> Iterator[Tree]:
    """In sorted order, a sequence shares its longest prefix with the one before it."""
    tree, previous, path = Tree(), list[int](), list[int]()
    for index in sorted(range(len(spans)), key=lambda index: spans[index].tokens):
        read = spans[index].tokens[:-1]
        shared = shared_length(previous, read)
        added = len(read) - shared
        # A full row still takes a sequence that is mostly in it already, since a new row would read that part again.
        limit = row_length if added >= shared else 2 * max(row_length, shared)
        if tree.paths and len(tree.tokens) + added > limit:
            yield tree
            tree, shared = Tree(), 0
        path = path[:shared] + list(range(len(tree.tokens), len(tree.tokens) + len(read) - shared))
        tree.tokens += read[shared:]
        tree.positions += range(shared, len(read))
        tree.paths[index], previous = path, read
    if tree.paths:
        yield tree


def tree_logits(network: Any, tree: Tree, nodes: list[int]) -> torch.Tensor:
    """The logits at the given nodes. Each token sees its ancestors alone, and the head runs nowhere else."""
    size, device = len(tree.tokens), network.device
    # Nodes are in depth-first order, so a node's descendants follow it without a break.
    ends = [0] * size
    for path in tree.paths.values():
        for node in path:
            ends[node] = max(ends[node], path[-1])
    order = torch.arange(size, device=device)
    visible = (order[:, None] >= order) & (order[:, None] <= torch.tensor(ends, device=device))
    mask = torch.zeros(size, size, dtype=network.dtype, device=device)
    return network(
        input_ids=torch.tensor([tree.tokens], device=device),
        position_ids=torch.tensor([tree.positions], device=device),
        attention_mask=mask.masked_fill(~visible, torch.finfo(network.dtype).min)[None, None],
        logits_to_keep=torch.tensor(nodes, device=device),
        use_cache=False,
    ).logits[0]


def by_length(lengths: list[int], token_limit: int) -> Iterator[list[int]]:
    """Indices in batches of like length, each within the limit once it is padded."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: lengths[index]):
        if batch and (len(batch) + 1) * lengths[index] > token_limit:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(sequences: list[Tokens], device: torch.device, *, left: bool) -> tuple[torch.Tensor, torch.Tensor]:
    """The sequences as one matrix, and the mask of their real tokens."""
    width = max(map(len, sequences))

    def pad(row: Tokens) -> Tokens:
        return [0] * (width - len(row)) + row if left else row + [0] * (width - len(row))

    tokens = torch.tensor([pad(row) for row in sequences], device=device)
    return tokens, torch.tensor([pad([1] * len(row)) for row in sequences], device=device)
