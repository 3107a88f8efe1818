"""An engine and exact solver for k-in-a-row games, from tic-tac-toe to gomoku.

Cells are strings such as "b2", with "a1" at the bottom left. Bad input raises ValueError.

>>> position = Position("3x3").play("b2", "a2")
>>> Engine().solve(position).result
'win'
"""

from . import _native
from ._engine import Engine, Line, Solution, label
from ._explain import Explanation, explain, explain_tree
from ._games import Judgement, Review, parse_games, read_games
from ._grade import Grade, Inconsistency, Mistake, grade
from ._native import Game, Position
from ._serve import serve

__version__ = _native.VERSION
__all__ = [
    "Engine",
    "Explanation",
    "Game",
    "Grade",
    "Inconsistency",
    "Judgement",
    "Line",
    "Mistake",
    "Position",
    "Review",
    "Solution",
    "explain",
    "explain_tree",
    "grade",
    "label",
    "parse_games",
    "read_games",
    "serve",
]
