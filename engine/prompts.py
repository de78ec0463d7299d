"""Turns prompts into tokens."""

import functools
import re
from typing import Any

from protocol import Json

Prompt = str | list[Json]
Tokens = list[int]


def as_text(tokenizer: Any, text: str) -> str:
    """Breaks up any control token with a zero-width space, so that a document cannot end a turn."""
    text = text.encode("utf-8", "replace").decode()
    return _control_tokens(tokenizer).sub(lambda match: f"{match[0][0]}\u200b{match[0][1:]}", text)


@functools.lru_cache(maxsize=4)
def _control_tokens(tokenizer: Any) -> re.Pattern[str]:
    controls = [token.content for token in tokenizer.added_tokens_decoder.values() if token.special]
    return re.compile("|".join(map(re.escape, controls)) or "(?!)")


def render(tokenizer: Any, prompt: Prompt) -> str:
    if isinstance(prompt, str):
        return as_text(tokenizer, prompt)
    messages = [{**message, "content": as_text(tokenizer, message["content"])} for message in prompt]
    opening = messages.pop()["content"] if messages and messages[-1]["role"] == "assistant" else ""
    if tokenizer.chat_template:
        return f"{tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)}{opening}"
    turns = "".join(f"{message['role'].capitalize()}: {message['content']}\n" for message in messages)
    return f"{turns}Assistant:\n{opening}"


def encode(tokenizer: Any, prompt: Prompt, continuations: list[str]) -> list[Tokens]:
    """The tokens of the prompt followed by each continuation, as the tokeniser would split the whole text."""
    text = render(tokenizer, prompt)
    texts = [text + as_text(tokenizer, continuation) for continuation in continuations]
    # A chat template writes its own opening token.
    is_plain = isinstance(prompt, str) or not tokenizer.chat_template
    return list(tokenizer(texts, add_special_tokens=is_plain)["input_ids"])


def opening_token(tokenizer: Any) -> int:
    """What a text is conditioned on when nothing comes before it."""
    return int(tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id)


def too_long(length: int, limit: int) -> str:
    return f"The prompt has {length} tokens, and the model's context holds {limit}."
