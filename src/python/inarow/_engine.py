"""Searching, solving and labelling."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from ._games import Review, one_game
from ._native import Game, Position, Searcher

Result = Literal["win", "draw", "loss"]


@dataclass(frozen=True)
class Line:
    """One move, and what it is worth to the side that makes it."""

    move: str
    value: int | None
    """An estimate: 0 is level, and 200 is a win rate of 73%. None if there is a mate."""
    mate: int | None
    """The winner's moves until the game ends, negative if the mover loses. None if no forced end is seen."""
    pv: list[str]
    """The move, and best play after it."""
    winrate: float
    """From 0 to 1, with a draw as half."""
    proven: bool


@dataclass(frozen=True)
class Solution:
    """What is proven about a position."""

    result: Result | None
    """For the side to move. None if a limit came first."""
    move: str
    """One that keeps the result; without a result, only the most promising."""
    nodes: int
    rests_on_no_pass: bool | None
    """Under renju, whether O wins only because X, with nothing but fouls left, cannot pass. None if unknown."""


class Engine:
    """The engine, with the protocol's options by the same names: Engine(Level=3, Threads=2).

    It keeps its tables from call to call. A search lets other threads run, and ends at Ctrl-C. Limits combine:
    `nodes`, `depth` in plies, and `movetime` in milliseconds. A position may also be given as its text.
    """

    def __init__(self, **options: object) -> None:
        self._searcher = Searcher(options)

    def play(
        self, position: Position | str, nodes: int | None = None, depth: int | None = None, movetime: int | None = None
    ) -> str:
        """Chooses a move. With no limit it thinks until the result is settled, or for five seconds."""
        return self._searcher.play(position, nodes, depth, movetime)

    def analyse(
        self,
        position: Position | str,
        lines: int = 1,
        nodes: int | None = None,
        depth: int | None = None,
        movetime: int | None = None,
    ) -> list[Line]:
        """The best moves, best first, and no two of them mirror images.

        It is always at full strength. With no limit it takes a million nodes.
        """
        found = json.loads(self._searcher.analyse(position, lines, nodes, depth, movetime))["lines"]
        return [
            Line(line["move"], line.get("value"), line.get("mate"), line["pv"], line["winrate"], line["proven"])
            for line in found
        ]

    def solve(self, position: Position | str, nodes: int | None = None, movetime: int | None = None) -> Solution:
        """Proves the result. With no limit it goes on until it has."""
        return Solution(*self._searcher.solve(position, nodes, movetime))

    def label(
        self, positions: Iterable[Position | str], nodes: int | None = None, movetime: int | None = None
    ) -> list[dict[str, Result | None]]:
        """The same as the function `label`, with this engine's options."""
        return self._searcher.label(positions, nodes, movetime)

    def review(self, game: Game | str | Iterable[str], nodes: int | None = None) -> Review:
        """Judges every move of a game, its text, or a list of its moves, with about `nodes` for each position."""
        return Review._of(*self._searcher.review(one_game(game), nodes))


def label(
    positions: Iterable[Position | str], nodes: int | None = None, movetime: int | None = None
) -> list[dict[str, Result | None]]:
    """For each position, a dict from every legal move to its proven result for the mover.

    The result is "win", "draw" or "loss", or None if the limits came first. They hold for each position, and are two
    million nodes if none is given. Many positions of a small board are far quicker in one call than one by one.
    """
    return Engine().label(positions, nodes, movetime)
