import _thread
import math
import threading
import time

import pytest
from inarow import Engine, Position, explain, explain_tree, grade, label, read_games


def first_cell(position):
    return position.legal_moves()[0]


def test_it_plays_analyses_and_solves():
    engine = Engine(Hash=16, Ponder=False)
    assert engine.play(Position("oxo/x../xo. o"), depth=9) == "c1"
    assert engine.solve("4x4x3").result == "win"
    assert engine.solve("15x15", nodes=10).result is None
    win, other = engine.analyse("xx./oo./... x", lines=2)
    assert (win.move, win.mate, win.value, win.pv, win.proven) == ("c3", 1, None, ["c3"], True)
    assert (other.move, other.mate, other.value) == ("c2", None, 0)


def test_options_take_effect():
    def game(seed):
        engine, position = Engine(Search="random", Seed=seed), Position("9x9")
        return [engine.play(position) for _ in range(8)]

    assert game(1) == game(1) != game(2)
    assert Engine(Board="1x7x3", Rule="standard").solve("1 7 3 xx1x1oo x 3").result != "win"


def test_a_long_game_does_not_need_the_callers_stack():
    threading.stack_size(128 << 10)
    found, engine = [], Engine(Search="minimax")
    thread = threading.Thread(target=lambda: found.append(engine.play("26x26x26", depth=676, nodes=2000)))
    thread.start()
    threading.stack_size(0)
    thread.join()
    assert found[0] in Position("26x26").cells()


@pytest.mark.parametrize(
    "work",
    [
        lambda engine: engine.solve("9x9x5"),
        lambda engine: engine.play("15x15", nodes=1e15),
        lambda engine: engine.label(["9x9x5"], nodes=1e15),
        lambda engine: engine.review("15x15\nh8 h9", nodes=1e15),
        lambda _: grade(first_cell, "19x19", positions=100_000),
    ],
)
def test_an_endless_search_lets_other_threads_run_and_obeys_ctrl_c(work):
    engine = Engine()
    threading.Timer(0.2, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work(engine)
        time.sleep(1)
        pytest.fail("it ended by itself")
    assert engine.play("xx./oo./... x") == "c3"


def test_labels_agree_with_plain_minimax():
    values = {}

    def value(position):
        if position not in values:
            ending = {None: None, "draw": 0}.get(position.outcome, -1)
            moves = position.legal_moves()
            values[position] = max(-value(position.play(cell)) for cell in moves) if moves else ending
        return values[position]

    value(Position())
    assert len(values) == 5478
    names = {1: "loss", 0: "draw", -1: "win"}
    expected = [{cell: names[values[each.play(cell)]] for cell in each.legal_moves()} for each in values]
    assert label(iter(values)) == expected
    assert set(label(["15x15"], nodes=100)[0].values()) == {None}


def test_a_function_is_graded_on_the_callers_thread():
    threads = set()
    found = grade(lambda position: threads.add(threading.current_thread()) or first_cell(position), "3x3")
    assert threads == {threading.current_thread()}
    assert (len(found.beaten_by), found.exhaustive, found.consistent) == (5, True, True)
    mistake = found.losing_move
    assert Position().play(*found.beaten_by).outcome not in (None, "draw", mistake.position.to_move)
    assert mistake.keeping == [cell for cell, result in label([mistake.position])[0].items() if result != "loss"]
    with pytest.raises(ZeroDivisionError):
        grade(lambda _: 1 / 0)


def test_a_sample_tells_a_good_player_from_a_bad_one():
    engine = Engine()
    good, bad = (grade(player, "4x4x3", positions=30) for player in (lambda p: engine.solve(p).move, first_cell))
    assert (good.positions, good.mistakes, good.kept, good.beaten_by) == (30, 0, 1, None)
    assert bad.interval[1] < good.interval[0]


def test_a_file_is_read_and_reviewed(tmp_path):
    path = tmp_path / "games.sgf"
    path.write_bytes("(;GM[4]SZ[3]PB[花月];B[bb];W[ba];B[aa])(;GM[4]SZ[3];B[aa])".encode("gbk"))
    with pytest.warns(UserWarning, match="encoding="):
        read_games(path)
    game, _ = read_games(str(path), encoding="gbk")
    assert (game.x, game.moves, game.positions()[-1]) == ("花月", ["b2", "b3", "a3"], game.end)
    review = Engine().review(game)
    assert [move.mark for move in review.moves] == [None, "blunder", None]
    assert review.lost_at == 2 and review.exact and "花月" in review.sgf
    assert Engine().review(game.moves).moves == review.moves


def test_an_explanation_is_the_commands(command):
    tree = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]
    found = explain_tree(tree, order="best", beta=math.inf)
    assert (found.best_move, found.value, found.nodes) == ("B", 3, 9)
    assert found.steps == command("explain", "--tree", str(tree), "--order", "best", "--format", "json")["steps"]
    assert explain("3x3", search="minimax", depth=2, symmetry=True).nodes == 16
