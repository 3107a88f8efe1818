"""Game records, and their reviews."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from os import PathLike
from pathlib import Path
from typing import Any

from ._native import Game, records


def read_games(
    path: str | PathLike[str],
    *,
    board: str | None = None,
    rule: str | None = None,
    to_move: str | None = None,
    encoding: str | None = None,
) -> list[Game]:
    """The games or boards of a file, in any format that the commands read.

    The keywords settle what the file leaves open, and `rule` overrules it. A doubtful reading gives a warning.
    """
    return records(Path(path), board, rule, to_move, encoding)


def parse_games(
    text: str, *, board: str | None = None, rule: str | None = None, to_move: str | None = None
) -> list[Game]:
    """The same as `read_games`, for a text."""
    if not isinstance(text, str):
        raise ValueError(f"expected a str, not {type(text).__name__}: read_games() reads a file")
    return records(text, board, rule, to_move, "utf-8")


def one_game(game: Game | str | Iterable[str]) -> Game:
    if isinstance(game, Game):
        return game
    is_list = isinstance(game, Iterable) and not isinstance(game, str)
    games = parse_games("moves " + " ".join(map(str, game)) if is_list else str(game))
    if len(games) != 1:
        raise ValueError(f"the text holds {len(games)} games: expected one")
    return games[0]


@dataclass(frozen=True)
class Judgement:
    """What one move was worth to its player."""

    cell: str
    player: str
    winrate: float
    mate: int | None
    mark: str | None
    """None, "inaccuracy", "mistake", "missed-win" or "blunder"."""
    best: str
    best_winrate: float
    best_mate: int | None
    line: list[str]
    """The best move, and what follows it."""
    proven: bool


@dataclass(frozen=True)
class Review:
    """A game with every move judged. `str()` gives the report, and a notebook draws it."""

    moves: list[Judgement]
    lost_at: int | None
    """The number of the move that lost the game, from 1."""
    exact: bool
    """Whether every judgement is proven."""
    data: dict[str, Any] = field(repr=False)
    """All that `inarow review --format json` says of the game."""
    text: str = field(repr=False)
    svg: str = field(repr=False)
    sgf: str = field(repr=False)
    """The game with comments and variations."""

    @staticmethod
    def _of(as_json: str, text: str, svg: str, sgf: str) -> "Review":
        data = json.loads(as_json)
        moves = [Judgement(*(move[part.name] for part in fields(Judgement))) for move in data["moves"]]
        return Review(moves, data["lost_at"], data["exact"], data, text, svg, sgf)

    def __str__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg
