"""Faster matrix products on an x86 CPU, through oneDNN."""

import functools
import math
import platform
import weakref
from typing import Any

import torch

from protocol import InputProblem

# A prepacked matrix is a second copy, which only a small model can afford.
MOST_PREPACKED_PARAMETERS = 600_000_000
USUAL_ROWS = 256
ROTATION_WIDTH = 64
# Without VNNI, two products of a byte and a weight are summed in 16 bits, so a weight has 7.
LARGEST_WEIGHT = 127 if torch.cpu._is_vnni_supported() else 63


def has_onednn(device: torch.device) -> bool:
    is_x86 = platform.machine().lower() in ("x86_64", "amd64")
    return device.type == "cpu" and is_x86 and bool(torch.backends.mkldnn.is_available())


def product(rows: torch.Tensor, weight: torch.Tensor, bias: torch.Tensor | None = None) -> Any:
    """A linear layer's output by oneDNN, whether or not the weight is prepacked."""
    return torch.ops.mkldnn._linear_pointwise(rows, weight, bias, "none", [], "")


def prepack(network: Any) -> None:
    is_small = network.num_parameters() <= MOST_PREPACKED_PARAMETERS
    has_kernel = has_onednn(network.device) and (
        network.dtype == torch.float32 or torch.ops.mkldnn._is_mkldnn_bf16_supported()
    )
    if is_small and has_kernel:
        for module in network.modules():
            if type(module) is torch.nn.Linear:
                module.forward = Prepacked(module)  # type: ignore[method-assign, unused-ignore]


def quantise(network: Any) -> None:
    """The output head keeps its precision: it is a small part of the work, and its errors reach the scores whole."""
    if not has_onednn(network.device):
        raise InputProblem("--dtype int8 needs an x86 CPU. Add --device cpu, or leave --dtype out.")
    head, rounding = network.get_output_embeddings(), Rounding()
    for parent in list(network.modules()):
        for name, module in list(parent.named_children()):
            if type(module) is torch.nn.Linear and module is not head:
                setattr(parent, name, Quantised(module, rounding))


class Prepacked:
    """A linear layer's forward pass, on weights that are laid out once in the order in which the kernel reads them."""

    def __init__(self, layer: torch.nn.Linear) -> None:
        self.layer = layer
        self.packed: dict[bool, torch.Tensor] = {}

    def __getstate__(self) -> dict[str, Any]:
        """A copy of the network, whose weights may then change, starts with nothing packed."""
        return {"layer": self.layer, "packed": {}}

    def __call__(self, inputs: torch.Tensor) -> Any:
        weight = self.layer.weight
        if inputs.dtype != weight.dtype or (torch.is_grad_enabled() and weight.requires_grad):
            return torch.nn.functional.linear(inputs, weight, self.layer.bias)
        return FrozenProduct.apply(inputs, self) if inputs.requires_grad else self.multiply(inputs)

    def multiply(self, rows: torch.Tensor, *, backward: bool = False) -> Any:
        if backward not in self.packed:
            weight = self.layer.weight.detach()
            matrix = weight.T.contiguous() if backward else weight
            self.packed[backward] = torch.ops.mkldnn._reorder_linear_weight(matrix, USUAL_ROWS)
        bias = None if backward else self.layer.bias
        return product(rows, self.packed[backward], bias)


class FrozenProduct(torch.autograd.Function):
    """Lets a gradient pass through a layer whose own weights stay as they are."""

    @staticmethod
    def forward(context: Any, inputs: torch.Tensor, layer: Prepacked) -> Any:
        context.layer = layer
        return layer.multiply(inputs)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> Any:
        return context.layer.multiply(gradients[0].contiguous(), backward=True), None


class Quantised(torch.nn.Module):
    """A linear layer in 8 bits. Each output and each token has its own scale, so no token depends on its batch.

    Weights and inputs are first turned by the same Hadamard matrix, which leaves their product as it is and spreads
    their few huge values over many places (Ashkboos et al., arXiv 2404.00456).
    """

    def __init__(self, layer: torch.nn.Linear, rounding: "Rounding") -> None:
        super().__init__()
        self.rounding = rounding
        weight = _rotate(layer.weight.detach())
        self.scales = weight.abs().amax(1).clamp(min=1e-12) / LARGEST_WEIGHT
        whole = (weight / self.scales[:, None]).round().to(torch.int8)
        self.packed = torch.ops.onednn.qlinear_prepack(whole, [USUAL_ROWS, layer.in_features])
        self.zeros = torch.zeros(len(weight), dtype=torch.long)
        self.bias = layer.bias

    def forward(self, inputs: torch.Tensor) -> Any:
        whole, scales = self.rounding.of(inputs)
        outputs = torch.ops.onednn.qlinear_pointwise(
            whole, 1.0, 128, self.packed, self.scales, self.zeros, None, 1.0, 0, torch.float32, "none", [], ""
        ).mul_(scales)
        return outputs if self.bias is None else outputs.add_(self.bias)


class Rounding:
    """Turns inputs into bytes and scales. Sibling layers, such as query, key and value, get the same ones in turn."""

    def __init__(self) -> None:
        self.latest: tuple[weakref.ref[torch.Tensor], torch.Tensor, torch.Tensor] | None = None

    def of(self, inputs: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        if self.latest is None or self.latest[0]() is not inputs:
            rotated = _rotate(inputs)
            scales = rotated.abs().amax(-1, keepdim=True).clamp(min=1e-12) / 127
            self.latest = weakref.ref(inputs), rotated.div_(scales).add_(128.5).to(torch.uint8), scales
        return self.latest[1:]


def _rotate(rows: torch.Tensor) -> Any:
    width = math.gcd(ROTATION_WIDTH, rows.shape[-1])
    return product(rows.reshape(-1, width), _hadamard(width)).view(rows.shape)


@functools.cache
def _hadamard(width: int) -> torch.Tensor:
    matrix = torch.ones(1, 1)
    while len(matrix) < width:
        matrix = torch.kron(matrix, torch.tensor([[1.0, 1.0], [1.0, -1.0]]) / math.sqrt(2))
    return matrix
