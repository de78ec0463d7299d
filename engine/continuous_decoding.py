"""Continuous batching: each pass takes every reply a step further, and fills the rest of its row with new prompts."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

import torch

from attention import Cache
from drafts import draft
from loading import Loaded
from places import Places
from prompts import Tokens
from readings import Reading
from replies import Reply, add_token


@dataclass(frozen=True)
class Limits:
    # The tokens of a pass, and the replies that are under way at once.
    row: int
    replies: int
    # The tokens in the cache. No prompt is begun while it is half full.
    cached: int
    # What a pass costs before its first token, which is mostly fetching the weights, counted in tokens.
    overhead: int


CPU = Limits(row=384, replies=96, cached=16384, overhead=14)
GPU = Limits(row=2048, replies=256, cached=32768, overhead=200)


@dataclass
class Writer:
    reply: Reply
    places: list[int]


def decode(model: Loaded, replies: list[Reply], limits: Limits | None = None) -> Iterator[Reply]:
    """Fills in the replies, and gives each as it ends."""
    limits = limits or (CPU if model.device.type == "cpu" else GPU)
    waiting, writers = deque(reply for reply in replies if reply.finish is None), list[Writer]()
    expected = sum(len(reply.prompt) + reply.request["maxTokens"] for reply in waiting)
    places, cache = Places(), Cache(model, max(1, min(expected, limits.cached)))

    def plan(writer: Writer, room: int, least_chance: float) -> Reading:
        text = writer.reply.with_prompt
        unread = text[len(writer.places) :]
        tokens, predicting = unread[:room], 0
        if len(unread) <= room:
            left = min(room - len(unread), writer.reply.request["maxTokens"] - len(writer.reply.tokens) - 1)
            guess = draft(text, least_chance)[: max(0, min(left, model.context_length - len(text) - 1))]
            tokens, predicting = unread + guess, 1 + len(guess)
        places.extend(writer.places, tokens)
        return Reading(tokens, writer.places, predicting)

    while waiting or writers:
        # When replies outgrow the cache, the latest waits, and is read again later.
        while len(writers) > 1 and places.used + limits.row > limits.cached:
            places.cut(writers[-1].places, 0)
            waiting.appendleft(writers.pop().reply)
        # A right guess saves a token and that reply's share of a pass, and a wrong one costs a token.
        busy = limits.row if waiting else len(writers)
        least_chance, room, readings = busy / (busy + limits.overhead), limits.row, list[Reading]()
        for index, writer in enumerate(writers):
            readings.append(plan(writer, room - (len(writers) - index - 1), least_chance))
            room -= len(readings[-1].tokens)
        while waiting and room > 0 and len(writers) < limits.replies and 2 * places.used < limits.cached:
            reply = waiting.popleft()
            writers.append(Writer(reply, places.share(reply.with_prompt[:-1])))
            readings.append(plan(writers[-1], room, 1))
            room -= len(readings[-1].tokens)

        predicted = cache.read(readings).split([reading.predicting for reading in readings])
        for writer, reading, logits in zip(writers, readings, predicted, strict=True):
            if reading.predicting:
                _write(model, writer.reply, reading.tokens[-reading.predicting :][1:], logits)
                places.cut(writer.places, 0 if writer.reply.finish else len(writer.reply.with_prompt) - 1)
        yield from (writer.reply for writer in writers if writer.reply.finish)
        writers = [writer for writer in writers if not writer.reply.finish]


def _write(model: Loaded, reply: Reply, guess: Tokens, logits: torch.Tensor) -> None:
    """The logits after a guessed token count only if the model then chose that very token."""
    for row, guessed in zip(logits, [*guess, None], strict=True):
        if add_token(model, reply, row) != guessed or reply.finish:
            return
