#!/usr/bin/env python3
"""Prints the figures of docs/python.md. It needs the package, with its extra openspiel."""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import inarow.openspiel
import pyspiel
from inarow import Engine, Position

MATCHES = ("tic_tac_toe", "mnk(m=7,n=7,k=4)", "gomoku")


def median_ms(work: Callable[[], object]) -> str:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return f"{1000 * statistics.median(once() for _ in range(5)):.0f} ms"


def every_position(start: Position) -> list[Position]:
    found, last = [start], {start}
    while last := {position.play(cell) for position in last for cell in position.legal_moves()}:
        found += last
    return found


def random_positions(start: Position, count: int) -> list[Position]:
    rng, position = random.Random(1), start
    found: dict[Position, None] = {}
    while len(found) < count:
        found[position] = None
        position = position.play(rng.choice(position.legal_moves()))
        position = start if position.outcome else position
    return list(found)


def match(name: str, games: int, simulations: int) -> str:
    game, results = pyspiel.load_game(name), []
    for seed in range(games):
        evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
        bots = [pyspiel.MCTSBot(game, evaluator, 2, simulations, 1000, True, seed, False)]
        bots.insert(seed % 2, inarow.openspiel.Bot(Engine(Seed=seed + 1), movetime=10))
        results.append(pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[seed % 2])
    as_x, as_o = ([results[side::2].count(result) for result in (1, 0, -1)] for side in (0, 1))
    return f"{as_x} as X, {as_o} as O"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="in each match (default: 20)")
    parser.add_argument("--simulations", type=int, default=10_000, help="for each move of MCTS (default: 10000)")
    args = parser.parse_args()
    small, large, engine = every_position(Position("3x3")), random_positions(Position("4x4"), 100_000), Engine()
    print(f"label, {len(small)} positions of 3x3: {median_ms(lambda: inarow.label(small))}")
    print(f"label, {len(large)} of 4x4: {median_ms(lambda: inarow.label(large))}")
    print(f"grade, the engine on 3x3: {median_ms(lambda: inarow.grade(engine.play))}")
    for name in MATCHES:
        print(f"{name}, wins, draws and losses against MCTS: {match(name, args.games, args.simulations)}", flush=True)


if __name__ == "__main__":
    main()
