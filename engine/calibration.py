"""What is read before training: the untrained model's predictions, and the text on which an adapter is whitened.

Whitening takes medians within a row. So every process packs the same rows, and whole rows are shared out.
"""

from collections.abc import Iterable
from typing import Any

import torch

from losses import REFERENCE_TOKENS, Reference, Row, answer_tokens, rows_of
from packing import Span
from processes import Processes
from protocol import report

# Without anchors, the adapter's inputs are calibrated on about this many tokens of the examples.
CALIBRATION_TOKENS = 3000
# Its outputs are calibrated on this many tokens of the anchors' answers.
FISHER_TOKENS = 2000


class Calibration:
    def __init__(self, network: Any, anchors: list[Span], row_length: int | None, processes: Processes) -> None:
        self.network, self.anchors, self.row_length, self.processes = network, anchors, row_length, processes
        with torch.no_grad():
            self.vocabulary = Row({0: Span([0, 0], 1)}).log_probs(network).shape[1]
        self.references: dict[int, Reference] = {}

    @torch.no_grad()
    def read_anchors(self) -> None:
        """Each process fills in its own rows of two tables of zeros, so their sums hold all."""
        lengths, width = [answer_tokens([span]) for span in self.anchors], min(REFERENCE_TOKENS, self.vocabulary)
        log_probs = torch.zeros(sum(lengths), width, device=self.network.device)
        tokens = torch.zeros_like(log_probs, dtype=torch.long)
        references = list(map(Reference, log_probs.split(lengths), tokens.split(lengths)))
        done = 0
        for at, row in enumerate(rows_of(self.anchors, self.row_length)):
            done += len(row.spans)
            if self.processes.owns(at):
                for index, part in row.by_span(row.log_probs(self.network)).items():
                    likeliest = part.topk(width)
                    references[index].log_probs.copy_(likeliest.values)
                    references[index].tokens.copy_(likeliest.indices)
                report(phase="Reading what must not change", done=done, total=len(self.anchors))
        self.processes.add_up([log_probs, tokens])
        self.references = dict(zip(map(id, self.anchors), references, strict=True))

    @torch.no_grad()
    def read_examples(self, steps: Iterable[list[Span]]) -> None:
        rows: list[Row] = []
        for spans in steps:
            rows += rows_of(spans, self.row_length)
            if sum(row.length for row in rows) >= CALIBRATION_TOKENS:
                break
        for at, row in enumerate(rows):
            if self.processes.owns(at):
                row.log_probs(self.network)

    def differentiate_anchors(self, seed: int) -> None:
        """The labels are drawn from the model's own predictions, which makes the covariance its Fisher information."""
        generator = torch.Generator().manual_seed(seed)
        chosen: list[Span] = []
        for index in torch.randperm(len(self.anchors), generator=generator).tolist():
            if answer_tokens(chosen) >= FISHER_TOKENS:
                break
            chosen.append(self.anchors[index])
        rows = rows_of(chosen, self.row_length)
        for at, row in enumerate(rows):
            # Every process draws for every row, so that a label does not depend on who reads it.
            noise = torch.empty(answer_tokens(row.spans.values()), self.vocabulary).exponential_(generator=generator)
            if self.processes.owns(at):
                log_probs = row.log_probs(self.network)
                labels = log_probs.detach().exp().div_(noise.to(log_probs.device)).argmax(1, keepdim=True)
                log_probs.gather(1, labels).sum().backward()
                report(phase="Calibrating the adapter", done=at + 1, total=len(rows))
