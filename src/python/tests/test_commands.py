import signal
import subprocess
import sys

import pytest

BOT = """import inarow
def first(position):
    print("bestmove z26")
    return position.legal_moves()[0]
inarow.serve(first)
"""


@pytest.fixture
def bot(tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    return tmp_path / "bot.py"


def test_a_served_function_speaks_the_protocol(bot):
    lines = ["START 15", "ugi", "setoption name Board value 4x5", "setoption name Hash value 1", "x" * 200_000]
    lines += ["position startpos moves a4", "go movetime 5", "position fen xxx/oo./... o", "GO", "quit", "isready"]
    done = subprocess.run([sys.executable, bot], input="\r\n".join(lines), capture_output=True, text=True, check=True)
    replies = [line for line in done.stdout.splitlines() if not line.startswith("option")]
    assert sum("error" in line for line in replies) == 3
    shown = [line for line in replies if "error" not in line]
    assert shown == ["id name first", "id author unknown", "ugiok", "bestmove b4", "bestmove none"]


def test_the_command_plays_and_grades_a_served_function(bot, command, tmp_path):
    theirs = ["--engine", f"cmd={sys.executable}", f"args={bot}"]
    # The command starts itself as an engine, and must not take this file for its package.
    (tmp_path / "own").mkdir()
    (tmp_path / "own/inarow.py").write_text("raise SystemExit")
    match = command("match", "--games", "2", "--rule", "standard", "--json", "--engine", "depth=9", "dir=own", *theirs)
    assert match["wins"] == 2 and not any(engine["forfeits"] for engine in match["engines"])
    assert len(command("grade", "--json", *theirs)["beaten_by"]) == 5


def test_the_brain_answers_and_ends_at_ctrl_c(scripts):
    pipe = subprocess.PIPE
    with subprocess.Popen([scripts / "pbrain-inarow"], stdin=pipe, stdout=pipe, text=True) as brain:
        print("START 15", file=brain.stdin, flush=True)
        assert brain.stdout.readline() == "OK\n"
        brain.send_signal(signal.SIGINT)
        assert brain.wait(60) == -signal.SIGINT


def test_a_failure_has_its_exit_code(scripts):
    codes = [subprocess.run([scripts / "inarow", *words]).returncode for words in (["verify", "none"], ["--nothing"])]
    assert codes == [1, 2]
