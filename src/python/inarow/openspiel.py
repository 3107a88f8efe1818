"""The engine as a bot for OpenSpiel's tic_tac_toe, mnk and gomoku. It needs the extra `openspiel`."""

import pyspiel

from inarow import Engine, Position

# What gomoku's other parameters must be, if it is to be the usual game.
PLAIN_GOMOKU = {"dims": 2, "wrap": False, "anti": False}


def start(game: pyspiel.Game) -> Position:
    """The empty board of one of the three games."""
    name = game.get_type().short_name
    given = {**game.get_type().parameter_specification, **game.get_parameters()}
    if name == "tic_tac_toe":
        return Position("3x3")
    if name == "mnk":
        return Position(f"{given['n']}x{given['m']}x{given['k']}")
    if name == "gomoku" and all(given[key] == value for key, value in PLAIN_GOMOKU.items()):
        return Position(f"{given['size']}x{given['size']}x{given['connect']}")
    raise ValueError(f"inarow cannot play {game}: expected tic_tac_toe, mnk, or gomoku with {PLAIN_GOMOKU}")


def position(state: pyspiel.State) -> Position:
    """The position of a state. Action n is the cell `position.cells()[n]`."""
    empty = start(state.get_game())
    cells = empty.cells()
    return empty.play(*(cells[action] for action in state.history()))


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays either side with an engine, by default at full strength for 100 ms a move."""

    def __init__(
        self,
        engine: Engine | None = None,
        *,
        nodes: int | None = None,
        depth: int | None = None,
        movetime: int | None = None,
    ) -> None:
        super().__init__()
        self._engine = engine or Engine()
        self._limits = (nodes, depth, 100 if (nodes, depth, movetime) == (None, None, None) else movetime)

    def step(self, state: pyspiel.State) -> int:
        """The action to take."""
        now = position(state)
        return now.cells().index(self._engine.play(now, *self._limits))

    def restart_at(self, state: pyspiel.State) -> None:
        """There is nothing to do, since each step reads the whole state."""
