"""A tiny DeBERTa's entailment in the engine, beside what Transformers gives by itself."""

from pathlib import Path

import torch
import transformers

from entailment import entail
from protocol import Json

from .models import HEADS, open_model
from .templates import FAMILIES, make_tokenizer

# A token is a byte, so the first pair has fewer distances than the model knows, and the second has more.
PAIRS = [{"premise": "Oslo.", "hypothesis": "Lima."}, {"premise": "Zorb is in Oslo. " * 3, "hypothesis": "It is."}]
RELATIVE = {"relative_attention": True, "position_buckets": 32, "share_att_key": True, "pos_att_type": ["p2c", "c2p"]}


@torch.no_grad()
def measure(folder: Path) -> Json:
    torch.manual_seed(0)
    settings = HEADS | RELATIVE | {"initializer_range": 0.5, "id2label": {0: "entailment", 1: "neutral"}}
    network = transformers.DebertaV2ForSequenceClassification(transformers.DebertaV2Config(**settings)).eval()
    tokenizer = make_tokenizer(FAMILIES["chatml"])
    network.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    model = open_model(folder, use="entailment")
    return {
        "probabilities": [entail(model, [pair])[0]["probability"] for pair in PAIRS],
        "expected": [
            network(**tokenizer(*pair.values(), return_tensors="pt")).logits.softmax(-1)[0, 0].item() for pair in PAIRS
        ],
    }
