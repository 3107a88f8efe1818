"""Minimax and alpha-beta, step by step."""

import json
from functools import cached_property
from typing import Any

from ._native import Position, Request


class Explanation:
    """A textbook search. `str()` gives its steps, and a notebook draws its tree."""

    def __init__(self, request: Request) -> None:
        self._request = request
        found = json.loads(request.write("json", True))
        value = found["value"]
        self.value: float = float(value) if isinstance(value, str) else value
        """That of the root, for MAX."""
        self.best_move: str | None = found["best_move"]
        self.best_moves: list[str] | None = found["best_moves"]
        """All that are equally good, or None if that is too much work."""
        self.nodes: int = found["nodes"]
        """How many the search visits."""
        self._conclusion = " ".join(found["conclusion"])

    @cached_property
    def text(self) -> str:
        """Every change of value, α and β, as an indented walk."""
        return self._request.write("text", False)

    @cached_property
    def steps(self) -> list[dict[str, Any]]:
        """The same, as in `inarow explain --format json`."""
        return list(json.loads(self._request.write("json", False))["steps"])

    @cached_property
    def svg(self) -> str:
        """The tree as a picture."""
        return self._request.write("svg", False)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation: {self._conclusion}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.svg
        except ValueError:
            # It is too large, so the notebook shows the conclusion.
            return None


def explain(
    position: Position | str,
    *,
    search: str = "alphabeta",
    depth: int | None = None,
    eval: str | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    cut: str = "equal",
    order: str = "reading",
    symmetry: bool = False,
    plies: int | None = None,
) -> Explanation:
    """Searches a position as a textbook would, with the side to move as MAX. The keywords are `inarow explain`'s."""
    common: dict[str, object] = {"search": search, "cut": cut, "order": order}
    common |= {"alpha": alpha, "beta": beta, "plies": plies}
    return Explanation(Request(position, False, {**common, "depth": depth, "eval": eval, "symmetry": symmetry}))


def explain_tree(
    tree: object,
    *,
    search: str = "alphabeta",
    root: str = "max",
    alpha: float | None = None,
    beta: float | None = None,
    cut: str = "equal",
    order: str = "reading",
    plies: int | None = None,
) -> Explanation:
    """The same for a tree of numbers: nested lists such as [[3, 12], [2, 4]], a dict, an array, or their text."""
    common: dict[str, object] = {"search": search, "cut": cut, "order": order}
    common |= {"alpha": alpha, "beta": beta, "plies": plies}
    return Explanation(Request(tree.tolist() if hasattr(tree, "tolist") else tree, True, {**common, "root": root}))
