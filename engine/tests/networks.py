"""Scores, replies, traces and adapters of one architecture, beside what Transformers and PEFT give by themselves."""

import json
from pathlib import Path
from typing import Any

import torch
from peft import PeftModel

import continuous_decoding
import padded_decoding
from adapter import Adapter
from attention import shares_cache
from loading import Loaded
from packing import Span
from processes import Processes
from protocol import Json
from replies import add_token, start_reply
from scoring import score, takes_trees
from spans import to_span, to_spans
from tracing import trace

from .models import Architecture, open_model, open_published, publish

QUESTION = [{"role": "user", "content": "Where is Zorb?"}]
REQUESTS: list[Json] = [
    {"context": "Zorb is in", "continuations": [" Oslo.", " New York.", " New Delhi."]},
    {"context": QUESTION, "continuations": ["In Oslo", "In Lima", "Out"]},
]
# Training goes on until it has gained this many nats, so that every adapter is of about one size.
GAIN = 1.2
MOST_STEPS = 12
# They begin alike and differ in length, and one invites a guess.
SIBLINGS = ["Zorb is in", "Zorb is far from the sea, and", "Zorb is in", "Zorb is is is is", "Quax"]
# So small that prompts wait, are read in parts, take over places and are put back, and that the cache has to grow.
TIGHT = continuous_decoding.Limits(row=12, replies=3, cached=30, overhead=50)


def measure(architecture: Architecture, folder: Path) -> Json:
    kind = publish(architecture, folder)
    return {dtype: _measure(kind, folder, dtype) for dtype in ("float32", "bfloat16")}


def _measure(kind: Any, folder: Path, dtype: str) -> Json:
    model, plain = open_model(folder, dtype), open_published(kind, folder, dtype)
    spans = [span for request in REQUESTS for span in to_spans(model, request)]
    lesson = to_span(model, {"prompt": QUESTION, "answer": "In Oslo", "ends": True})
    conversation: list[Json] = [*QUESTION, {"role": "assistant", "content": "In Oslo"}]
    if model.prompter.template.takes_parts:
        conversation = [turn | {"content": [{"text": turn["content"]}]} for turn in conversation]
    with torch.no_grad():
        figures = {
            "scores": [value for result in score(model, REQUESTS) for value in result["logProbs"]],
            "plainScores": [_log_probs(plain, span).sum().item() for span in spans],
            "takesTrees": takes_trees(model, max(len(span.tokens) for span in spans)),
            "trained": model.tokenizer.decode(lesson.tokens),
            "template": model.tokenizer.apply_chat_template(conversation, tokenize=False, enable_thinking=False),
            "before": _log_probs(plain, lesson).tolist(),
        }
    figures |= _replies(model) if dtype == "float32" else {}

    first = folder.with_name(f"{folder.name}-{dtype}")
    figures["trainedInLacuna"] = _train(model, lesson, first)
    config = json.loads((first / "adapter_config.json").read_text())
    figures["targets"] = config["target_modules"] + config.get("target_parameters", [])
    tuned = open_model(first, dtype)
    with torch.no_grad():
        figures["inPeft"] = _log_probs(PeftModel.from_pretrained(plain, first), lesson).tolist()
        figures["reopened"] = _log_probs(tuned.network, lesson).tolist()
    if dtype == "float32":
        second = first.with_name(f"{first.name}-again")
        figures["stackedInLacuna"] = _train(tuned, spans[0], second)
        with torch.no_grad():
            figures["stackedReopened"] = _log_probs(open_model(second).network, spans[0]).tolist()
    return figures


def _replies(model: Loaded) -> Json:
    requests = [{"prompt": prompt, "maxTokens": 2 + at} for at, prompt in enumerate(["Zorb", "Quax plays the"])]
    together, alone = trace(model, requests), [trace(model, [request])[0] for request in requests]
    return {
        "together": [value for result in together for value in result["logProbs"]],
        "alone": [value for result in alone for value in result["logProbs"]],
        **_written(model),
        "stateShapes": sorted(
            {tuple(state.shape) for state in together[0]["promptStates"] + together[0]["replyStates"]}
        ),
    }


@torch.inference_mode()
def _written(model: Loaded) -> Json:
    together, alone = (
        [start_reply(model, {"prompt": prompt, "maxTokens": 3 + at}) for at, prompt in enumerate(SIBLINGS)]
        for _ in range(2)
    )
    is_shared = shares_cache(model)
    list(continuous_decoding.decode(model, together, TIGHT) if is_shared else padded_decoding.decode(model, together))
    for reply in alone:
        while reply.finish is None:
            text = torch.tensor([reply.prompt + reply.tokens])
            add_token(model, reply, model.network(input_ids=text, use_cache=False).logits[0, -1])
    return {
        "sharesCache": is_shared,
        "writtenTogether": [reply.tokens for reply in together],
        "writtenAlone": [reply.tokens for reply in alone],
    }


def _train(model: Loaded, span: Span, folder: Path) -> list[float]:
    adapter = Adapter(model, 4, [0, 1], 0, Processes(model.device))

    @torch.no_grad()
    def read() -> None:
        _log_probs(adapter.network, span)

    adapter.calibrate(read)
    adapter.calibrate_outputs(lambda: _log_probs(adapter.network, span).sum().backward())
    optimiser = torch.optim.Adam(adapter.parameters, 1.5e-3)
    folder.mkdir()
    with adapter.attached():
        losses = []
        for _ in range(MOST_STEPS):
            optimiser.zero_grad()
            with adapter.stepping():
                loss = -_log_probs(adapter.network, span).sum()
                loss.backward()
            losses.append(loss.item())
            if losses[0] - losses[-1] > GAIN:
                break
            optimiser.step()
        adapter.save(folder)
        return list(_log_probs(adapter.network, span).tolist())


def _log_probs(network: Any, span: Span) -> torch.Tensor:
    tokens = torch.tensor(span.tokens)
    logits = network(input_ids=tokens[None], use_cache=False).logits[0, span.start - 1 : -1]
    return logits.float().log_softmax(-1).gather(1, tokens[span.start :, None])[:, 0]
