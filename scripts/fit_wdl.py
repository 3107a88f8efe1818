#!/usr/bin/env python3
"""Fits the constants of src/eval/wdl.rs to the games in files from `inarow match --out`."""

import argparse
import json
import math
from collections import Counter
from pathlib import Path

# A value, the share of the board that is filled, and 0, 1 or 2 for the mover's win, draw or loss.
Sample = tuple[int, float, int]
NAMES = ("DRAW_WHEN_EMPTY", "DRAW_GROWTH")
VALUE_SCALE = 200


def read_samples(path: Path) -> Counter[Sample]:
    header, *games = map(json.loads, path.read_text().splitlines())
    rows, columns, _ = map(int, header["board"].split("x"))
    samples: Counter[Sample] = Counter()
    for game in games:
        for ply, move in enumerate(game["moves"], len(game["opening"])):
            if abs(move.get("value", math.inf)) < 2000:
                result = 1 if game["winner"] is None else 0 if game["winner"] == "xo"[ply % 2] else 2
                samples[round(move["value"], -1), round(ply / (rows * columns), 2), result] += 1
    return samples


def logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def log_loss(samples: Counter[Sample], constants: list[float]) -> float:
    when_empty, growth = constants
    total = 0.0
    for (value, filled, result), count in samples.items():
        rate = logistic(value / VALUE_SCALE)
        half_draw = min(rate, 1 - rate) * logistic(when_empty + growth * filled)
        total -= count * math.log(max((rate - half_draw, 2 * half_draw, 1 - rate - half_draw)[result], 1e-9))
    return total / samples.total()


def fit(samples: Counter[Sample]) -> list[float]:
    """Coordinate descent, with steps that shrink when they fail."""
    constants, steps = [-2.0, 8.0], [0.5, 2.0]
    for index in [0, 1] * 40:
        tries = [[c + sign * steps[index] * (i == index) for i, c in enumerate(constants)] for sign in (0, 1, -1)]
        best = min(tries, key=lambda tried: log_loss(samples, tried))
        steps[index] *= 0.7 if best == constants else 1
        constants = best
    return constants


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    samples = sum(map(read_samples, parser.parse_args().files), Counter[Sample]())
    constants = fit(samples)
    print(f"{samples.total()} positions, log loss {log_loss(samples, constants):.4f}")
    for name, constant in zip(NAMES, constants, strict=True):
        print(f"const {name}: f64 = {constant:.1f};")


if __name__ == "__main__":
    main()
