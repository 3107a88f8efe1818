"""Testing a function against perfect play."""

import html
import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._engine import Result
from ._native import Position


@dataclass(frozen=True)
class Mistake:
    """A move after which the mover's result is worse than before it."""

    position: Position
    moves: list[str]
    """Those that led to the position."""
    played: str
    before: Result
    after: Result
    """The best that is left."""
    keeping: list[str]
    """The moves that would have kept the result: in a sample, those that were proven to."""


@dataclass(frozen=True)
class Inconsistency:
    """Two different answers to one position."""

    position: Position
    answers: list[str]


@dataclass(frozen=True)
class Grade:
    """How a player measures up, in the fields of `inarow grade --json`. `str()` gives the report."""

    board: str
    rule: str
    exhaustive: bool
    """Whether every line was tried. A sample cannot show that a player is unbeatable."""
    seed: int
    positions: int
    mistakes: int
    undecided: int
    """In a sample, the moves that could not be judged."""
    kept: float
    """The share of moves that are proven to keep the result."""
    interval: list[float] | None
    """In a sample, the 95% interval of that share."""
    beaten_by: list[str] | None
    """A shortest game that it loses though it could have held. A sample has none."""
    losing_move: Mistake | None
    """Its last mistake in that game."""
    examples: list[Mistake] = field(repr=False)
    """The first ten mistakes."""
    asked_again: int
    consistent: bool
    """Whether it answered alike when asked again. If not, the grade holds only for the answers that it gave."""
    inconsistency: Inconsistency | None
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.text)}</pre>"


def grade(
    choose: Callable[[Position], str],
    board: str = "3x3",
    rule: str = "freestyle",
    *,
    positions: int | None = None,
    exhaustive: bool = False,
    seed: int = 1,
) -> Grade:
    """Tests `choose(position) -> cell` against perfect play, as X and as O.

    On a board of up to 12 cells it tries every line, and with `exhaustive` on one of up to 16. Otherwise, or if
    `positions` is given, it asks about a sample of so many proven positions: 200 by default, decided by `seed`.
    """
    as_json, text = _native.grade(choose, board, rule, positions, bool(exhaustive), seed)

    def typed(entry: dict[str, Any]) -> object:
        if "position" in entry:
            kind = Mistake if "played" in entry else Inconsistency
            return kind(**{**entry, "position": Position(entry["position"], rule)})
        del entry["version"]
        return entry

    return Grade(**json.loads(as_json, object_hook=typed), text=text)
