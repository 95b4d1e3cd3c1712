"""Scoring every word at once gives just what playing each of them would."""

from random import Random

from hypothesis import given
from hypothesis import strategies as st

from pencilgames.bots import AlphaBetaBot
from pencilgames.pigpen import GridEvaluation
from tests.properties.strategies import cut_short, pigpen_plays


@st.composite
def evaluations(draw):
    """Worths with no pattern to them: whole, fractional, or at the limits."""
    seed, kind = draw(st.integers(0, 3)), draw(st.integers(0, 2))

    def worth(grid):
        rng = Random(f"{seed} {grid}")
        return (rng.randint(-1, 1), rng.uniform(-9, 9), rng.choice([-1000, 1000]))[kind]

    return GridEvaluation(worth)


@given(pigpen_plays(), evaluations())
def test_the_score_of_a_move_is_that_of_the_state_after_it(play, evaluation):
    game = play.game
    for state in play.states:
        slow = [
            (m, -evaluation(game.apply_move(state, m))) for m in game.legal_moves(state)
        ]
        assert list(evaluation.of_moves(state).items()) == slow


@given(cut_short(pigpen_plays()), evaluations() | st.none(), st.booleans())
def test_a_search_finds_the_score_that_it_would_with_a_plain_function(
    play, evaluation, has_vocabulary
):
    game, state = play.game, play.state
    count = len(game.legal_moves(state))
    plain = evaluation.__call__ if evaluation else game.evaluate
    vocabulary = list(game.lexicon)[::2] if has_vocabulary else None
    for depth in (
        range(1, 5 if count < 30 else 4 if count < 100 else 3) if count else ()
    ):
        fast, slow = (
            AlphaBetaBot(depth=depth, evaluate=each, vocabulary=vocabulary).search(
                game, state, Random(0)
            )
            for each in (evaluation, plain)
        )
        assert fast.score == slow.score
