"""SOAP (Vyas and others, 2024): Adam along the eigenvectors of a matrix's gradients.

The pools that feed the layers rise and fall together, which plain Adam copes with badly.
"""

import torch
from torch import Tensor

MEMORY = (0.9, 0.99)
# The eigenvectors are renewed every so many steps.
PERIOD = 20


class Soap:
    """For a layer's weights: by model, vector of units, pair of inputs, unit, and within the pair."""

    def __init__(self, weights: Tensor, decay: float, damping: float) -> None:
        self.weights, self.decay, self.damping, self.steps = weights, decay, damping, 0
        self.mean, self.square = (torch.zeros_like(as_matrices(weights)) for _ in range(2))
        models, *sizes = self.mean.shape
        self.covariances = [weights.new_zeros(models, size, size) for size in sizes]
        self.bases = [torch.eye(size, device=weights.device).expand(models, -1, -1) for size in sizes]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        if self.weights.grad is None:
            return
        slope, self.weights.grad = as_matrices(self.weights.grad), None
        for covariance, product in zip(self.covariances, (slope @ slope.mT, slope.mT @ slope), strict=True):
            covariance.lerp_(product, 1 - MEMORY[1])
        if self.steps % PERIOD == 0:
            # They come sorted by eigenvalue, so the squares keep their places.
            self.bases = [torch.linalg.eigh(covariance.double())[1].float() for covariance in self.covariances]
        self.steps += 1
        left, right = self.bases
        self.mean.lerp_(slope, 1 - MEMORY[0])
        self.square.lerp_((left.mT @ slope @ right).square(), 1 - MEMORY[1])
        mean, square = (self.mean / (1 - MEMORY[0] ** self.steps), self.square / (1 - MEMORY[1] ** self.steps))
        change = left @ ((left.mT @ mean @ right) / (square.sqrt() + self.damping)) @ right.mT
        ordered = self.weights.permute(0, 2, 4, 1, 3)
        ordered.mul_(1 - rate * self.decay).sub_(change.view(ordered.shape), alpha=rate)


def as_matrices(weights: Tensor) -> Tensor:
    """By model, input and unit."""
    return weights.permute(0, 2, 4, 1, 3).flatten(3).flatten(1, 2)
