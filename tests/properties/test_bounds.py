"""The bounds by which Pigpen's prover settles a position without a search."""

import itertools

from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames._core.clock import Budget
from pencilgames.pigpen import PASS
from pencilgames.solver._searches import new_search
from tests.properties.plays import Play
from tests.properties.strategies import cut_short, pigpen_plays, played_on
from tests.support.models import LETTERS

# With these words, a player can go on marking cells until hardly any are left.
EVERY_PAIR = list(map("".join, itertools.product(LETTERS, repeat=2)))
OPEN_GAMES = [
    pg.Pigpen(lexicon=EVERY_PAIR, passing="free", scoring=scoring)
    for scoring in ("advanced", "basic")
]


def assert_the_bounds_hold_the_result(play):
    tree = new_search(play.game, Budget()).tree
    scores = dict(zip(pg.Player, play.outcome.scores))
    for state in play.states:
        low, high = tree.bounds(tree.node_of(state))
        assert low <= scores[state.turn] - scores[state.turn.opponent] <= high


def finished_by_one_player(play, player, rng):
    """The other player only passes, so this one wins nearly every grid that it can."""
    game = play.game
    state = play.state
    moves = list(play.moves)
    while legal := game.legal_moves(state):
        words = [move for move in legal if move != PASS]
        moves.append(rng.choice(words) if words and state.turn == player else PASS)
        state = game.apply_move(state, moves[-1])
    return Play(game, moves)


@given(pigpen_plays(finished=True))
def test_the_bounds_hold_the_result_of_any_play(play):
    assert_the_bounds_hold_the_result(play)


@given(
    cut_short(played_on(st.sampled_from(OPEN_GAMES).map(Play))),
    st.randoms(use_true_random=True),
)
def test_the_bounds_hold_the_most_one_sided_results(play, rng):
    # A game that both players try to win seldom comes near either bound.
    for player in pg.Player:
        assert_the_bounds_hold_the_result(finished_by_one_player(play, player, rng))
