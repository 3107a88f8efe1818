"""Sums of chosen rows, which is what most of the network does."""

from dataclasses import dataclass
from typing import Any

from torch import Tensor
from torch.autograd import Function
from torch.nn.functional import embedding_bag

# All the lists one after the other, and where each begins.
Lists = tuple[Tensor, Tensor]


def add_up(rows: Tensor, lists: Lists) -> Tensor:
    return embedding_bag(lists[0], rows.detach().contiguous(), lists[1], mode="sum")


@dataclass
class Incidence:
    """A sparse matrix of ones. With its transpose at hand, the gradient needs no sorting and no atomic additions."""

    forward: Lists
    backward: Lists

    @staticmethod
    def named(arrays: dict[str, Tensor], name: str) -> "Incidence":
        ways = (f"{name}.forward", f"{name}.backward")
        return Incidence(*((arrays[f"{way}.indices"], arrays[f"{way}.offsets"]) for way in ways))

    def transposed(self) -> "Incidence":
        return Incidence(self.backward, self.forward)

    def __matmul__(self, rows: Tensor) -> Tensor:
        product: Tensor = Product.apply(rows, self)
        return product


class Product(Function):
    @staticmethod
    def forward(ctx: Any, rows: Tensor, matrix: Incidence) -> Tensor:  # noqa: ANN401
        ctx.matrix = matrix
        return add_up(rows, matrix.forward)

    @staticmethod
    def backward(ctx: Any, *slopes: Tensor) -> tuple[Tensor, None]:  # noqa: ANN401
        return add_up(slopes[0], ctx.matrix.backward), None
