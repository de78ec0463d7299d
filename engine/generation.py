"""Writes replies, by continuous batching where the model's attention allows it."""

import torch

import continuous_decoding
import padded_decoding
from attention import Cache, Reading
from loading import Loaded
from protocol import Json, is_out_of_memory, report
from replies import result_of, start_reply
from scoring import LARGEST_LEAK

# As a share of the largest logit.
TOLERANCES = {"float32": 1e-3, "bfloat16": 0.05, "int8": 0.1}


@torch.inference_mode()
def generate(model: Loaded, requests: list[Json]) -> list[Json]:
    """Each result is also reported as soon as it stands, so that the caller can store it."""
    replies = [start_reply(model, request) for request in requests]
    numbers = {id(reply): number for number, reply in enumerate(replies)}
    for reply in (continuous_decoding if shares_cache(model) else padded_decoding).decode(model, replies):
        report(number=numbers[id(reply)], result=result_of(model, reply))
    return [result_of(model, reply) for reply in replies]


def shares_cache(model: Loaded) -> bool:
    if model.shares_cache is None:
        config = model.network.config.get_text_config()
        # No short trial shows these: attention in chunks, and positions that change when one text of a row is long.
        is_unusual = getattr(config, "attention_chunk_size", 0) or "longrope" in str(
            getattr(config, "rope_parameters", "")
        )
        is_plain = config._attn_implementation == "sdpa" and not is_unusual
        model.shares_cache = is_plain and _remembers_through_cache(model)
    return model.shares_cache


def _remembers_through_cache(model: Loaded) -> bool:
    """A text is read in two passes, once beside each of two others. Recurrent layers would take in the neighbour."""
    text = model.prompter.continued("", ["A b c d e f g h"])[0][:6]
    cache, places = Cache(model, 8), list(range(6))
    try:
        cache.read([Reading(text[:3], places[:3], 0)])
        first, second = (
            cache.read([Reading(other, [6, 7], 0), Reading(text[3:], places, 3)])[1].float()
            for other in (text[:2], text[2:4])
        )
    except Exception as error:
        if is_out_of_memory(error):
            raise
        return False
    plain = model.network(input_ids=torch.tensor([text], device=model.device), use_cache=False).logits[0, 3:].float()
    size = plain.abs().max()
    is_apart = (first - second).abs().max() < LARGEST_LEAK * size
    return bool(cache.layers and is_apart and (first - plain).abs().max() < TOLERANCES[model.dtype] * size)
