"""Coordinates in which a set of vectors varies alike in every direction."""

from typing import Any

import torch

from products import linear

# A wider layer is whitened in blocks, since a covariance takes the square of its width.
WIDEST_BLOCK = 4096
# A covariance is summed in strips of this many rows.
STRIP = 192


def damping_for(least: float, width: int, seen: float) -> float:
    """What is added to a covariance, as a share of its mean diagonal.

    From few tokens, the directions that they happen to miss would be amplified most.
    """
    return min(1, least * max(1, 2 * width / seen) ** 2)


class Whitening:
    """It changes nothing until it has observed some vectors and been finished."""

    def __init__(self, width: int, device: torch.device) -> None:
        self.blocks = -(-width // WIDEST_BLOCK)
        self.sums = [torch.zeros(len(part), len(part), device=device) for part in self._split(torch.empty(width))]
        self.seen = torch.zeros((), dtype=torch.long)
        self.inverses: list[torch.Tensor] = []

    def observe(self, rows: torch.Tensor) -> None:
        for total, part in zip(self.sums, self._split(rows), strict=True):
            # Cholesky's factorisation reads the lower triangle alone.
            for end in range(STRIP, len(total) + STRIP, STRIP):
                total[end - STRIP : end, :end].addmm_(part[:, end - STRIP : end].T, part[:, :end])
        self.seen += len(rows)

    def observed(self) -> list[torch.Tensor]:
        """What adds up over processes that each observed a part."""
        return [*self.sums, self.seen]

    def finish(self, least_damping: float, inverts: bool, size: float | None = None) -> None:
        """Whitened vectors then have `size` in each coordinate, or by default the size that they had on average.

        One process inverts. The others' inverses are zero, until they are added up.
        """
        seen = int(self.seen)
        while self.sums and seen:
            total = self.sums.pop(0)
            if not inverts:
                self.inverses.append(total.zero_())
                continue
            covariance = total.cpu() / seen
            variance = covariance.diag().mean().item() or 1
            identity = torch.eye(len(covariance))
            damping = damping_for(least_damping, len(covariance), seen)
            factor = torch.linalg.cholesky(covariance / variance + damping * identity)
            inverse = torch.linalg.solve_triangular(factor, identity, upper=False)
            self.inverses.append(total.copy_(inverse if size is None else inverse * size / variance**0.5))

    def fold(self, rows: torch.Tensor) -> torch.Tensor:
        """What these rows, which act on whitened vectors, are for plain ones."""
        if not self.inverses:
            return rows
        pairs = zip(self._split(rows), self.inverses, strict=True)
        return torch.cat([linear(part, inverse.T) for part, inverse in pairs], 1)

    def _split(self, tensor: torch.Tensor) -> Any:
        return tensor.tensor_split(self.blocks, dim=-1)
