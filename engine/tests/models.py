"""Tiny models with random weights, saved as their publishers save the real ones."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
import transformers

from loading import Loaded, load
from protocol import Json

from .quantising import to_fp8, to_mxfp4
from .templates import FAMILIES, make_tokenizer

CORE = {"vocab_size": 272, "hidden_size": 32, "num_hidden_layers": 2, "initializer_range": 0.1}
CORE |= {"pad_token_id": 0, "bos_token_id": 1, "eos_token_id": 258}
HEADS = CORE | {"num_attention_heads": 2, "num_key_value_heads": 2, "intermediate_size": 48}
TEXT = HEADS | {"head_dim": 16}
EXPERTS = {"num_experts_per_tok": 2, "moe_intermediate_size": 16}
VISION = {"hidden_size": 64, "intermediate_size": 256, "num_hidden_layers": 2, "num_attention_heads": 2}
SLIDING = {"layer_types": ["sliding_attention", "full_attention"]}
PER_LAYER = SLIDING | {"vocab_size_per_layer_input": 272, "hidden_size_per_layer_input": 64, "num_kv_shared_layers": 0}
QWEN35 = TEXT | {
    "layer_types": ["linear_attention", "full_attention"],
    **{"linear_num_key_heads": 2, "linear_num_value_heads": 2, "linear_key_head_dim": 8, "linear_value_head_dim": 8},
}
QWEN35_VISION = {"depth": 2, "hidden_size": 64, "intermediate_size": 256, "num_heads": 2, "out_hidden_size": 32}
LATENT = {"q_lora_rank": 8, "kv_lora_rank": 8, "qk_rope_head_dim": 8, "qk_nope_head_dim": 8, "v_head_dim": 16}
SHARED = EXPERTS | {"n_routed_experts": 4, "n_group": 1, "topk_group": 1, "first_k_dense_replace": 1}


@dataclass(frozen=True)
class Architecture:
    published: str
    family: str
    settings: Json
    quantise: Callable[[Path], None] | None = None


ARCHITECTURES = {
    "llama": Architecture("LlamaForCausalLM", "llama", TEXT),
    "qwen2": Architecture("Qwen2ForCausalLM", "chatml", HEADS),
    "qwen3": Architecture("Qwen3ForCausalLM", "qwen3", TEXT),
    "qwen3-moe": Architecture("Qwen3MoeForCausalLM", "qwen3", TEXT | EXPERTS | {"num_experts": 4}),
    "qwen3.5": Architecture(
        "Qwen3_5ForConditionalGeneration", "qwen3.5", {"text_config": QWEN35, "vision_config": QWEN35_VISION}
    ),
    "qwen3.5-moe": Architecture(
        "Qwen3_5MoeForConditionalGeneration",
        "qwen3.5",
        {
            "text_config": QWEN35 | EXPERTS | {"num_experts": 4, "shared_expert_intermediate_size": 16},
            "vision_config": QWEN35_VISION,
        },
    ),
    "gemma2": Architecture("Gemma2ForCausalLM", "gemma", TEXT),
    "gemma3": Architecture(
        "Gemma3ForConditionalGeneration",
        "gemma",
        {"text_config": TEXT | SLIDING, "vision_config": VISION | {"image_size": 32}, "mm_tokens_per_image": 4},
    ),
    "gemma3n": Architecture(
        "Gemma3nForConditionalGeneration",
        "gemma",
        {
            "text_config": TEXT | PER_LAYER | {"laurel_rank": 4, "activation_sparsity_pattern": [0.0, 0.0]},
            "vision_config": {"hidden_size": 8, "vocab_offset": 272},
            "audio_config": {"hidden_size": 16, "conf_num_hidden_layers": 1, "vocab_offset": 400},
        },
    ),
    "gemma4": Architecture(
        "Gemma4ForConditionalGeneration", "gemma4", {"text_config": TEXT | PER_LAYER | {"global_head_dim": 16}}
    ),
    "phi": Architecture("PhiForCausalLM", "phi", HEADS),
    "phi3": Architecture("Phi3ForCausalLM", "phi", HEADS),
    "mistral": Architecture("MistralForCausalLM", "mistral", TEXT),
    "mistral-window": Architecture("MistralForCausalLM", "mistral", TEXT | {"sliding_window": 5}),
    "mixtral": Architecture("MixtralForCausalLM", "mistral", TEXT | {"num_local_experts": 4}),
    "mistral3": Architecture(
        "Mistral3ForConditionalGeneration",
        "magistral",
        {"text_config": TEXT | {"model_type": "mistral"}, "vision_config": VISION | {"model_type": "pixtral"}},
    ),
    "lfm2": Architecture("Lfm2ForCausalLM", "chatml", HEADS | {"layer_types": ["conv", "full_attention"]}),
    "nemotron-h": Architecture(
        "NemotronHForCausalLM",
        "nemotron",
        {name: value for name, value in TEXT.items() if name != "num_hidden_layers"}
        | {"hybrid_override_pattern": "M-*-", "mamba_num_heads": 4, "mamba_head_dim": 16, "n_groups": 1}
        | {"ssm_state_size": 4, "chunk_size": 16},
    ),
    "deepseek-v3": Architecture("DeepseekV3ForCausalLM", "deepseek", HEADS | LATENT | SHARED),
    "glm4-moe": Architecture("Glm4MoeForCausalLM", "glm", TEXT | SHARED),
    "gpt-oss": Architecture("GptOssForCausalLM", "gpt-oss", TEXT | {"num_local_experts": 4, "num_experts_per_tok": 2}),
    "gpt-oss-mxfp4": Architecture(
        "GptOssForCausalLM",
        "gpt-oss",
        TEXT | {"num_local_experts": 4, "num_experts_per_tok": 2, "intermediate_size": 32},
        to_mxfp4,
    ),
    "qwen3-fp8": Architecture("Qwen3ForCausalLM", "qwen3", TEXT, to_fp8),
    "mamba": Architecture("MambaForCausalLM", "chatml", CORE | {"state_size": 4}),
    "falcon": Architecture("FalconForCausalLM", "parts", CORE | {"num_attention_heads": 2}),
    "falcon-alibi": Architecture("FalconForCausalLM", "parts", CORE | {"num_attention_heads": 2, "alibi": True}),
    "gpt2": Architecture("GPT2LMHeadModel", "chatml", CORE | {"num_attention_heads": 2}),
}


def publish(architecture: Architecture, folder: Path) -> Any:
    """Saves the model, and gives its class."""
    kind = getattr(transformers, architecture.published)
    torch.manual_seed(0)
    with _without_timm():
        kind(kind.config_class(**architecture.settings)).save_pretrained(folder)
    if architecture.quantise:
        architecture.quantise(folder)
    make_tokenizer(FAMILIES[architecture.family]).save_pretrained(folder)
    return kind


def open_published(kind: Any, folder: Path, dtype: str) -> Any:
    with _without_timm():
        network = kind.from_pretrained(folder, dtype=dtype)
    return network.float() if dtype == "float32" else network


def _without_timm() -> AbstractContextManager[Any]:
    """Leaves Gemma 3n's class without the part that sees, which text does not pass."""

    def build(config: Any) -> Any:
        is_vision = config.model_type == "gemma3n_vision"
        return torch.nn.Identity() if is_vision else transformers.AutoModel.from_config(config)

    return patch("transformers.models.gemma3n.modeling_gemma3n.AutoModel", from_config=build)


def open_model(folder: Path | str, dtype: str = "float32", use: str = "language", device: str = "cpu") -> Loaded:
    return load({"name": str(folder), "use": use, "dtype": dtype, "device": device, "trustRemoteCode": False})
