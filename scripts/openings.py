#!/usr/bin/env python3
"""Measures the engine's opening decisions in nine matches, and prints the table of docs/openings.md.

The games go to FOLDER as they end. Run it again to go on, or with more --games to add some.
"""

import argparse
import json
import math
import os
import shlex
import statistics
import subprocess
import sys
from pathlib import Path
from typing import Any

from benchmark import ROOT, find_inarow

RULES = {"taraguchi-10": "renju", "soosyrv-8": "renju", "swap2": "standard"}
OPPONENTS = ("random", "greedy", "itself")
# Decided games and long level ones are ended early.
ADJUDICATION = "--resign 600,2 --draw 40,4,40 --draw-after 100".split()


def play(inarow: str, opening: str, opponent: str, path: Path, args: argparse.Namespace) -> None:
    foil = [f"cmd={sys.executable}", "args=" + shlex.join([str(ROOT / "scripts/opening_foil.py"), opponent, inarow])]
    command = [
        *[inarow, "match", "--board", "15x15", "--rule", RULES[opening], "--opening", opening, "--seed", "1"],
        *["--engine", "name=inarow", "--engine", f"name={opponent}", *([] if opponent == "itself" else foil)],
        *["--each", args.limit, "--games", str(args.games), "--concurrency", str(args.concurrency), *ADJUDICATION],
        *["--out", str(path), "--resume"],
    ]
    print(f"{opening} against {opponent}", file=sys.stderr)
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
        sys.exit(1)


def read_games(path: Path) -> list[Any]:
    # A match that is under way may have written half a line.
    return [json.loads(line) for line in path.read_text().split("\n")[1:-1]] if path.exists() else []


def score(games: list[Any], opponent: str) -> str:
    """inarow's score, or in self-play X's, with a 95% interval from the pairs of games."""
    pairs: dict[int, list[float]] = {}
    for game in games:
        side = "x" if opponent == "itself" or game["x"] == "inarow" else "o"
        pairs.setdefault(game["index"] // 2, []).append({side: 1.0, None: 0.5}.get(game["winner"], 0.0))
    means = [statistics.mean(pair) for pair in pairs.values() if len(pair) == 2]
    if len(means) < 2:
        return "-"
    margin = 1.96 * statistics.stdev(means) / math.sqrt(len(means))
    return f"{100 * statistics.mean(means):.1f}% ± {100 * margin:.1f} ({2 * len(means)})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("--games", type=int, default=200, help="in each match (default: 200)")
    parser.add_argument("--limit", default="movetime=100", help="for each action (default: movetime=100)")
    parser.add_argument("--concurrency", type=int, default=2, help="games at a time (default: 2)")
    parser.add_argument("--openings", nargs="+", choices=RULES, default=list(RULES))
    parser.add_argument("--opponents", nargs="+", choices=OPPONENTS, default=OPPONENTS)
    parser.add_argument("--table", action="store_true", help="play nothing, and print the games so far")
    args = parser.parse_args()
    paths = {(rule, other): args.folder / f"{rule}-{other}.jsonl" for rule in RULES for other in OPPONENTS}
    if not args.table:
        inarow = str(Path(find_inarow(os.environ.get("INAROW"))).resolve())
        args.folder.mkdir(parents=True, exist_ok=True)
        for (opening, opponent), path in paths.items():
            if opening in args.openings and opponent in args.opponents:
                play(inarow, opening, opponent, path, args)
    games = {key: read_games(path) for key, path in paths.items()}
    print("| Opening rule | Against random decisions | Against best moves | X's score against itself |")
    print("|---|---|---|---|")
    for opening, rule in RULES.items():
        print(f"| `{opening}`, {rule} |", *(f"{score(games[opening, other], other)} |" for other in OPPONENTS))
    reasons = [game["reason"] for each in games.values() for game in each]
    print("\nGames by their end:", ", ".join(f"{reasons.count(each)} {each}" for each in sorted(set(reasons))))


if __name__ == "__main__":
    main()
