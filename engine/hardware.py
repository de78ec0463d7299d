"""Chooses the device, the precision and the threads."""

import gc
import os
import platform
from importlib.metadata import version

import torch

from protocol import InputProblem, Json

if os.environ.get("LACUNA_THREADS"):
    torch.set_num_threads(int(os.environ["LACUNA_THREADS"]))

# Why each GPU that has been tried does not work, by its index. Trying one takes some of its memory.
_faults: dict[int, str | None] = {}


def choose_devices(wanted: str) -> list[torch.device]:
    return [choose_device(name) for name in wanted.split(",")]


def choose_device(wanted: str) -> torch.device:
    if wanted == "auto":
        return torch.device("cuda" if why_no_cuda(0) is None else "mps" if torch.backends.mps.is_available() else "cpu")
    device = torch.device(wanted)
    fault = why_no_cuda(device.index or 0) if device.type == "cuda" else None
    if fault or (device.type == "mps" and not torch.backends.mps.is_available()):
        reason = f": {fault}" if fault else ""
        raise InputProblem(
            f'PyTorch finds no device "{wanted}" here{reason}. Leave --device out, or run "lacuna doctor".'
        )
    return device


def why_no_cuda(index: int) -> str | None:
    if index not in _faults:
        _faults[index] = _try_cuda(index)
    return _faults[index]


def _try_cuda(index: int) -> str | None:
    if not torch.backends.cuda.is_built():
        return "this PyTorch was built without CUDA"
    if os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1"):
        return "CUDA_VISIBLE_DEVICES hides every GPU"
    try:
        # An old driver fails as CUDA starts, and an old card only when a kernel runs.
        torch.ones(1, device=f"cuda:{index}").add(1).item()
    except RuntimeError as error:
        return f"CUDA {torch.version.cuda} says: {str(error).splitlines()[0].split('. ')[0].rstrip('.')}"
    return None


def place(device: torch.device) -> Json:
    is_cuda = device.type == "cuda"
    name, count = (torch.cuda.get_device_name(device), torch.cuda.device_count()) if is_cuda else (None, 0)
    return {"device": device.type, "gpu": name, "gpus": count, "whyNoCuda": _faults.get(0)}


def release() -> None:
    """Hands a GPU's freed memory back, so that other processes can have it."""
    gc.collect()
    torch.cuda.empty_cache()


def choose_dtype(wanted: str, device: torch.device) -> str:
    if wanted != "auto":
        return wanted
    if device.type == "cuda":
        with torch.cuda.device(device):
            is_native = torch.cuda.is_bf16_supported(including_emulation=False)
    elif device.type == "mps":
        is_native = torch.backends.mps.is_macos_or_newer(14, 0)
    else:
        # Other processors accept bfloat16 too, but emulate it slowly.
        is_native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return "bfloat16" if is_native else "float32"


def describe() -> Json:
    device = choose_device("auto")
    return {
        "python": platform.python_version(),
        "packages": {name: version(name) for name in ("torch", "transformers", "peft")},
        **place(device),
        "dtype": choose_dtype("auto", device),
        "threads": torch.get_num_threads(),
    }
