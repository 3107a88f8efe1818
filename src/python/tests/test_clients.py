import random

import pyspiel
import pytest
from inarow import Engine, Position, openspiel, pettingzoo
from pettingzoo.classic import tictactoe_v3

GAMES = ["tic_tac_toe", "mnk(m=5,n=3,k=3)", "mnk(m=4,n=7,k=4)", "mnk", "gomoku", "gomoku(size=6,connect=4)"]


@pytest.mark.parametrize("name", GAMES)
def test_our_rules_are_openspiels(name):
    game, rng = pyspiel.load_game(name), random.Random(name)
    cells = openspiel.start(game).cells()
    for _ in range(50):
        state, position = game.new_initial_state(), openspiel.start(game)
        while not state.is_terminal():
            assert position.legal_moves() == [cells[action] for action in state.legal_actions()]
            assert position.to_move == "xo"[state.current_player()]
            action = rng.choice(state.legal_actions())
            state.apply_action(action)
            position = position.play(cells[action])
        assert position.outcome == {1: "x", 0: "draw", -1: "o"}[state.returns()[0]]
        assert openspiel.position(state) == position


@pytest.mark.parametrize("name", ["gomoku(wrap=true)", "gomoku(anti=true)", "gomoku(dims=3,size=5)", "connect_four"])
def test_other_games_are_refused(name):
    with pytest.raises(ValueError, match="cannot play"):
        openspiel.Bot().step(pyspiel.load_game(name).new_initial_state())


@pytest.mark.parametrize(("name", "least"), [("tic_tac_toe", 0), ("mnk(m=9,n=8,k=5)", 1), ("gomoku", 1)])
def test_the_bot_beats_chance_under_openspiels_own_loop(name, least):
    game = pyspiel.load_game(name)
    for side in (0, 1):
        bots = [pyspiel.make_uniform_random_bot(1 - side, 7)]
        bots.insert(side, openspiel.Bot(nodes=500))
        assert pyspiel.evaluate_bots(game.new_initial_state(), bots, 1)[side] >= least


def test_the_policy_sees_pettingzoos_board_and_never_loses():
    policy, env, rng, rewards = pettingzoo.Policy(Engine(Seed=1)), tictactoe_v3.env(), random.Random(3), []
    for ours in ["player_1", "player_2"] * 10:
        env.reset()
        played = []
        for agent in env.agent_iter():
            observation, reward, is_over, *_ = env.last()
            if is_over:
                rewards += [reward] * (agent == ours)
                env.step(None)
                continue
            assert pettingzoo.position(observation) == Position().play(*played)
            chance = rng.choice(observation["action_mask"].nonzero()[0])
            action = policy(observation) if agent == ours else chance
            # Its cells go down each column.
            played.append("abc"[action // 3] + "321"[action % 3])
            env.step(action)
    assert min(rewards) >= 0 and sum(rewards) >= 14
