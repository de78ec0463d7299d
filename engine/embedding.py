"""Sentence embeddings, pooled as the model's Sentence Transformers files prescribe."""

import torch

from loading import Loaded, read_json
from packing import by_length, padded
from prompts import as_text, opening_token
from protocol import Json

CPU_BATCH_TOKENS = 1024
GPU_BATCH_TOKENS = 16384


@torch.inference_mode()
def embed(model: Loaded, requests: list[str]) -> list[Json]:
    pooling = read_json(model.folder / "1_Pooling" / "config.json")
    limit = read_json(model.folder / "sentence_bert_config.json").get("max_seq_length") or 512
    texts = [as_text(model.tokenizer, text) for text in requests]
    encoded = model.tokenizer(texts, truncation=True, max_length=min(limit, model.context_length))["input_ids"]
    sequences = [tokens or [opening_token(model.tokenizer)] for tokens in encoded]

    vectors: dict[int, torch.Tensor] = {}
    batch_tokens = CPU_BATCH_TOKENS if model.device.type == "cpu" else GPU_BATCH_TOKENS
    for batch in by_length([len(tokens) for tokens in sequences], batch_tokens):
        tokens, mask = padded([sequences[index] for index in batch], model.device, left=False)
        states = model.network(input_ids=tokens, attention_mask=mask).last_hidden_state.float()
        vectors.update(zip(batch, torch.nn.functional.normalize(_pool(states, mask, pooling)), strict=True))
    return [
        {"vector": vectors[index], "usage": {"inputTokens": len(tokens), "outputTokens": 0, "usd": 0}}
        for index, tokens in enumerate(sequences)
    ]


def _pool(states: torch.Tensor, mask: torch.Tensor, pooling: Json) -> torch.Tensor:
    if pooling.get("pooling_mode_cls_token") or pooling.get("pooling_mode") == "cls":
        return states[:, 0]
    if pooling.get("pooling_mode_lasttoken") or pooling.get("pooling_mode") == "lasttoken":
        return states[range(len(states)), mask.sum(1) - 1]
    # The sum has the direction of the mean.
    return (states * mask[..., None]).sum(1)
