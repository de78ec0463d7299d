"""The probability that one text follows from another, by a model that was trained on natural language inference."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch

from loading import Loaded
from packing import by_length
from prompts import as_text
from protocol import Json

MAX_TOKENS = 512
CPU_BATCH_TOKENS = 384
GPU_BATCH_TOKENS = 16384


@torch.inference_mode()
def entail(model: Loaded, requests: list[Json]) -> list[Json]:
    tokenizer = model.tokenizer
    label = next(index for index, name in model.network.config.id2label.items() if name.lower() == "entailment")
    pairs = [
        tokenizer(
            as_text(tokenizer, request["premise"]),
            as_text(tokenizer, request["hypothesis"]),
            truncation=True,
            max_length=min(MAX_TOKENS, model.context_length),
        )
        for request in requests
    ]
    lengths = [len(pair["input_ids"]) for pair in pairs]

    probabilities: dict[int, float] = {}
    for batch in by_length(lengths, CPU_BATCH_TOKENS if model.device.type == "cpu" else GPU_BATCH_TOKENS):
        inputs = tokenizer.pad([pairs[index] for index in batch], return_tensors="pt").to(model.device)
        with _near_distances(model.network, inputs["input_ids"].shape[1]):
            logits = model.network(**inputs).logits.float()
        probabilities.update(zip(batch, logits.softmax(-1)[:, label].tolist(), strict=True))
    return [
        {"probability": probabilities[index], "usage": {"inputTokens": length, "outputTokens": 0, "usd": 0}}
        for index, length in enumerate(lengths)
    ]


@contextmanager
def _near_distances(network: Any, length: int) -> Iterator[None]:
    """Each of DeBERTa's layers multiplies by the embeddings of 512 distances. It gets only those that a batch has."""
    if network.config.model_type != "deberta-v2" or not network.config.relative_attention:
        yield
        return
    encoder = network.base_model.encoder
    attentions, embeddings = [layer.attention.self for layer in encoder.layer], encoder.get_rel_embedding()
    whole = attentions[0].pos_ebd_size
    span = min(whole, length)
    encoder.get_rel_embedding = lambda: embeddings[whole - span : whole + span]
    for attention in attentions:
        attention.pos_ebd_size = span
    try:
        yield
    finally:
        del encoder.get_rel_embedding
        for attention in attentions:
            attention.pos_ebd_size = whole
