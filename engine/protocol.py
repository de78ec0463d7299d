"""Frames on stdio: two little-endian uint32 lengths, then that much JSON and that many bytes of float32."""

import json
import os
import queue
import struct
import sys
import threading
from typing import Any

Json = dict[str, Any]

# Libraries print. Keep the real stdout for frames, and send everything else to stderr.
_frames = os.fdopen(os.dup(1), "wb")
os.dup2(2, 1)
_writing = threading.Lock()


class InputProblem(Exception):
    """The user asked for something that cannot be done."""


class Failure(Exception):
    """Something went wrong that the message explains in full."""


def send(message: Json) -> None:
    """Tensors in the message travel as binary floats, and arrive as Float32Arrays."""
    payload = bytearray()

    def as_floats(tensor: Any) -> Json:
        start = len(payload)
        payload.extend(tensor.detach().float().cpu().numpy().astype("<f4").tobytes())
        return {"$bytes": [start, len(payload)]}

    head = json.dumps(message, default=as_floats, allow_nan=False).encode()
    with _writing:
        _frames.write(struct.pack("<II", len(head), len(payload)) + head + payload)
        _frames.flush()


def report(**event: Any) -> None:
    """Tells the caller how the current request is going."""
    send({"event": event})


def listen() -> "queue.Queue[Json]":
    """Reads a request a line. When stdin closes the parent is gone, and the engine ends at once, busy or not."""
    requests: queue.Queue[Json] = queue.Queue()

    def read() -> None:
        try:
            for line in sys.stdin.buffer:
                requests.put(json.loads(line))
        finally:
            os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    return requests
