"""Makes `cpu:0` and `cpu:1` as strict as two GPUs: a call fails if its tensors are not in one place."""

from typing import Any

import torch
from torch.overrides import TorchFunctionMode
from torch.utils._pytree import tree_leaves

HOST = torch.device("cpu")
# These may cross devices, or sort their tensors by the real one.
CROSSING = ("copy_", "_foreach", "_fused", "backward", "__set__", "_has_compatible")
INDEXING = ("__getitem__", "__setitem__")


def place_of(tensor: torch.Tensor) -> torch.device:
    return getattr(tensor.untyped_storage(), "place", HOST)


class DevicesApart(TorchFunctionMode):
    """A tensor's place is noted on its storage. The backward pass is not watched: there autograd keeps the devices."""

    def __torch_function__(self, function: Any, _types: Any, given: Any = (), named: Any = None) -> Any:
        named, name = named or {}, getattr(function, "__name__", "")
        tensors = _tensors_in(given[0] if name == "__deepcopy__" else [given, named])
        if tensors and function == torch.Tensor.device.__get__:
            return place_of(tensors[0])
        if tensors and name in ("to", "cpu", "type_as"):
            return _move(function, name, given, named)
        # A number may lie on the host, and so may an index.
        bound = [one for one in tensors if place_of(one) != HOST or (one.dim() and not _is_index(one, name, given))]
        places = {place_of(tensor) for tensor in bound}
        if len(places) > 1 and not name.startswith(CROSSING):
            raise RuntimeError(f"{name} has tensors on {' and '.join(sorted(map(str, places)))}")
        result = function(*given, **named)
        if named.get("device") is not None:
            _put(result, torch.device(named["device"]))
        elif name.startswith("_foreach") and isinstance(result, list | tuple):
            for output, source in zip(result, given[0], strict=True):
                _put(output, place_of(source))
        elif bound and not name.startswith(CROSSING):
            _put(result, place_of(bound[0]))
        return result


def _move(function: Any, name: str, given: Any, named: Any) -> Any:
    source, *rest = tree_leaves([given, named])
    targets = [place_of(one) for one in _tensors_in(rest)] + [HOST] * (name == "cpu")
    targets += [torch.device(one) for one in rest if isinstance(one, str | torch.device)]
    target = targets[0] if targets else place_of(source)
    result = function(*given, **named)
    if target == place_of(source) and result.dtype == source.dtype and not named.get("copy"):
        return source
    return _put(result.clone() if result is source else result, target)


def _is_index(tensor: torch.Tensor, name: str, given: Any) -> bool:
    return name in INDEXING and any(tensor is one for one in tree_leaves(given[1]))


def _put(result: Any, place: torch.device) -> Any:
    for tensor in _tensors_in(result):
        tensor.untyped_storage().place = place
    return result


def _tensors_in(value: Any) -> list[torch.Tensor]:
    leaves = [leaf for leaf in tree_leaves(value) if isinstance(leaf, torch.Tensor)]
    return [leaf for leaf in leaves if leaf.layout == torch.strided and not leaf.is_meta]
