"""Writes replies, by continuous batching where the model's attention allows it."""

import torch

import continuous_decoding
import padded_decoding
from attention import shares_cache
from loading import Loaded
from protocol import Json, report
from replies import result_of, start_reply


@torch.inference_mode()
def generate(model: Loaded, requests: list[Json]) -> list[Json]:
    """Each result is also reported as soon as it stands, so that the caller can store it."""
    replies = [start_reply(model, request) for request in requests]
    numbers = {id(reply): number for number, reply in enumerate(replies)}
    for reply in (continuous_decoding if shares_cache(model) else padded_decoding).decode(model, replies):
        report(number=numbers[id(reply)], result=result_of(model, reply))
    return [result_of(model, reply) for reply in replies]
