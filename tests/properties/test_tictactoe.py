"""The rules of classic tic-tac-toe."""

from hypothesis import given

from tests.properties.strategies import tictactoe_plays
from tests.support.models import LETTERS, assert_agrees, lines_of


@given(tictactoe_plays(finished=True))
def test_three_in_a_line_win_and_a_full_grid_with_none_is_a_draw(play):
    cells = dict(zip(LETTERS, play.state.grids[0]))
    winners = [player for player in "XO" if lines_of(cells, player)]
    assert [play.outcome.winner] == (winners or [None])
    assert len(play.moves) >= (5 if winners else 9)


@given(tictactoe_plays())
def test_every_position_agrees_with_the_slow_model(play):
    for state, model in play.beside_the_model():
        assert_agrees(play.game, state, model)
