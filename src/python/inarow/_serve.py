"""A function as a UGI engine."""

import sys
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout

from ._native import Position, Session

OPTIONS = ("board", "rule")
# One byte more than the protocol allows, so that the session refuses a longer line.
LONGEST_LINE = (64 << 10) + 1


def serve(choose: Callable[[Position], str], name: str | None = None) -> None:
    """Makes `choose(position) -> cell` a UGI engine on standard input and output, until it hears `quit`.

    Its options are Board and Rule. Whatever `choose` prints goes to standard error, where it cannot disturb the
    protocol. An illegal answer raises ValueError.
    """
    session, title = Session(), " ".join(str(name or getattr(choose, "__name__", "Python")).split())
    for line in lines():
        match line.lower().split():
            case ["quit", *_]:
                return
            case ["ugi" | "uci" as protocol]:
                options = [each for each in session.reply(line).splitlines() if is_offered(each)]
                reply = "\n".join([f"id name {title}", "id author unknown", *options, f"{protocol}ok\n"])
            case ["setoption", *_] if not is_offered(line):
                reply = "info string error: unknown option: expected Board or Rule\n"
            case ["go", *_]:
                reply = f"bestmove {move(choose, session.position())}\n"
            case _:
                reply = session.reply(line)
        sys.stdout.buffer.write(reply.encode())
        sys.stdout.flush()


def lines() -> Iterator[str]:
    while chunk := sys.stdin.buffer.readline(LONGEST_LINE):
        yield from chunk.decode("utf-8-sig", "replace").splitlines()
        while len(chunk) == LONGEST_LINE and not chunk.endswith(b"\n"):
            chunk = sys.stdin.buffer.readline(LONGEST_LINE)


def is_offered(line: str) -> bool:
    return line.lower().split()[1:3] in [["name", option] for option in OPTIONS]


def move(choose: Callable[[Position], str], position: Position) -> str:
    if position.outcome:
        return "none"
    with redirect_stdout(sys.stderr):
        cell = choose(position)
    try:
        position.play(cell)
    except ValueError as error:
        raise ValueError(f"the move in {position} is illegal: {error}") from None
    return str(cell).strip().lower()
