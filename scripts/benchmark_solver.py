#!/usr/bin/env python3
"""Measures the solver and its certificates from outside, and prints the tables in docs/. Needs Linux."""

import argparse
import json
import math
import os
import re
import statistics
import subprocess
import tempfile
import time
from itertools import zip_longest
from pathlib import Path
from typing import Any

from benchmark import ROOT, Engine, Run, after, find_inarow, heading, row, run

LARGE_HASH = 2048
RAPFI_SECONDS = 1
LONG_WIN_NODES = (2_000_000, 4_500_000, 9_000_000)


def solve(inarow: str, board: str, *flags: object) -> Run:
    found = run(inarow, "solve", board, "--json", "--hash", LARGE_HASH, *flags)
    if found.result == "unknown":
        raise ValueError(f"{board} is not solved")
    return found


def go_solve(inarow: str, board: str, expected: str) -> tuple[float, int]:
    """The processor seconds and the nodes of one proof in a fresh process, without the time to start it."""
    with Engine([inarow], f"setoption name Board value {board}", "setoption name Hash value 256") as engine:
        engine.wait_until_ready()
        before = engine.processor_seconds()
        _, lines = engine.timed("go solve")
        # A thread's time is brought up to date when it sleeps.
        time.sleep(0.02)
        seconds = engine.processor_seconds() - before
    if after(lines[-2], "result") != expected:
        raise ValueError(f"{board} should be a {expected}: {lines[-2]}")
    return seconds, int(after(lines[-2], "nodes"))


def measure_known(arguments: argparse.Namespace) -> None:
    """The programs take turns, so that the machine's load is the same for both."""
    programs = [path for path in (arguments.inarow, arguments.released) if path]
    heading("Board", "Result", "Time", "Nodes", *["Released", "Nodes", "Speed-up"] * bool(arguments.released))
    rows = [line.split("\t") for line in (ROOT / "tests/data/boards.tsv").read_text().splitlines()[1:]]
    for board, result, allowed, _source in [*rows, ["7x8x5", "draw", "60", ""]]:
        repeats = 15 if float(allowed) < 1 else 3 if float(allowed) < 60 else 1
        turns = [[go_solve(program, board, result) for program in programs] for _ in range(repeats)]
        medians = [statistics.median_low(runs) for runs in zip(*turns, strict=True)]
        cells = [cell for seconds, nodes in medians for cell in (f"{1000 * seconds:,.2f} ms", f"{nodes:,}")]
        row(board, result, *cells, *[f"{medians[-1][0] / medians[0][0]:.1f}"] * bool(arguments.released))


def measure_certificates(arguments: argparse.Namespace) -> None:
    heading("Board", "Result", "Nodes", "Search", "Memory", "With `--proof`", "Memory", "Steps", "File", "`verify`")
    for board in arguments.boards:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "proof")
            plain, proving = solve(arguments.inarow, board), solve(arguments.inarow, board, "--proof", file)
            checking, size = run(arguments.inarow, "verify", file), file.stat().st_size
        if after(checking.output, "verified") != plain.result:
            raise ValueError(f"{board} is a {plain.result}, but: {checking.output}")
        costs = [
            cell for one in (plain, proving) for cell in (f"{one.processor_seconds:.2f} s", f"{one.megabytes:.0f} MB")
        ]
        certificate = f"{int(checking.output.split()[-2]):,}", f"{size / 1e6:.2f} MB"
        row(board, plain.result, f"{plain.nodes:,}", *costs, *certificate, f"{checking.processor_seconds:.2f} s")


def measure_threads(arguments: argparse.Namespace) -> None:
    """By the wall clock, so it needs two idle cores."""
    heading("Board", "One thread", "Nodes", "Two threads", "Nodes", "Speed-up")
    for board in arguments.boards:
        one = solve(arguments.inarow, board)
        runs = [solve(arguments.inarow, board, "--threads", 2) for _ in range(3)]
        two = sorted(runs, key=lambda found: found.wall_seconds)[1]
        cells = [cell for found in (one, two) for cell in (f"{found.wall_seconds:.1f} s", f"{found.nodes:,}")]
        row(board, *cells, f"{one.wall_seconds / two.wall_seconds:.2f}")


def first_mate(rapfi: str, position: str, rule: str) -> float:
    """The seconds until a Gomocup engine first reports a win, or `RAPFI_SECONDS`."""
    _, _, _, rows, mover = position.split()[:5]
    cells = [re.sub(r"\d+", lambda run: "." * int(run[0]), line) for line in rows.split("/")]
    own, other = (
        [f"{x},{y},{code}" for y, line in enumerate(cells) for x, stone in enumerate(line) if stone == side]
        for side, code in ((mover, 1), ("o" if mover == "x" else "x", 2))
    )
    turns = zip_longest(*((own, other) if mover == "x" else (other, own)))
    limits = f"INFO rule {4 if rule == 'renju' else 0}", f"INFO timeout_turn {1000 * RAPFI_SECONDS}"
    with Engine([rapfi], *limits, "START 15") as engine:
        engine.until("OK")
        time.sleep(0.1)
        start = time.perf_counter()
        engine.send("BOARD", *(stone for turn in turns for stone in turn if stone), "DONE")
        while not (line := engine.until("")[-1])[:1].isdigit():
            if "+M" in line:
                return time.perf_counter() - start
    return RAPFI_SECONDS


def measure_open(arguments: argparse.Namespace) -> None:
    """Puzzles are lines of a renju position, a tab, and a kind. A failure counts with the time that it took."""
    sets = {board: [[board]] for board in ("15x15x4", "26x26x4")}
    wins = (ROOT / "tests/data/forced-wins.tsv").read_text().splitlines()[1:]
    sets["`forced-wins.tsv`"] = [["15x15", "--moves", *line.split("\t")[0].split()] for line in wins]
    for line in Path(arguments.puzzles).read_text().splitlines()[1:] if arguments.puzzles else []:
        position, kind = line.split("\t")[:2]
        sets.setdefault(f"Renju, {kind}", []).append([position, "--rule", "renju"])
    heading("Positions", "Proven", "Median", "Longest proof", *["Rapfi's first mate, median"] * bool(arguments.rapfi))
    for name, inputs in sets.items():
        with tempfile.TemporaryDirectory() as folder:
            found = [prove(arguments.inarow, words, Path(folder, "proof")) for words in inputs]
        won = [one["seconds"] for one in found if one["result"] == "win"]
        times = [statistics.median(one["seconds"] for one in found), max(won, default=math.nan)]
        if arguments.rapfi and len(inputs) > 1:
            times.append(statistics.median(first_mate(arguments.rapfi, one["position"], one["rule"]) for one in found))
        row(name, f"{len(won)} of {len(found)}", *(f"{1000 * seconds:,.1f} ms" for seconds in times))


def prove(inarow: str, words: list[str], file: Path) -> dict[str, Any]:
    """What `solve --json` says, once any certificate is verified."""
    command = [inarow, "solve", *words, "--json", "--nodes", "5000000", "--proof", str(file), "--force"]
    found: dict[str, Any] = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    if found["result"] != "unknown" and after(run(inarow, "verify", file).output, "verified") != found["result"]:
        raise ValueError(f"the certificate of {words} is for another result")
    return found


def nodes_to_win(inarow: str, moves: str, command: str) -> int | None:
    """Up to the first mate score or proven win, if one comes."""
    options = (f"setoption name {name} value {value}" for name, value in (("Board", "15x15"), ("Rule", "renju")))
    with Engine([inarow], *options, "setoption name Hash value 256", f"position startpos moves {moves}") as engine:
        engine.wait_until_ready()
        _, lines = engine.timed(f"{command} nodes {max(LONG_WIN_NODES)}")
    return next((int(after(line, "nodes")) for line in lines if re.search(r" mate \d| result win", line)), None)


def measure_long(arguments: argparse.Namespace) -> None:
    heading("Program", "Command", *(f"Wins within {limit:,} nodes" for limit in LONG_WIN_NODES))
    games = (ROOT / "tests/data/long-renju-wins.tsv").read_text().splitlines()[1:]
    for program in filter(None, (arguments.inarow, arguments.released)):
        for command in ("go", "go solve"):
            found = [nodes for moves in games if (nodes := nodes_to_win(program, moves, command))]
            row(program, f"`{command}`", *(str(sum(nodes <= limit for nodes in found)) for limit in LONG_WIN_NODES))


def main() -> None:
    groups = {"known": measure_known, "certificates": measure_certificates, "threads": measure_threads}
    groups |= {"open": measure_open, "long": measure_long}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=groups)
    parser.add_argument("--inarow", default=os.environ.get("INAROW"), help="the program; by default it is built")
    parser.add_argument("--released", help="a released build, to compare with in known and long")
    parser.add_argument("--boards", nargs="+", default=["8x8x5"], help="the boards for certificates and threads")
    parser.add_argument("--puzzles", help="a table of renju puzzles, for open")
    parser.add_argument("--rapfi", help="the gomoku engine Rapfi, which is timed on the same positions")
    arguments = parser.parse_args()
    arguments.inarow = find_inarow(arguments.inarow)
    for group in arguments.groups:
        groups[group](arguments)


if __name__ == "__main__":
    main()
