import copy
import pickle

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from pettingzoo.test import api_test, seed_test

import pencilgames as pg
from pencilgames.adapters.pettingzoo import env
from tests.support.games import EVERY_OPTION, FullEncore, Nim, game_id, random_plies

pytestmark = pytest.mark.extras
every_game = pytest.mark.parametrize("game", [*EVERY_OPTION, FullEncore()], ids=game_id)


@every_game
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_tests(game):
    api_test(env(game), num_cycles=100)
    seed_test(lambda: env(game))


@every_game
def test_it_follows_the_game(game):
    moves = game.all_moves()
    environment = env(game)
    for seed in range(3):
        environment.reset()
        for state, move, _ in random_plies(game, seed):
            mover = "XO".index(game.current_player(state))
            assert environment.agent_selection == f"player_{mover}"
            seen = environment.last()[0]
            masked = {moves[action] for action in np.flatnonzero(seen["action_mask"])}
            assert masked == set(game.legal_moves(state))
            assert np.array_equal(seen["observation"], game.observe(state))
            assert not environment.observe(f"player_{1 - mover}")["action_mask"].any()
            assert environment.render() == str(state)
            environment.step(np.int64(moves.index(move)))
        rewards = {}
        for agent in environment.agent_iter():
            rewards[agent] = environment.last()[1]
            environment.step(None)
        value = game.outcome(environment.game_state).value("X")
        assert rewards == {"player_0": value, "player_1": -value}


@pytest.mark.parametrize("action", [4, -1, 9, None, "1", 1.0])
def test_an_illegal_action_raises_and_changes_nothing(action):
    environment = env(pg.TicTacToe())
    environment.step(4)
    before = environment.game_state
    with pytest.raises(pg.IllegalMoveError):
        environment.step(action)
    assert (environment.game_state, environment.agent_selection) == (before, "player_1")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))]
)
def test_a_copy_keeps_the_game_and_goes_its_own_way(clone):
    environment = env(pg.TicTacToe())
    for action in (0, 3, 1, 4):
        environment.step(action)
    twin = clone(environment)
    assert twin.game_state == environment.game_state
    for action in (2, None, None):
        twin.step(action)
    assert (twin.agents, len(environment.agents)) == ([], 2)
    assert environment.last()[1:3] == (0, False)


def test_human_rendering_prints_each_step(capsys):
    env(pg.TicTacToe(), render_mode="human").step(4)
    assert "O to move." in capsys.readouterr().out


def test_bad_arguments():
    with pytest.raises(pg.ArgumentError, match="all_moves and observe"):
        env(Nim())
    with pytest.raises(pg.ArgumentError, match="'ansi', 'human'"):
        env(pg.TicTacToe(), render_mode="rgb_array")


def test_reset_seeds_the_action_spaces():
    def samples(seed):
        environment.reset(seed=seed)
        spaces = map(environment.action_space, environment.agents)
        return [[space.sample() for _ in range(5)] for space in spaces]

    environment = env(pg.Pigpen())
    x, o = samples(0)
    assert [x, o] == samples(0)
    assert [x, o] != samples(1)
    assert x != o


def test_a_subclass_is_observed_in_its_own_way():
    class Blind(pg.Pigpen):
        def observe(self, state):
            return [[[1]]]

        def all_moves(self):
            return super().all_moves()[::-1]

    seen = env(Blind()).last()[0]
    assert seen["observation"].tolist() == [[[1]]]
    assert seen["action_mask"][:2].tolist() == [0, 1]
