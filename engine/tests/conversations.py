"""What each family's template makes of a question, and what is left of a reply that reasons."""

from dataclasses import replace
from typing import Any

from attention import shares_cache
from generation import generate
from loading import Loaded
from protocol import Json
from replies import start_reply
from spans import to_span, to_spans

from .templates import FAMILIES, make_tokenizer

QUESTION = [{"role": "user", "content": "Q"}]


def with_family(model: Loaded, family: str) -> Loaded:
    return replace(model, tokenizer=make_tokenizer(FAMILIES[family]))


def measure_prompts(model: Loaded) -> Json:
    decode = model.tokenizer.decode
    (scored,) = to_spans(model, {"context": QUESTION, "continuations": ["A"]})
    trained = to_span(model, {"prompt": QUESTION, "answer": "A", "ends": True})
    modes = {"on": True, "off": False}
    return {
        "scored": [decode(scored.tokens[: scored.start]), decode(scored.tokens[scored.start :])],
        "taught": decode(trained.tokens[trained.start :]),
        "plain": decode(model.prompter.continued("P", [""])[0]),
        "instructed": decode(model.prompter.continued([{"role": "system", "content": "SYSTEM"}, *QUESTION], ["A"])[0]),
        **{name: decode(model.prompter.to_answer(QUESTION, thinking)[0]) for name, thinking in modes.items()},
    }


def reply_to(model: Loaded, script: str, request: Json) -> Json:
    """The model is made to prefer the script's tokens, one after the other."""
    tokens = start_reply(model, {"prompt": QUESTION, **request}).prompt
    tokens += model.tokenizer(script, add_special_tokens=False)["input_ids"]

    def prefer(_network: Any, _inputs: Any, named: Json, output: Any) -> None:
        for row, position in enumerate(named["position_ids"][0, named["logits_to_keep"]].tolist()):
            output.logits[0, row, tokens[position + 1 : position + 2]] += 1000

    assert shares_cache(model)
    with model.network.register_forward_hook(prefer, with_kwargs=True):
        return dict(generate(model, [{"prompt": QUESTION, **request}])[0])
