"""A LoRA adapter that learns in whitened coordinates, and is saved as a plain PEFT folder.

A layer's update is B·A·W, where W whitens the layer's inputs on text that must not change. Gradient descent then moves
along the inverse covariance, as the closed-form edits of Meng et al. (arXiv 2210.07229) do: what many texts share is
damped, and what is peculiar to one fact is amplified. W is folded into A when the adapter is saved.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file, save_file

from loading import Loaded, read_json
from protocol import InputProblem

# Added to the covariance, as a share of its mean diagonal.
DAMPING = 0.03
# A wider layer is whitened in blocks, since a covariance takes the square of its width.
WIDEST_BLOCK = 4096
# Makes one learning rate suit any rank, width and size of hidden state.
GAIN = 570
PEFT_PREFIX = "base_model.model."


class Projection:
    """One adapted matrix."""

    def __init__(self, module: Any, rank: int, generator: torch.Generator) -> None:
        (outputs, self.width), device = _shape(module), module.weight.device
        self.module = module
        self.blocks = -(-self.width // WIDEST_BLOCK)
        # A starts at zero, so that the side which tells facts apart is learned in full and not drawn at random.
        self.a = torch.zeros(rank, self.width, device=device, requires_grad=True)
        self.b = (torch.randn(outputs, rank, generator=generator) / outputs**0.5).to(device).requires_grad_()
        self.matrices = [torch.zeros(len(part), len(part), device=device) for part in self._split(self.a[0])]
        self.seen = 0

    def observe(self, _module: Any, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0].reshape(-1, self.width).float()
        # A few tokens, such as the first, have states so large that they would be all of the covariance.
        rows = torch.nn.functional.normalize(rows) * rows.norm(dim=1).median()
        for covariance, part in zip(self.matrices, self._split(rows), strict=True):
            covariance.addmm_(part.T, part)
        self.seen += len(rows)

    def whiten(self, state_size: float) -> None:
        """Replaces each covariance by its inverse Cholesky factor."""
        for matrix in self.matrices:
            covariance = matrix.cpu() / self.seen
            identity = torch.eye(len(covariance))
            # From few tokens, the directions that they happen to miss would be amplified most.
            damping = min(1, DAMPING * max(1, 2 * len(matrix) / self.seen) ** 2)
            factor = torch.linalg.cholesky(covariance + (damping * covariance.diag().mean() + 1e-12) * identity)
            inverse = torch.linalg.solve_triangular(factor, identity, upper=False)
            matrix.copy_(inverse * GAIN * state_size / self.a.numel())

    def lora_a(self) -> torch.Tensor:
        return torch.cat([part @ matrix for part, matrix in zip(self._split(self.a), self.matrices, strict=True)], 1)

    def adapt(self, _module: Any, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
        return output + (inputs[0].float() @ self.lora_a().T @ self.b.T).to(output.dtype)

    def _split(self, tensor: torch.Tensor) -> Any:
        return tensor.tensor_split(self.blocks, dim=-1)


class Adapter:
    """Adapts the matrix through which each block's feed-forward layer writes. The model's own weights never change."""

    def __init__(self, model: Loaded, rank: int, layers: list[float], seed: int) -> None:
        self.model, self.network, self.rank = model, model.network, rank
        self.earlier = read_json(model.folder / "adapter_config.json")
        extras = ("use_dora", "rank_pattern", "alpha_pattern", "modules_to_save", "lora_bias", "target_parameters")
        if self.earlier and (self.earlier.get("peft_type") != "LORA" or any(map(self.earlier.get, extras))):
            raise InputProblem(f"hf:{model.name} is not a plain LoRA adapter. Merge it into its base, or use --full.")

        lists = [module for module in self.network.modules() if isinstance(module, torch.nn.ModuleList)]
        blocks = list(max(lists, key=lambda modules: sum(weight.numel() for weight in modules.parameters())))
        first = min(round(layers[0] * len(blocks)), len(blocks) - 1)
        self.blocks = blocks[first : max(first + 1, round(layers[1] * len(blocks)))]
        names = {module: name for name, module in self.network.named_modules()}
        generator = torch.Generator().manual_seed(seed)
        self.projections = {names[module]: Projection(module, rank, generator) for module in self._last_matrices()}
        self.parameters = [matrix for part in self.projections.values() for matrix in (part.a, part.b)]

    def calibrate(self, read: Callable[[], None]) -> None:
        """`read` passes the text that must not change through the network."""
        sizes: list[float] = []
        with ExitStack() as hooks:
            for projection in self.projections.values():
                hooks.enter_context(projection.module.register_forward_pre_hook(projection.observe))
            hooks.enter_context(
                self.blocks[len(self.blocks) // 2].register_forward_pre_hook(
                    lambda _block, inputs: sizes.append(inputs[0].float().norm(dim=-1).median().item())
                )
            )
            read()
        for projection in self.projections.values():
            projection.whiten(sum(sizes) / len(sizes))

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
        layers = [{name: (part.lora_a().cpu(), part.b.cpu()) for name, part in self.projections.items()}]
        layers += [self._earlier_matrices()] if self.earlier else []
        rank = self.rank + self.earlier.get("r", 0)
        names = sorted({name for layer in layers for name in layer})
        tensors = {}
        for name in names:
            a = torch.cat([layer[name][0] for layer in layers if name in layer])
            b = torch.cat([layer[name][1] for layer in layers if name in layer], 1)
            tensors[f"{PEFT_PREFIX}{name}.lora_A.weight"] = torch.nn.functional.pad(a, (0, 0, 0, rank - len(a)))
            tensors[f"{PEFT_PREFIX}{name}.lora_B.weight"] = torch.nn.functional.pad(b, (0, rank - len(a)))
        config = {
            "peft_type": "LORA",
            "task_type": "CAUSAL_LM",
            "base_model_name_or_path": self.earlier.get("base_model_name_or_path", self.model.name),
            "target_modules": names,
            "r": rank,
            "lora_alpha": rank,
        }
        (folder / "adapter_config.json").write_text(f"{json.dumps(config, indent=2)}\n", "utf-8")
        save_file(tensors, folder / "adapter_model.safetensors", {"format": "pt"})

    def _earlier_matrices(self) -> dict[str, tuple[torch.Tensor, torch.Tensor]]:
        tensors, rank = load_file(self.model.folder / "adapter_model.safetensors"), self.earlier["r"]
        scale = self.earlier["lora_alpha"] / (rank**0.5 if self.earlier.get("use_rslora") else rank)
        names = [key.removesuffix(".lora_A.weight") for key in tensors if key.endswith(".lora_A.weight")]
        if 2 * len(names) != len(tensors):
            raise InputProblem(f"hf:{self.model.name} holds more than LoRA matrices. Merge it into its base first.")
        return {
            name.removeprefix(PEFT_PREFIX): (
                tensors[f"{name}.lora_A.weight"].float(),
                tensors[f"{name}.lora_B.weight"].float() * scale,
            )
            for name in names
        }

    def _last_matrices(self) -> Iterator[Any]:
        hidden = self.network.config.get_text_config().hidden_size
        for block in self.blocks:
            linear = [module for module in block.modules() if type(module).__name__ in ("Linear", "Conv1D")]
            writing = [module for module in linear if _shape(module)[0] == hidden]
            if not writing:
                raise InputProblem(f"hf:{self.model.name} has no layer that Lacuna can adapt. Use --full.")
            yield writing[-1]


def _shape(module: Any) -> tuple[int, int]:
    """Outputs and inputs. GPT-2's Conv1D keeps its weight transposed."""
    rows, columns = module.weight.shape
    return (rows, columns) if isinstance(module, torch.nn.Linear) else (columns, rows)
