from hypothesis import given

from tests.support.games import random_plies, seeds
from tests.support.models import TicTacToeModel, follow
from tests.tictactoe.test_rules import GAME


@given(seeds)
def test_against_the_model(seed):
    assert len(list(follow(GAME, TicTacToeModel(), random_plies(GAME, seed)))) > 5
