"""The two terms of the training loss, both taken on answers alone and read from token trees."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import torch

from packing import Span, Tree, pack, tree_logits

# The reference keeps this many tokens of each distribution, and the rest as one.
REFERENCE_TOKENS = 64


@dataclass(frozen=True)
class Reference:
    """What the untrained model predicted at each token of an answer."""

    log_probs: torch.Tensor
    tokens: torch.Tensor


@dataclass(frozen=True)
class Row:
    """Spans that are read in one pass, by their indices. With no tree it is one span, under the model's own mask."""

    spans: dict[int, Span]
    tree: Tree | None = None

    @property
    def length(self) -> int:
        return len(self.tree.tokens) if self.tree else sum(len(span.tokens) - 1 for span in self.spans.values())

    def log_probs(self, network: Any) -> torch.Tensor:
        """Before each answer token of each span, in their order."""
        if self.tree:
            nodes = [node for index, span in self.spans.items() for node in self.tree.paths[index][span.start - 1 :]]
            return tree_logits(network, self.tree, nodes).float().log_softmax(-1)
        (span,) = self.spans.values()
        logits = network(input_ids=torch.tensor([span.tokens[:-1]], device=network.device), use_cache=False).logits
        return logits[0, span.start - 1 :].float().log_softmax(-1)

    def by_span(self, tensor: torch.Tensor) -> dict[int, torch.Tensor]:
        return dict(zip(self.spans, tensor.split([answer_tokens([span]) for span in self.spans.values()]), strict=True))

    def losses(self, network: Any, references: dict[int, Reference]) -> dict[int, torch.Tensor]:
        """Summed over each answer: the divergence from its reference if it has one, or else its cross-entropy."""
        log_probs = self.log_probs(network)
        places = self.by_span(torch.arange(len(log_probs), device=log_probs.device) * log_probs.shape[1])
        wanted = {
            index: places[index][:, None]
            + (references[index].tokens if index in references else _answer(span, places[index]))
            for index, span in self.spans.items()
        }
        # Every look-up costs a gradient as large as all the predictions, so there is one for the row.
        picked = log_probs.flatten().gather(0, torch.cat([own.flatten() for own in wanted.values()]))
        parts = dict(zip(wanted, picked.split([own.numel() for own in wanted.values()]), strict=True))
        return {
            index: _divergence(part.view_as(wanted[index]), references[index]) if index in references else -part.sum()
            for index, part in parts.items()
        }


def rows_of(spans: list[Span], row_length: int | None) -> list[Row]:
    if row_length is None:
        return [Row({index: span}) for index, span in enumerate(spans)]
    return [Row({index: spans[index] for index in tree.paths}, tree) for tree in pack(spans, row_length)]


def answer_tokens(spans: Iterable[Span]) -> int:
    return sum(len(span.tokens) - span.start for span in spans)


def _answer(span: Span, like: torch.Tensor) -> torch.Tensor:
    return like.new_tensor(span.tokens[span.start :])[:, None]


def _divergence(kept: torch.Tensor, reference: Reference) -> torch.Tensor:
    """KL(reference ‖ model), from the model's log-probabilities of the reference's tokens."""

    def with_rest(some: torch.Tensor) -> torch.Tensor:
        return torch.cat([some, (1 - some.exp().sum(1, keepdim=True)).clamp(min=1e-6).log()], 1)

    before, now = with_rest(reference.log_probs), with_rest(kept)
    return (before.exp() * (before - now)).sum()
