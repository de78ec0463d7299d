"""Loads a language model, an adapter on its base, an embedding model or an entailment model."""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import torch

from checking import choose_class, lacks_package, not_causal, read_config
from hardware import choose_devices, choose_dtype
from matmul import prepack, quantise
from prompts import Prompter
from protocol import InputProblem, Json
from recipe import Recipe
from spreading import keep_ends_on, spread_over
from weights import adapter_keys, complete, locate, read_json

INSIDE = "model.language_model."


@dataclass
class Loaded:
    name: str
    network: Any
    tokenizer: Any
    folder: Path
    weights: str
    dtype: str
    device: torch.device
    use: str = "language"
    # True for a text model that was taken out of the class that was published.
    is_taken_out: bool = False
    # Whether it can read a token tree. Scoring finds out when first asked.
    takes_trees: bool | None = None
    # Whether its attention can use a cache that many texts share. That too is found out when first asked.
    shares_cache: bool | None = None

    @property
    def context_length(self) -> int:
        return getattr(self.network.config.get_text_config(), "max_position_embeddings", None) or 1 << 30

    def published_name(self, module: str) -> str:
        return re.sub(r"^model\.", INSIDE, module) if self.is_taken_out else module

    @cached_property
    def prompter(self) -> Prompter:
        return Prompter(self.tokenizer, self.name, self.network.generation_config.eos_token_id)

    @cached_property
    def recipe(self) -> Recipe:
        return Recipe(self.name, self.folder)


def load(model: Json) -> Loaded:
    try:
        return _load(model["name"], model["use"], model["trustRemoteCode"], model["device"], model["dtype"])
    except (OSError, ValueError, ImportError) as error:
        if isinstance(error, ModuleNotFoundError):
            raise
        needs_code = "trust_remote_code" in str(error)
        reason = "it runs code of its own, which needs --trust-remote-code." if needs_code else str(error).strip()
        raise InputProblem(f"Cannot load hf:{model['name']}: {reason.splitlines()[0]}") from error


def _load(name: str, use: str, trust: bool, wanted_device: str, wanted_dtype: str) -> Loaded:
    # An embedder or a judge is small.
    devices = choose_devices(wanted_device)[: None if use == "language" else 1]
    device = devices[0]
    dtype = choose_dtype(wanted_dtype, device)
    base_name = name
    folder = base = locate(name, trust)
    weights, adapted = [], []
    if adapter := read_json(folder / "adapter_config.json"):
        weights.append(complete(name, folder))
        adapted = adapter_keys(folder)
        base_name = adapter["base_model_name_or_path"]
        base = locate(base_name, trust)

    # All that can refuse the model comes before its weights are fetched.
    config = read_config(name, base, trust)
    if is_taken_out := use == "language" and lacks_package(config):
        config = config.get_text_config()
    kind = choose_class(name, config, use, adapted)
    # The import takes seconds, so it waits until the name is known to be good.
    from transformers import AutoTokenizer

    tokenizer_folder = folder if (folder / "tokenizer_config.json").exists() else base
    tokenizer = AutoTokenizer.from_pretrained(tokenizer_folder, trust_remote_code=trust)
    if use == "language":
        Prompter(tokenizer, name, None)
    elif use == "embedding":
        Recipe(name, folder)
    weights.insert(0, complete(base_name, base))

    floats = torch.bfloat16 if dtype == "bfloat16" else torch.float32
    placing = {"dtype": floats} | (spread_over(devices, kind, config, trust) if devices[1:] else {})
    network, report = kind.from_pretrained(
        base, config=config, use_safetensors=True, trust_remote_code=trust, output_loading_info=True, **placing
    )
    # Transformers fills missing weights with noise, which would pass for ignorance.
    if use == "language" and _lacks_text_weights(network, report["missing_keys"]):
        raise not_causal(name)
    if adapter:
        network = _merge(network, folder, is_taken_out)
    # Unpacked weights come in a precision of their own.
    for weight in network.parameters() if floats == torch.float32 else []:
        if weight.dtype == torch.bfloat16:
            weight.data = weight.data.float()
    if devices[1:]:
        keep_ends_on(network, device)
    else:
        network.to(device)
    network.eval()
    if dtype == "int8":
        quantise(network)
    prepack(network)
    return Loaded(name, network, tokenizer, folder, "+".join(weights), dtype, device, use, is_taken_out)


def _merge(network: Any, folder: Path, is_taken_out: bool) -> Any:
    from peft import PeftConfig, PeftModel

    config = PeftConfig.from_pretrained(str(folder))
    if is_taken_out and isinstance(config.target_modules, set):
        config.target_modules = {name.replace(INSIDE, "model.") for name in config.target_modules}
    renamed = {re.escape(INSIDE): "model."} if is_taken_out else None
    return PeftModel.from_pretrained(network, str(folder), config=config, key_mapping=renamed).merge_and_unload()


def _lacks_text_weights(network: Any, missing: list[str]) -> bool:
    """A model that also sees or hears may have been published without those parts."""
    is_inside = any("language_model" in name for name, _ in network.named_modules())
    return any(not is_inside or "language_model" in name or "lm_head" in name for name in missing)
