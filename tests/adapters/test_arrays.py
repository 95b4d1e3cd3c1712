import pickle
import runpy
import sys
from unittest import mock

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from gymnasium.utils.env_checker import check_env

import pencilgames as pg
from pencilgames import bots
from pencilgames.adapters.arrays import Encoder
from pencilgames.adapters.pettingzoo import env
from pencilgames.testing import CheckError, check_game
from tests.support.games import BUILT_IN, FullEncore, after, game_id, random_plies
from tests.support.processes import ROOT, python

pytestmark = pytest.mark.extras


class Counts(FullEncore):
    observation_high = 10

    def observe(self, state):
        return [[[state[0]]]]


@pytest.mark.parametrize("game", [*BUILT_IN, Counts()], ids=game_id)
def test_the_arrays_are_new_and_say_what_the_game_does(game):
    encoder = pickle.loads(pickle.dumps(Encoder(game)))
    for state, move, _ in random_plies(game, 1):
        for array in encoder.observe(state), encoder.mask(state):
            assert array.dtype == np.int8
            array[:] = 9
        assert np.array_equal(encoder.observe(state), game.observe(state))
        legal = map(encoder.move, np.flatnonzero(encoder.mask(state)))
        assert sorted(legal) == sorted(game.legal_moves(state))
        assert encoder.moves[encoder.action(move.lower())] == move


@pytest.mark.parametrize("wrong", ["ZEBRA", "ABCABC", -1, 404, 1.0, None, []], ids=repr)
def test_what_is_no_move_or_action(wrong):
    for convert in Encoder(pg.Pigpen()).action, Encoder(pg.Pigpen()).move:
        with pytest.raises(pg.IllegalMoveError):
            convert(wrong)


def test_planes_may_hold_counts():
    check_game(Counts())
    environment = env(Counts())
    assert environment.observation_space("player_0").contains(environment.last()[0])


@pytest.mark.parametrize("high", [1, 9, 0, 128, True, 10.0])
def test_counts_need_the_right_observation_high(high):
    game = type("Wrong", (Counts,), {"observation_high": high})()
    with pytest.raises(CheckError, match="observation_high"):
        check_game(game)
    with pytest.raises(pg.ArgumentError, match="observation_high"):
        env(game).last()


def test_the_environment_starts_from_a_given_state():
    game = pg.TicTacToe()
    environment, state = env(game), after(game, "5")
    environment.reset(options={"state": state})
    for wrong in after(game, "1 4 2 5 3"), pg.OXLayers().initial_state():
        with pytest.raises(pg.ArgumentError):
            environment.reset(options={"state": wrong})
    assert (environment.game_state, environment.agent_selection) == (state, "player_1")
    environment.reset()
    assert environment.game_state == game.initial_state()


def test_the_training_scripts_environment_passes_gymnasiums_check():
    learners = "torch", "sb3_contrib", "stable_baselines3.common.env_util"
    with (
        mock.patch.dict(sys.modules, dict.fromkeys(learners, mock.Mock())),
        mock.patch("sys.argv", [""]),
    ):
        script = runpy.run_path(str(ROOT / "docs/examples/train.py"))
    check_env(script["AgainstABot"]([bots.RandomBot()]), skip_render_check=True)


@pytest.mark.slow
def test_a_few_seconds_of_self_play():
    printed = python(ROOT / "docs/examples/selfplay.py", 3)
    assert int(printed.split()[3]) < 100  # A random bot makes about 175 errors.
    assert "Elo" in printed
