#!/usr/bin/env python3
"""Measures a release build from outside, and prints the tables of docs/ in Markdown. Needs Linux."""

import argparse
import json
import os
import select
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GOMOKU = ("setoption name Board value 15x15", "position startpos moves h8 h9")


class Engine:
    """An engine process that is driven line by line."""

    def __init__(self, command: list[str], *lines: str) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread = b""
        self.send(*lines)

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, *lines: str) -> None:
        assert self.process.stdin
        self.process.stdin.write("".join(line + "\n" for line in lines).encode())

    def until(self, prefix: str, seconds: float = 600) -> list[str]:
        """The lines up to and including the first that starts with the prefix."""
        assert self.process.stdout
        deadline = time.monotonic() + seconds
        lines: list[str] = []
        while not (lines and lines[-1].startswith(prefix)):
            line, newline, rest = self.unread.partition(b"\n")
            if newline:
                lines.append(line.decode())
                self.unread = rest
            elif not select.select([self.process.stdout], [], [], max(0, deadline - time.monotonic()))[0]:
                raise TimeoutError(f"no {prefix!r} in {seconds} s")
            elif chunk := self.process.stdout.read(1 << 16):
                self.unread += chunk
            else:
                raise EOFError(f"the engine ended before {prefix!r}")
        return lines

    def wait_until_ready(self) -> None:
        self.send("isready")
        self.until("readyok")

    def timed(self, command: str, seconds: float = 600) -> tuple[float, list[str]]:
        """The milliseconds from a command to `bestmove`, and the lines."""
        start = time.perf_counter()
        self.send(command)
        lines = self.until("bestmove", seconds)
        return 1000 * (time.perf_counter() - start), lines

    def processor_seconds(self) -> float:
        tasks = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def peak_mebibytes(pid: int) -> float:
    return int(after(Path(f"/proc/{pid}/status").read_text(), "VmHWM:")) / 1024


def after(text: str, key: str) -> str:
    words = text.split()
    return words[words.index(key) + 1]


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    row(*["---"] * len(cells))


def fresh_search(inarow: str, setup: tuple[str, ...], go: str, expected: str) -> float:
    with Engine([inarow], *setup) as engine:
        engine.wait_until_ready()
        milliseconds, lines = engine.timed(go)
    if expected not in lines[-2]:
        raise ValueError(f"expected {expected!r} in {lines[-2]!r}")
    return milliseconds


def start_up(inarow: str) -> float:
    start = time.perf_counter()
    with Engine([inarow], "ugi") as engine:
        engine.until("ugiok")
        return 1000 * (time.perf_counter() - start)


def stop_delay(engine: Engine, setup: tuple[str, ...]) -> float:
    engine.send("ucinewgame", *setup)
    engine.wait_until_ready()
    engine.send("go infinite")
    time.sleep(0.05)
    engine.wait_until_ready()
    return engine.timed("stop")[0]


def short_after_long(inarow: str) -> float:
    with Engine([inarow], *GOMOKU) as engine:
        engine.timed("go movetime 20000 depth 1")
        return engine.timed("go movetime 20")[0]


def timing_row(name: str, target: str, times: list[float]) -> None:
    row(name, target, f"{statistics.median(times):.2f} ms", f"{max(times):.2f} ms", len(times))


def measure_stop(arguments: argparse.Namespace) -> None:
    """The engines take turns, so that the machine's load is the same for all."""
    programs = {"inarow": arguments.inarow, "released": arguments.released, "Stockfish": arguments.stockfish}
    with ExitStack() as stack:
        engines = {name: stack.enter_context(Engine([path])) for name, path in programs.items() if path}
        times: dict[str, list[float]] = {name: [] for name in engines}
        for name, engine in list(engines.items()) * 200:
            times[name].append(stop_delay(engine, ("position startpos",) if name == "Stockfish" else GOMOKU))
    heading("`stop` to `bestmove`, 50 ms into a search", "Target", "Median", "Worst", "Runs")
    for name in engines:
        timing_row(name, "0.4 ms" if name == "inarow" else "", times[name])


def measure_engine(arguments: argparse.Namespace) -> None:
    inarow = arguments.inarow

    def timing(name: str, target: str, runs: int, measure: Callable[[], float]) -> None:
        timing_row(name, target, [measure() for _ in range(runs)])

    heading("Measure", "Target", "Median", "Worst", "Runs")
    four, minimax = ("setoption name Board value 4x4",), ("setoption name Search value minimax",)
    timing("Empty 4x4 proven drawn", "5 ms", 50, lambda: fresh_search(inarow, four, "go depth 16", "result draw"))
    timing("Minimax over all of 3x3", "20 ms", 50, lambda: fresh_search(inarow, minimax, "go", "nodes 549946"))
    timing("Start to `ugiok`", "10 ms", 50, lambda: start_up(inarow))
    timing("`go movetime 20` after `go movetime 20000 depth 1`", "20 ms", 50, lambda: short_after_long(inarow))
    with Engine([inarow], *GOMOKU) as engine:
        timing("`go movetime 100`, 15x15", "100 ms", 50, lambda: engine.timed("go movetime 100")[0])
        heading("Measure", "Target", "Found")
        engine.timed("go movetime 3000")
        engine.send("setoption name Board value 4x9x4")
        engine.timed("go solve movetime 4000")
        row("Peak memory, `Hash` 64", "84 MiB", f"{peak_mebibytes(engine.process.pid):.0f} MiB")
        time.sleep(0.1)
        before = engine.processor_seconds()
        time.sleep(2)
        row("Processor time in 2 s of idling", "0 ms", f"{1000 * (engine.processor_seconds() - before):.2f} ms")


def measure_arena(arguments: argparse.Namespace) -> None:
    heading("Games", "Concurrency", "Games a second", "Peak memory of the arena")
    for games, concurrency in ((2000, 1), (2000, 4), (20000, 4)):
        players = ["--engine", "option.Search=random"] * 2
        command = [arguments.inarow, "match", *players, "--games", str(games), "--concurrency", str(concurrency)]
        start, peak = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=subprocess.PIPE) as arena:
            assert arena.stdout
            # The summary is the only output, so the arena is alive until there is some.
            while not select.select([arena.stdout], [], [], 0.05)[0]:
                peak = peak_mebibytes(arena.pid)
            arena.communicate()
        if arena.returncode:
            raise subprocess.CalledProcessError(arena.returncode, command)
        row(games, concurrency, f"{games / (time.perf_counter() - start):.0f}", f"{peak:.1f} MiB")


@dataclass
class Run:
    output: str
    wall_seconds: float
    processor_seconds: float
    megabytes: float

    @property
    def nodes(self) -> int:
        return int(json.loads(self.output)["nodes"])

    @property
    def result(self) -> str:
        return str(json.loads(self.output)["result"])


def run(*command: object) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(status, process.args)
    return Run(output, time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6)


def find_inarow(given: str | None) -> str:
    """The program that is given, or else a fresh release build."""
    if given:
        return given
    subprocess.run(["cargo", "build", "--quiet", "--release", "--target-dir", "target"], cwd=ROOT, check=True)
    return str(ROOT / "target/release/inarow")


def measure_book(arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as folder:
        book = Path(folder, "book")
        built = run(arguments.inarow, "book", "build", arguments.board, "--all", "--out", book)
        info = json.loads(subprocess.check_output([arguments.inarow, "book", "info", book, "--json", "--time-probes"]))
        heading("Board", "Positions", "Time", "Memory", "File", "A probe")
        row("Target for 4x4", "", "10 s", "500 MB", "20 MB", "1000 ns")
        size, probe = f"{book.stat().st_size / 1e6:.1f} MB", f"{info['probe_ns']:.0f} ns"
        costs = f"{built.wall_seconds:.1f} s", f"{built.megabytes:.0f} MB"
        row(info["board"], f"{info['positions']:,}", *costs, size, probe)


def main() -> None:
    groups = {
        "engine": measure_engine,
        "stop": measure_stop,
        "arena": measure_arena,
        "book": measure_book,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="+", choices=groups)
    parser.add_argument("--inarow", default=os.environ.get("INAROW"), help="the program; by default it is built")
    parser.add_argument("--released", help="a released build, whose `stop` is timed too")
    parser.add_argument("--stockfish", help="Stockfish, whose `stop` is timed too")
    parser.add_argument("--board", default="4x4", help="the board of the endgame database")
    arguments = parser.parse_args()
    arguments.inarow = find_inarow(arguments.inarow)
    for group in arguments.groups:
        groups[group](arguments)


if __name__ == "__main__":
    main()
