import copy
import itertools
import pickle
import random
from xml.etree import ElementTree

import numpy
import pytest
from inarow import Engine, Position, explain, explain_tree, grade, label, parse_games, read_games

FOUL = ("h8", "a1", "h9", "a3", "f10", "a5", "g10", "a7", "h10")


def test_a_position_is_a_value():
    start = Position()
    after = start.play("b2", "A1")
    assert (str(after), after.to_move, after.outcome) == ("3 3 3 3/1x1/o2 x 2", "x", None)
    assert start.legal_moves() == start.cells() == "a3 b3 c3 a2 b2 c2 a1 b1 c1".split()
    assert len({start, after, copy.deepcopy(after), eval(repr(after)), Position("3x3", "standard")}) == 3
    with pytest.raises(AttributeError):
        after.to_move = "o"


def test_random_games_survive_every_round_trip():
    rng = random.Random(1)
    for board, rule in [("3x3", None), ("1x5x3", None), ("5x1x3", "caro"), ("4x6x4", "standard"), ("9x9", "renju")] * 4:
        position = Position(board, rule)
        while not position.outcome:
            position = position.play(rng.choice(position.legal_moves()))
            array = numpy.array(position.to_array(), dtype=rng.choice(["int8", "float32"]))
            assert Position.from_array(array, position.k, position.to_move, rule) == position
            assert pickle.loads(pickle.dumps(position)) == position


def test_a_foul_loses_and_is_pickled():
    lost = Position("15x15", "renju").play(*FOUL)
    assert lost.outcome == "o" and pickle.loads(pickle.dumps(lost)) == lost
    assert "h10" not in Position("15x15", "renju").play(*FOUL[:-1]).legal_moves()


def test_any_text_that_the_commands_read_is_a_position():
    expected = Position().play("b2", "a1")
    for text in [".../.x./o..", ". . .\r\n. X .\r\nO . .\r\n", "b2 a1", "[[0,0,0],[0,1,0],[-1,0,0]]"]:
        assert Position(text) == expected
    assert Position("(;GM[4]SZ[15]RU[Renju];B[hh])").rule == "renju"
    assert Position("x../.../..o", to_move="o").to_move == "o"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Position("99x99"), "out of range"),
        (lambda: Position(""), "missing"),
        (lambda: Position("3x3", "renju"), "K = 5"),
        (lambda: Position("3x3", "chess"), "not a rule"),
        (lambda: Position().play("b2", "b2"), "b2 is taken"),
        (lambda: Position().play((1, 1)), "not a cell"),
        (lambda: Position().play("\ud800"), "not a cell"),
        (lambda: Position.from_array([0] * 9), "no list"),
        (lambda: Position.from_array([]), "out of range"),
        (lambda: Position.from_array([[0, 0], [0]]), "row 2 has 1 cells"),
        (lambda: Position.from_array([[0, 2], [0, 0]]), "b2 holds '2'"),
        (lambda: Position.from_array([[1, 1, 0], [0, 0, 0], [1, 0, 0]]), "side to move is unclear"),
        (lambda: Position.from_array(itertools.repeat([0])), "too long"),
        (lambda: Engine(Level=9), "from 1 to 6"),
        (lambda: Engine(Treads=2), "did you mean 'Threads'"),
        (lambda: Engine(Weights="."), "not a regular file"),
        (lambda: Engine(Opening="swap2"), "past the opening"),
        (lambda: Engine(Rule="standard").play(Position()), "Rule freestyle"),
        (lambda: Engine().play("xxx/oo./... o"), "game is over"),
        (lambda: Engine().play("3x3", nodes=-1), "nodes cannot be '-1'"),
        (lambda: Engine().analyse("3x3", lines=10**30), "lines cannot be"),
        (lambda: Engine().review(["b2", "b2"]), "b2 is taken"),
        (lambda: label(Position()), "expected a list"),
        (lambda: grade(lambda _: "a1"), "a1 is taken"),
        (lambda: grade(lambda _: 4), "'4' is not a cell"),
        (lambda: grade(print, "5x5", exhaustive=True), "at most 16 cells"),
        (lambda: explain_tree([[1, "a b"], []]), "."),
        (lambda: explain("3x3", search="minmax"), "did you mean 'minimax'"),
        (lambda: read_games("no such file"), "no such file: "),
        (lambda: parse_games("(;SZ[15];B[hh];W[hh])"), "game 1: "),
    ],
)
def test_bad_input_raises_the_products_message(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_damaged_text_is_read_or_refused():
    rng, outcomes = random.Random(2), set()
    for _ in range(1500):
        text = list(rng.choice(["3 3 3 xo1/1x1/3 o 2", "(;SZ[9];B[ee];W[dd])", "15x15\nh8 h9", "x . o\n. x .\n. . ."]))
        text[rng.randrange(len(text))] = rng.choice(["", "\0", "9" * 30, "\n", "\udc80", "é", "/", "(" * 99, "x", "]"])
        try:
            outcomes.add(type(Position("".join(text))))
        except ValueError:
            outcomes.add(ValueError)
    assert outcomes == {Position, ValueError}


def test_positions_explanations_and_reviews_draw_themselves():
    game = parse_games("(;GM[4]SZ[3]PB[<b>&];B[bb];W[ba];B[aa])")[0]
    for drawn in [Position().play("b2"), game, explain("oxo/x.x/.o. o"), explain_tree([[1, 2]]), Engine().review(game)]:
        picture = ElementTree.fromstring(drawn._repr_svg_())
        assert picture.tag.endswith("svg") and len(list(picture.iter())) > 10
    assert Position().play("b2", "a1")._repr_svg_().count("<circle") == 2
