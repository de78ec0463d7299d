"""`python -m tests.capacity FOLDER NAME…` trains tiny models in the ways that save memory, into FOLDER/figures.json."""

import json
import sys
from functools import partial
from pathlib import Path
from unittest.mock import patch

import torch
from torch.utils.checkpoint import checkpoint

from generation import generate
from loading import Loaded
from processes import Processes
from protocol import Json
from scoring import score
from targets import blocks_of
from tracing import trace
from training import Training

from .apart import DevicesApart
from .models import ARCHITECTURES, open_model, publish
from .networks import REQUESTS, SIBLINGS

TEXTS = [[{"prompt": f"{name} is in", "answer": f" {name[::-1]}."}] for name in ("Zorb", "Quax", "Zoe", "Vil")]
PLAN = {
    **{"examples": TEXTS[:2], "anchors": TEXTS[2:], "aside": TEXTS[0], "rank": 4, "layers": [0, 1], "klWeight": 1},
    **{"steps": [{"examples": [0, 1], "anchors": [at], "learningRate": 1e-3, "checks": True} for at in (0, 1)]},
    **{"seed": 0, "rowShare": 1, "isLastTry": False, "checkpointSeconds": 1e9, "key": ""},
}
WAYS = ("adapter", "full")
TWO_DEVICES = "cpu:0,cpu:1"


def measure(folder: Path) -> Json:
    model, adapter = open_model(folder / "base"), folder / "plain-adapter"
    plain = {way: _train(model, folder / f"plain-{way}", way, recomputes=False) for way in WAYS}
    others = {"checkpointing": {way: _train(model, folder / way, way, recomputes=True) for way in WAYS}}
    figures: Json = {"whole": _answers(model), "adapted": _answers(open_model(adapter))}
    # A block's second run is not watched, so its tensors would seem to have changed devices.
    with DevicesApart(), patch("recomputing.checkpoint", partial(checkpoint, determinism_check="none")):
        spread = open_model(folder / "base", device=TWO_DEVICES)
        figures["places"] = [str(next(block.parameters()).device) for block in blocks_of(spread.network)]
        figures |= {"spread": _answers(spread), "adaptedSpread": _answers(open_model(adapter, device=TWO_DEVICES))}
        others["spread"] = {way: _train(spread, folder / way, way, recomputes=True) for way in WAYS}
    for way, usual in plain.items():
        figures[way] = {"saved": usual["saved"], "checks": usual["checks"]}
        for name, trained in others.items():
            difference = (trained[way]["update"] - usual["update"]).norm() / usual["update"].norm()
            figures[way][name] = {"difference": difference.item(), "saved": trained[way]["saved"]}
    return figures


def _answers(model: Loaded) -> Json:
    requests = [{"prompt": prompt, "maxTokens": 3} for prompt in SIBLINGS]
    return {
        "scores": [value for result in score(model, REQUESTS) for value in result["logProbs"]],
        "replies": [result["text"] for result in generate(model, requests)],
        "sharesCache": model.shares_cache,
        "states": [state.sum().item() for state in trace(model, requests)[0]["replyStates"]],
    }


def _train(model: Loaded, folder: Path, way: str, *, recomputes: bool) -> Json:
    """`saved` counts the numbers that are kept for the backward passes."""
    saved: list[int] = []

    def keep(tensor: torch.Tensor) -> torch.Tensor:
        saved.append(tensor.numel())
        return tensor

    own = {"full": way == "full", "gradientCheckpointing": recomputes, "folder": folder, "checkpoint": f"{folder}-"}
    training = Training(model, PLAN | own, Processes(model.device))
    before = _flat(training.tuned.parameters)
    with torch.autograd.graph.saved_tensors_hooks(keep, lambda tensor: tensor):
        training.run()
    checks = [likelihood for _, likelihood in training.checks]
    return {"update": _flat(training.tuned.parameters) - before, "saved": sum(saved), "checks": checks}


def _flat(parameters: list[torch.Tensor]) -> torch.Tensor:
    return torch.cat([parameter.detach().cpu().flatten() for parameter in parameters])


def main(folder: Path, names: list[str]) -> None:
    for name in names:
        publish(ARCHITECTURES[name], folder / name / "base")
    (folder / "figures.json").write_text(json.dumps({name: measure(folder / name) for name in names}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
