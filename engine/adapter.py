"""A LoRA adapter on a model's feed-forward layers, which is saved as a plain PEFT folder."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from checking import quantisation_of
from loading import Loaded
from processes import Processes
from projections import Factors, Projection, RoutedProjection
from protocol import InputProblem, Json
from targets import is_routed, targets_of
from weights import adapter_keys, read_json

PEFT_PREFIX = "base_model.model."
EXPERTS_MATRIX = ".down_proj"


def why_no_training(model: Loaded) -> str | None:
    if model.dtype == "int8":
        return "A model cannot be trained in int8. Add --dtype auto."
    if quantisation_of(model.network.config):
        return f"hf:{model.name} is quantised, and so cannot be trained. Name the model that it was made from."
    return None


def why_no_adapter(model: Loaded) -> str | None:
    if (earlier := read_json(model.folder / "adapter_config.json")) and not _is_stackable(model, earlier):
        return f"hf:{model.name} is not a plain LoRA adapter. Merge it into its base, or use --full."
    return None if targets_of(model.network) else f"hf:{model.name} has no layer that Lacuna can adapt. Use --full."


def _is_stackable(model: Loaded, config: Json) -> bool:
    """Whether an adapter holds nothing but LoRA matrices of one rank, under the published class's names."""
    extras = ("use_dora", "rank_pattern", "alpha_pattern", "modules_to_save", "lora_bias")
    modules = _published_modules(model)
    names = [re.sub(r"\.lora_[AB]\.weight$", "", key).removeprefix(PEFT_PREFIX) for key in adapter_keys(model.folder)]
    return (
        config.get("peft_type") == "LORA"
        and not any(map(config.get, extras))
        and all(name.endswith(EXPERTS_MATRIX) for name in config.get("target_parameters") or [])
        and all(name in modules for name in names)
    )


def _published_modules(model: Loaded) -> dict[str, Any]:
    return {model.published_name(name): module for name, module in model.network.named_modules()}


class Adapter:
    """Adapts the matrix through which each block's feed-forward layer writes. The model's own weights never change."""

    def __init__(self, model: Loaded, rank: int, layers: list[float], seed: int, processes: Processes) -> None:
        if obstacle := why_no_training(model) or why_no_adapter(model):
            raise InputProblem(obstacle)
        self.model, self.network, self.processes = model, model.network, processes
        self.earlier = read_json(model.folder / "adapter_config.json")
        targets = targets_of(self.network)
        first = min(round(layers[0] * len(targets)), len(targets) - 1)
        self.targets = targets[first : max(first + 1, round(layers[1] * len(targets)))]
        # The experts that a token meets share the rank between them.
        is_shared = any(is_routed(target.module) for target in self.targets)
        sharers = getattr(self.network.config.get_text_config(), "num_experts_per_tok", 1) if is_shared else 1
        self.rank = -(-rank // sharers)

        names = {module: name for name, module in _published_modules(model).items()}
        generator = torch.Generator().manual_seed(seed)
        self.projections = {
            names[module]: (RoutedProjection if is_routed(module) else Projection)(module, self.rank, generator)
            for module in (target.module for target in self.targets)
        }
        self.parameters = [matrix for part in self.projections.values() for matrix in (part.a, part.b)]

    def calibrate(self, read: Callable[[], None]) -> None:
        """`read` passes the text that must not change through the network.

        An update is sized by what it is added to: the hidden state, or the layer's output if that is rescaled first.
        """
        sizes: defaultdict[Any, list[float]] = defaultdict(list)

        def measure(module: Any, states: torch.Tensor) -> None:
            sizes[module].append(states.float().norm(dim=-1).median().item())

        middle = self.targets[len(self.targets) // 2].block
        with ExitStack() as hooks:
            hooks.enter_context(
                middle.register_forward_pre_hook(
                    lambda block, given, named: measure(block, given[0] if given else named["hidden_states"]),
                    with_kwargs=True,
                )
            )
            for projection in self.projections.values():
                hooks.enter_context(projection.module.register_forward_pre_hook(projection.observe))
                hooks.enter_context(projection.module.register_forward_hook(lambda part, _, out: measure(part, out)))
            read()
        measured = [sizes[middle if target.writes_directly else target.module] for target in self.targets]
        sums, counts = (self.processes.totals(list(map(count, measured))) for count in (sum, len))
        projections = list(self.projections.values())
        self.processes.add_up(tensor for projection in projections for tensor in projection.observed())
        for at, projection in enumerate(projections):
            projection.whiten(sums[at] / counts[at], self.processes.owns(at))
        self.processes.add_up(tensor for projection in projections for tensor in projection.inverses())

    def calibrate_outputs(self, differentiate: Callable[[], None]) -> None:
        """`differentiate` passes some of that text forward and backward."""
        self.network.requires_grad_(False)
        with ExitStack() as hooks:
            for projection in self.projections.values():
                hooks.enter_context(projection.module.register_forward_hook(projection.watch_gradient))
            differentiate()
        outputs = [projection.outputs for projection in self.projections.values()]
        self.processes.add_up(tensor for whitening in outputs for tensor in whitening.observed())
        for at, projection in enumerate(self.projections.values()):
            projection.whiten_outputs(self.processes.owns(at))
        self.processes.add_up(tensor for whitening in outputs for tensor in whitening.inverses)

    @contextmanager
    def stepping(self) -> Iterator[None]:
        """Folds the factors once for all the rows of a step, and then passes their gradients on to the parameters."""
        pairs: list[tuple[Any, torch.Tensor]] = []
        for projection in self.projections.values():
            a, b = projection.factors()
            projection.held = (a.detach().requires_grad_(), b.detach().requires_grad_())
            pairs += zip((a, b), projection.held, strict=True)
        yield
        for folded, held in pairs:
            if held.grad is not None:
                folded.backward(held.grad)
        for projection in self.projections.values():
            projection.held = None

    @contextmanager
    def attached(self) -> Iterator[None]:
        self.network.requires_grad_(False)
        with ExitStack() as hooks:
            for projection in self.projections.values():
                hooks.enter_context(projection.module.register_forward_hook(projection.adapt))
            yield

    @torch.no_grad()
    def save(self, folder: Path) -> None:
        """If the model is an adapter itself, the two are stacked into one, on the first one's base."""
        layers = [{name: part.factors() for name, part in self.projections.items()}]
        layers += [self._earlier_factors()] if self.earlier else []
        rank = self.rank + self.earlier.get("r", 0)
        names = sorted({name for layer in layers for name in layer})
        tensors = {}
        for name in names:
            for side, letter in enumerate("AB"):
                stacked = torch.cat([layer[name][side].cpu() for layer in layers if name in layer], 1)
                whole = torch.nn.functional.pad(stacked, (0, 0, 0, rank - stacked.shape[1]))
                tensors[f"{PEFT_PREFIX}{name}.lora_{letter}.weight"] = whole.flatten(side, side + 1).contiguous()
        routed = [
            name for name, module in _published_modules(self.model).items() if name in names and is_routed(module)
        ]
        config = {
            "peft_type": "LORA",
            "task_type": "CAUSAL_LM",
            "base_model_name_or_path": self.earlier.get("base_model_name_or_path", self.model.name),
            "target_modules": [name for name in names if name not in routed],
            **({"target_parameters": [name + EXPERTS_MATRIX for name in routed]} if routed else {}),
            "r": rank,
            "lora_alpha": rank,
        }
        (folder / "adapter_config.json").write_text(f"{json.dumps(config, indent=2)}\n", "utf-8")
        save_file(tensors, folder / "adapter_model.safetensors", {"format": "pt"})

    def _earlier_factors(self) -> dict[str, Factors]:
        tensors, rank = load_file(self.model.folder / "adapter_model.safetensors"), self.earlier["r"]
        scale = self.earlier["lora_alpha"] / (rank**0.5 if self.earlier.get("use_rslora") else rank)
        names = [key.removesuffix(".lora_A.weight") for key in tensors if key.endswith(".lora_A.weight")]
        return {
            name.removeprefix(PEFT_PREFIX): (
                tensors[f"{name}.lora_A.weight"].float().unflatten(0, (-1, rank)),
                tensors[f"{name}.lora_B.weight"].float().unflatten(1, (rank, -1)) * scale,
            )
            for name in names
        }
