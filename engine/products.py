"""The product with a matrix that changes in training, and so cannot be prepacked."""

from typing import Any

import torch

from matmul import has_onednn, product


def linear(rows: torch.Tensor, weight: torch.Tensor) -> Any:
    """`rows @ weight.T`. PyTorch leaves float32 to MKL, which on AMD's processors has half of oneDNN's speed."""
    if not (has_onednn(weight.device) and rows.dtype == weight.dtype == torch.float32 and rows.numel()):
        return rows @ weight.T
    return _Product.apply(rows.reshape(-1, weight.shape[1]), weight).view(*rows.shape[:-1], -1)


def follow_weights(layer: torch.nn.Linear, rows: torch.Tensor) -> Any:
    """A linear layer's forward pass, on its weights as they are now."""
    outputs = linear(rows, layer.weight)
    return outputs if layer.bias is None else outputs + layer.bias


class _Product(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, rows: torch.Tensor, weight: torch.Tensor) -> Any:
        context.save_for_backward(rows if weight.requires_grad else None, weight)
        return _multiply(rows, weight)

    @staticmethod
    def backward(context: Any, *gradients: torch.Tensor) -> Any:
        (rows, weight), (for_rows, for_weight), gradient = context.saved_tensors, context.needs_input_grad, gradients[0]
        return (
            _multiply(gradient, weight.T) if for_rows else None,
            _multiply(gradient.T, rows.T) if for_weight else None,
        )


def _multiply(rows: torch.Tensor, weight: torch.Tensor) -> Any:
    # oneDNN reads a matrix by rows or by columns, and has only a slow kernel for any other layout.
    dense = weight if weight.T.is_contiguous() else weight.contiguous()
    return product(rows.contiguous(), dense)
