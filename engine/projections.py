"""Low-rank updates that learn in whitened coordinates.

A layer's update is V·B·A·W. W whitens the layer's inputs on text that must not change, and V the gradients at its
output. Gradient descent then follows the natural gradient of that text, in the Kronecker form of Martens and Grosse
(arXiv 1503.05671): what many texts share is damped, and what is peculiar to one fact is amplified. V and W are folded
into B and A when they are saved.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any

import torch

from products import linear
from targets import shape_of
from whitening import Whitening, damping_for

# A as (experts, rank, inputs) and B as (outputs, rank, experts), which PEFT flattens. A dense layer is one expert.
Factors = tuple[torch.Tensor, torch.Tensor]

INPUT_DAMPING = 0.03
OUTPUT_DAMPING = 0.1
# A few tokens have gradients so large that they would be all of the covariance.
LARGEST_GRADIENT_QUANTILE = 0.9
# Makes one learning rate suit any rank, width and size of hidden state.
GAIN = 570


class Update(ABC):
    """The output side, which a dense layer and a set of experts have alike."""

    # It starts at zero, so that the side which tells facts apart is learned in full and not drawn at random.
    a: torch.Tensor

    def __init__(self, module: Any, rank: int, generator: torch.Generator, device: torch.device) -> None:
        self.module = module
        outputs = shape_of(module)[0]
        self.b = (torch.randn(outputs, rank, generator=generator) / outputs**0.5).to(device).requires_grad_()
        self.outputs = Whitening(outputs, device)
        # While a step lasts, its rows share the folded factors.
        self.held: Factors | None = None

    def watch_gradient(self, _module: Any, _inputs: Any, output: torch.Tensor) -> torch.Tensor:
        watched = output if output.requires_grad else output.detach().requires_grad_()
        watched.register_hook(self._observe_gradient)
        # Falcon adds to this output in place.
        return watched.clone()

    def whiten_outputs(self, inverts: bool) -> None:
        self.outputs.finish(OUTPUT_DAMPING, inverts)

    def lora_b(self) -> torch.Tensor:
        return self.outputs.fold(self.b.T).T

    @abstractmethod
    def factors(self) -> Factors: ...

    def _observe_gradient(self, gradient: torch.Tensor) -> None:
        rows = gradient.flatten(0, -2).float()
        sizes = rows.norm(dim=1, keepdim=True)
        self.outputs.observe(
            torch.nn.functional.normalize(rows) * sizes.clamp(max=sizes.quantile(LARGEST_GRADIENT_QUANTILE))
        )


class Projection(Update):
    """One adapted matrix."""

    def __init__(self, module: Any, rank: int, generator: torch.Generator) -> None:
        width, device = shape_of(module)[1], module.weight.device
        super().__init__(module, rank, generator, device)
        self.a = torch.zeros(rank, width, device=device, requires_grad=True)
        self.inputs = Whitening(width, device)

    def observe(self, _module: Any, inputs: tuple[torch.Tensor]) -> None:
        rows = inputs[0].flatten(0, -2).float()
        # A few tokens, such as the first, have states so large that they would be all of the covariance.
        self.inputs.observe(torch.nn.functional.normalize(rows) * rows.norm(dim=1).median())

    def observed(self) -> list[torch.Tensor]:
        return self.inputs.observed()

    def whiten(self, state_size: float, inverts: bool) -> None:
        self.inputs.finish(INPUT_DAMPING, inverts, GAIN * state_size / self.a.numel())

    def inverses(self) -> list[torch.Tensor]:
        return self.inputs.inverses

    def factors(self) -> Factors:
        return self.inputs.fold(self.a)[None], self.lora_b()[..., None]

    def adapt(self, _module: Any, inputs: tuple[torch.Tensor], output: torch.Tensor) -> torch.Tensor:
        a, b = self.held or self.factors()
        low = linear(inputs[0], a[0].to(inputs[0].dtype)).to(output.dtype)
        return output + linear(low, b[..., 0].to(output.dtype))


class RoutedProjection(Update):
    """The output matrices of a layer's experts. Each has its own A, and they share B.

    A covariance for each expert would outweigh the experts, so only its diagonal is kept.
    """

    def __init__(self, module: Any, rank: int, generator: torch.Generator) -> None:
        width, device = shape_of(module)[1], module.down_proj.device
        super().__init__(module, rank, generator, device)
        self.a = torch.zeros(len(module.down_proj), rank, width, device=device, requires_grad=True)
        self.scales = torch.zeros(len(self.a), width, device=device)
        self.seen = torch.zeros(len(self.a), device=device)

    def observe(self, _module: Any, inputs: tuple[torch.Tensor, ...]) -> None:
        for expert, _, rows in self._activations(*inputs):
            rows = torch.nn.functional.normalize(rows) * rows.norm(dim=1).median()
            self.scales[expert] += rows.square().sum(0)
            self.seen[expert] += len(rows)

    def observed(self) -> list[torch.Tensor]:
        return [self.scales, self.seen]

    def inverses(self) -> list[torch.Tensor]:
        return []

    def whiten(self, state_size: float, _inverts: bool) -> None:
        """Each expert's variances lean on the mean of all, so that one which saw no token is not amplified."""
        mean = self.scales.sum(0).mean() / self.seen.sum()
        variances = self.scales / self.seen.clamp(min=1)[:, None]
        shares = [damping_for(INPUT_DAMPING, self.a.shape[2], max(1, seen)) for seen in self.seen.tolist()]
        damping = torch.tensor(shares).to(mean.device)
        self.scales = (variances + damping[:, None] * mean + 1e-12).rsqrt() * GAIN * state_size / self.a[0].numel()

    def factors(self) -> Factors:
        return self.a * self.scales[:, None], self.lora_b()[..., None].expand(-1, -1, len(self.a))

    def adapt(self, _module: Any, inputs: tuple[torch.Tensor, ...], output: torch.Tensor) -> torch.Tensor:
        low = torch.zeros(inputs[0].shape[:-1].numel(), self.a.shape[1], device=output.device)
        a, b = self.held or self.factors()
        matrices = a.unbind()
        for expert, tokens, rows in self._activations(*inputs):
            low = low.index_add(0, tokens, rows @ matrices[expert].T)
        return output + (low @ b[..., 0].T).to(output.dtype).view_as(output)

    def _activations(
        self, states: torch.Tensor, chosen: torch.Tensor, weights: torch.Tensor
    ) -> Iterator[tuple[int, torch.Tensor, torch.Tensor]]:
        """For each expert: its tokens, and the inputs of its output matrix times their routing weights."""
        module, states = self.module, states.flatten(0, -2)
        first = "gate_up_proj" if module.has_gate else "up_proj"
        for expert in chosen.unique().tolist():
            tokens, places = torch.where(chosen == expert)
            matrix = getattr(module, first)[expert]
            rows = states[tokens] @ (matrix if module.is_transposed else matrix.T)
            if module.has_bias:
                rows = rows + getattr(module, f"{first}_bias")[expert]
            rows = module._apply_gate(rows) if module.has_gate else module.act_fn(rows)
            yield expert, tokens, rows.float() * weights[tokens, places, None].float()
