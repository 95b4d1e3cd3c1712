"""The adapters' fast path for our games, beside the general path for anyone's."""

import pytest

pytest.importorskip("pettingzoo")

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pencilgames.adapters.openspiel import load
from pencilgames.adapters.pettingzoo import env
from tests.support.games import EVERY_OPTION

pytestmark = pytest.mark.extras


class AsAUserWouldWriteIt:
    def __init__(self, game):
        for name in ("initial_state", "current_player", "apply_move", "outcome"):
            setattr(self, name, getattr(game, name))
        self.legal_moves = lambda state: list(game.legal_moves(state))
        self.all_moves, self.observe = game.all_moves, game.observe


@given(st.sampled_from(EVERY_OPTION), st.data())
def test_the_fast_path_gives_what_the_general_path_does(game, data):
    fast, general = env(game), env(AsAUserWouldWriteIt(game))
    spiel = load(game).new_initial_state()
    while True:
        (seen, *rest), (expected, *expected_rest) = fast.last(), general.last()
        assert rest == expected_rest
        for name, array in seen.items():
            assert (array.dtype, array.tolist()) == (np.int8, expected[name].tolist())
            array[...] = 7  # It is the caller's own, so this must reach no later array.
        actions = np.flatnonzero(expected["action_mask"]).tolist()
        assert spiel.legal_actions() == actions
        assert spiel.observation_tensor(0) == expected["observation"].ravel().tolist()
        if not actions:
            break
        action = data.draw(st.sampled_from(actions))
        for step in (fast.step, general.step, spiel.apply_action):
            step(action)
    assert spiel.returns() == list(general.rewards.values())
