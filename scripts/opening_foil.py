#!/usr/bin/env python3
"""A UGI engine that is inarow in every way but in how it plays an opening, to measure inarow's own openings against.

usage: opening_foil.py random|greedy INAROW

random  takes each action of the opening at random, from the legal ones.
greedy  plays each stone of the opening as its best move there, as if nobody could swap.
        It leaves the choice of colour, the number of offers, the offers and the pick among them to inarow.
"""

import random
import subprocess
import sys
from collections.abc import Iterator


class Engine:
    def __init__(self, program: str) -> None:
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(self, command: str) -> None:
        print(command, file=self.process.stdin, flush=True)

    def until(self, start: str) -> Iterator[str]:
        """The lines up to and including the first that begins so."""
        for line in self.process.stdout or []:
            yield line.rstrip("\n")
            if line.startswith(start):
                return
        sys.exit("inarow has ended")

    def ask(self, command: str, start: str) -> list[str]:
        self.send(command)
        return list(self.until(start))

    def query(self, what: str) -> str:
        return self.ask(f"query {what}", "response ")[-1].removeprefix("response ")

    def prompt(self) -> str:
        """What the opening rule asks for; nothing once play is free."""
        shown = self.ask("d\nisready", "readyok")
        return next((line.split(" to ", 1)[1] for line in shown if "; player " in line), "")


def go(engine: Engine, command: str, style: str, rng: random.Random) -> list[str]:
    prompt = engine.prompt()
    if prompt and style == "random":
        return [f"bestmove {rng.choice(engine.query('legal').split())}"]
    if prompt.startswith("place stone"):
        # A position given by its stones is past the opening.
        legal, stones = engine.query("legal"), engine.query("fen")
        engine.send(f"position fen {stones}")
        if legal != engine.query("legal"):
            command += f" searchmoves {legal}"
    return engine.ask(command, "bestmove ")


def main() -> None:
    if len(sys.argv) != 3 or sys.argv[1] not in ("random", "greedy"):
        sys.exit(__doc__)
    style, engine, rng = sys.argv[1], Engine(sys.argv[2]), random.Random()
    for line in sys.stdin:
        command = line.strip()
        match command.split():
            case ["ugi" | "isready" as word]:
                print(*engine.ask(command, "ugiok" if word == "ugi" else "readyok"), sep="\n", flush=True)
            case ["go", *_]:
                print(*go(engine, command, style, rng), sep="\n", flush=True)
            case ["quit"]:
                break
            case words:
                if words[:3] == ["setoption", "name", "Seed"]:
                    rng.seed(words[-1])
                engine.send(command)
    engine.process.communicate("quit\n")


if __name__ == "__main__":
    main()
