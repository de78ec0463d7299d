"""One reply as it is written. Each has its own randomness, so it does not depend on its neighbours."""

import re
from dataclasses import dataclass, field

import torch

from loading import Loaded
from prompts import Tokens, too_long
from protocol import Json

# Enough to hold any mark of reasoning.
MARK_TOKENS = 24


@dataclass
class Reply:
    request: Json
    prompt: Tokens
    generator: torch.Generator
    is_reasoning: bool
    tokens: Tokens = field(default_factory=list)
    finish: str | None = None
    # Where the text for the reader begins, and the part of it that shares a token with the end of the reasoning.
    start: int = 0
    begun: str = ""
    # What it has to write next, whatever it would choose.
    forced: Tokens = field(default_factory=list)

    @property
    def with_prompt(self) -> Tokens:
        return self.prompt + self.tokens


def start_reply(model: Loaded, request: Json) -> Reply:
    prompt, is_reasoning = model.prompter.to_answer(request["prompt"], request.get("thinking"))
    generator = torch.Generator().manual_seed(request.get("seed", 0))
    return Reply(
        request, prompt, generator, is_reasoning, finish="failed" if len(prompt) >= model.context_length else None
    )


def add_token(model: Loaded, reply: Reply, logits: torch.Tensor) -> int:
    """Writes the next token, and gives it. If that ends the reply, `finish` says why."""
    token = reply.forced.pop(0) if reply.forced else _choose(logits.float(), reply)
    reply.tokens.append(token)
    _follow_reasoning(model, reply)
    reply.finish = "stop" if token in model.prompter.ends else _finish(model, reply)
    return token


def result_of(model: Loaded, reply: Reply) -> Json:
    text = _text(model, reply)
    usage = {"inputTokens": len(reply.prompt), "outputTokens": len(reply.tokens), "usd": 0}
    result = {"text": text[: _stop_position(text, reply.request)], "finish": reply.finish, "usage": usage}
    if reply.finish == "failed":
        result["error"] = too_long(len(reply.prompt), model.context_length)
    return result


def _choose(logits: torch.Tensor, reply: Reply) -> int:
    temperature = reply.request.get("temperature", 0)
    if temperature == 0:
        return int(logits.argmax())
    probabilities, order = (logits / temperature).softmax(-1).cpu().sort(descending=True)
    probabilities[probabilities.cumsum(0) - probabilities > reply.request.get("topP", 1)] = 0
    return int(order[torch.multinomial(probabilities, 1, generator=reply.generator)])


def _follow_reasoning(model: Loaded, reply: Reply) -> None:
    """The marks may be control tokens, which the reply's text will lack."""
    marks = model.prompter.template.reasoning
    latest = model.tokenizer.decode(reply.tokens[max(reply.start, len(reply.tokens) - MARK_TOKENS) :])
    if closing := marks.closing.search(latest):
        reply.is_reasoning, reply.start, reply.begun = False, len(reply.tokens), latest[closing.end() :]
    elif marks.opening in latest and not reply.is_reasoning:
        reply.is_reasoning = True
        if reply.request.get("thinking") is False and not marks.has_channels:
            reply.forced = model.tokenizer(marks.skip, add_special_tokens=False)["input_ids"]


def _finish(model: Loaded, reply: Reply) -> str | None:
    """As many as `thinkingTokens` of reasoning do not count against the limit."""
    if reply.request.get("stop") and _stop_position(_text(model, reply), reply.request) is not None:
        return "stop"
    if "enough" in reply.request and re.match(reply.request["enough"], _text(model, reply)):
        return "stop"
    reasoned = len(reply.tokens) if reply.is_reasoning else reply.start
    limit = reply.request["maxTokens"] + min(reasoned, reply.request.get("thinkingTokens", 0))
    return "length" if len(reply.tokens) >= min(limit, model.context_length - len(reply.prompt)) else None


def _stop_position(text: str, request: Json) -> int | None:
    return min((at for stop in request.get("stop", []) if (at := text.find(stop)) >= 0), default=None)


def _text(model: Loaded, reply: Reply) -> str:
    """What is meant for the reader. Reasoning that never ends leaves nothing."""
    tokens, closing = reply.tokens[reply.start :], model.prompter.end_of_turn
    if reply.is_reasoning:
        return ""
    if tokens[-len(closing) :] == closing:
        tokens = tokens[: -len(closing)]
    text = reply.begun + str(model.tokenizer.decode(tokens, skip_special_tokens=True))
    return text.lstrip() if reply.start else text
