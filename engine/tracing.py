"""Greedy decoding that keeps each layer's mean state. States are pooled after every pass, and never held by token."""

from dataclasses import dataclass, field
from typing import Any

import torch

from loading import Loaded
from padded_decoding import decode
from prompts import too_long
from protocol import Json
from replies import Reply, start_reply


@dataclass
class Pool:
    """Both tensors have a row for each layer."""

    prompt_mean: torch.Tensor
    reply_sum: torch.Tensor
    log_probs: list[float] = field(default_factory=list)


@torch.inference_mode()
def trace(model: Loaded, requests: list[Json]) -> list[Json]:
    replies = [start_reply(model, request | {"thinking": False}) for request in requests]
    pools: dict[int, Pool] = {}

    def observe(batch: list[Reply], output: Any) -> None:
        # The first entry holds the token embeddings, which no layer has touched.
        # Gemma 3n carries several streams side by side, and its layers work on the first.
        layers = [layer[0] if layer.dim() == 4 else layer for layer in output.hidden_states[1:]]
        latest = torch.stack([layer[:, -1] for layer in layers], 1).float()
        log_probs = output.logits[:, -1].float().log_softmax(-1)
        for row, reply in enumerate(batch):
            if id(reply) not in pools:
                means = [layer[row, -len(reply.prompt) :].float().mean(0) for layer in layers]
                pools[id(reply)] = Pool(torch.stack(means), torch.zeros_like(latest[row]))
            pools[id(reply)].reply_sum += latest[row]
            pools[id(reply)].log_probs.append(float(log_probs[row, reply.tokens[-1]]))

    list(decode(model, replies, observe, output_hidden_states=True))
    return [_result(model, reply, pools.get(id(reply))) for reply in replies]


def _result(model: Loaded, reply: Reply, pool: Pool | None) -> Json:
    usage = {"inputTokens": len(reply.prompt), "outputTokens": len(reply.tokens), "usd": 0}
    failed = {"text": "", "promptStates": [], "replyStates": [], "logProbs": [], "usage": usage}
    if pool is None:
        return {**failed, "error": too_long(len(reply.prompt), model.context_length)}
    if not (pool.prompt_mean.isfinite().all() and pool.reply_sum.isfinite().all()):
        return {**failed, "error": "The model's hidden states are not finite numbers."}
    result = {
        "text": model.tokenizer.decode(reply.tokens, skip_special_tokens=True),
        "promptStates": list(pool.prompt_mean),
        "replyStates": list(pool.reply_sum / len(reply.tokens)),
        "logProbs": pool.log_probs,
        "usage": usage,
    }
    if reply.request.get("dropoutPasses") and _has_dropout(model.network):
        result["dropoutLogProbs"] = _read_with_dropout(model, reply)
    return result


def _has_dropout(network: torch.nn.Module) -> bool:
    # Attention applies its dropout as a function, so only the rate is there to find.
    names = ("p", "attention_dropout", "dropout")
    rates = (getattr(module, name, None) for module in network.modules() for name in names)
    return any(isinstance(rate, float) and rate > 0 for rate in rates)


def _read_with_dropout(model: Loaded, reply: Reply) -> list[list[float]]:
    """For each pass, the log-probabilities of the reply's tokens. The fixed seed makes the result repeatable."""
    passes, count = reply.request["dropoutPasses"], len(reply.tokens)
    tokens = torch.tensor([reply.prompt + reply.tokens] * passes, device=model.device)
    torch.manual_seed(0)
    try:
        logits = model.network.train()(input_ids=tokens[:, :-1], use_cache=False, logits_to_keep=count).logits
    finally:
        model.network.eval()
    return list(logits[:, -count:].float().log_softmax(-1).gather(-1, tokens[:, -count:, None])[..., 0].tolist())
