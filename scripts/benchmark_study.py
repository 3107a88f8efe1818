#!/usr/bin/env python3
"""Measures `convert` on a large library, and `review` beside a released build. Prints Markdown. Needs Linux."""

import argparse
import json
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from benchmark import heading, row, run

# No two of these are neighbours, so no line of play ends early.
POINTS = [16 * line + column + 1 for line in range(0, 15, 2) for column in range(0, 15, 2)]
DEPTH = 14


def library(nodes: int, noted: int) -> bytes:
    """Three moves in each position. One node in `noted` has a label, and one in ten times that a comment."""
    data, count = bytearray(b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"\0\0"), 0
    waiting = [(0, 0, nodes)]
    while waiting:
        depth, rank, left = waiting.pop()
        own = left if rank == 2 or depth == DEPTH else -(-left // (3 - rank))
        count += 1
        has_label, has_comment = count % noted == 0, count % (10 * noted) == 0
        data += bytes([POINTS[3 * depth + rank], 0x80 * (own < left) | 0x40 * (own == 1) | 8 * has_comment | has_label])
        data += b"\0\1" * has_label + b"a sure win\0\0" * has_comment + b"A\0" * has_label
        waiting += [(depth, rank + 1, left - own)] * (own < left) + [(depth + 1, 0, own - 1)] * (own > 1)
    return bytes(data)


def measure_convert(arguments: argparse.Namespace) -> None:
    heading("Nodes", "Labels", "Conversion", "Time", "Processor", "Memory")
    for nodes, noted in ((500_000, 10), (5_000_000, 10), (5_000_000, 1)):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "a.lib").write_bytes(library(nodes, noted))
            for source, target in (("a.lib", "b.sgf"), ("b.sgf", "c.lib")):
                flags = ["--format", target[2:], "--out", f"{folder}/{target}"]
                done = run(arguments.inarow, "convert", f"{folder}/{source}", *flags)
                figures = f"{done.wall_seconds:.1f} s", f"{done.processor_seconds:.1f} s", f"{done.megabytes:.0f} MB"
                row(f"{nodes:,}", f"{nodes // noted:,}", f"{source[1:]} to {target[1:]}", *figures)
            assert Path(folder, "a.lib").read_bytes() == Path(folder, "c.lib").read_bytes()


def games(inarow: str) -> list[list[str]]:
    """The first 50 moves of five games of the engine against itself."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        match = "match --board 15x15 --balanced --seed 1 --games 20 --engine nodes=2000 --engine nodes=3000 --out"
        subprocess.run([inarow, *match.split(), path], stdout=subprocess.DEVNULL, check=True)
        records = list(map(json.loads, path.read_text().splitlines()))[1:]
    played = [record["opening"] + [move["cell"] for move in record["moves"]] for record in records]
    return [moves[:50] for moves in played if len(moves) >= 50][:5]


def measure_review(arguments: argparse.Namespace) -> None:
    """Quality is the distance from a review by the released build with four times the nodes."""
    builds = {"released": [arguments.released, "review"], "this": [arguments.inarow, "review"]}
    if arguments.quality:
        builds["reference"] = [arguments.released, "review", "--nodes", "320000"]
    times: dict[str, list[tuple[float, float]]] = {name: [] for name in builds}
    moves: dict[str, list[Any]] = {name: [] for name in builds}
    for game in games(arguments.released):
        for name, command in builds.items():
            done = run(*command, "--format", "json", "--board", "15x15", "--moves", *game)
            times[name].append((done.wall_seconds, done.processor_seconds))
            moves[name] += json.loads(done.output)["games"][0]["moves"]
    heading("Build", "Mean time", "Processor", "Win rates off by", "Other marks", "Forced lines seen")
    for name in builds:
        pairs = list(zip(moves[name], moves.get("reference", moves["released"]), strict=True))
        error = 100 * statistics.mean(abs(own["winrate"] - other["winrate"]) for own, other in pairs)
        marks = sum(own["mark"] != other["mark"] for own, other in pairs)
        forced = sum(own["mate"] is not None for own in moves[name])
        means = (f"{statistics.mean(column):.1f} s" for column in zip(*times[name], strict=True))
        row(name, *means, f"{error:.1f} points", f"{marks} of {len(pairs)}", forced)


def main() -> None:
    groups = {"convert": measure_convert, "review": measure_review}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=groups)
    parser.add_argument("--inarow", default="target/release/inarow", help="a release build")
    parser.add_argument("--released", help="the build that `review` is compared with")
    parser.add_argument("--quality", action="store_true", help="also run the deeper reviews, which take minutes")
    arguments = parser.parse_args()
    if "review" in arguments.groups and not arguments.released:
        parser.error("review needs --released")
    for group in arguments.groups:
        groups[group](arguments)


if __name__ == "__main__":
    main()
