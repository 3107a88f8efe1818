"""The engine as a policy for PettingZoo's tictactoe_v3, which numbers the cells down each column in turn."""

from collections.abc import Mapping
from typing import Any

from inarow import Engine, Position

CELLS = ("a3", "a2", "a1", "b3", "b2", "b1", "c3", "c2", "c1")
"""The cell of each action."""


def position(observation: Mapping[str, Any]) -> Position:
    """The position in the observation of the agent that is to move."""
    planes = observation.get("observation") if isinstance(observation, Mapping) else None
    if planes is None or getattr(planes, "shape", None) != (3, 3, 2):
        raise ValueError("this is no observation of tictactoe_v3: expected the dict that env.last() gives first")
    # The planes are the agent's own stones and then the other's, each by column.
    own = planes[:, :, 0].T.astype(int) - planes[:, :, 1].T.astype(int)
    return Position.from_array(own, to_move="x") if own.sum() == 0 else Position.from_array(-own, to_move="o")


class Policy:
    """Call it with an agent's observation for its action. It plays perfectly, unless its engine has a lower Level."""

    def __init__(self, engine: Engine | None = None) -> None:
        self._engine = engine or Engine()

    def __call__(self, observation: Mapping[str, Any], agent: str | None = None) -> int:
        return CELLS.index(self._engine.play(position(observation)))
