"""A bot's score is a win or a loss only if that is proved, however its search ends."""

import contextlib
import itertools
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames import bots
from pencilgames._core.search import WIN
from pencilgames.bots import AlphaBetaBot, ExpertBot, MCTSBot, PerfectBot, RandomBot
from pencilgames.bots._vocabulary import limit_to_known
from pencilgames.solver import SearchLimitError, solve
from tests.bots.test_alpha_beta import tangle
from tests.properties.strategies import any_plays, pigpen_plays

# Small budgets are close together, since most searches of an endgame are short.
BUDGETS = (1, 2, 3, 4, 6, 9, 13, 20, 40, 100, 400)
# The modules that read the time. A test replaces it with a count of their calls.
TIMEKEEPERS = ("_core.clock", "bots._clock")


class StopAfter:
    """An event that is set once it has been looked at so many times."""

    def __init__(self, looks):
        self._looks_left = looks

    def is_set(self):
        self._looks_left -= 1
        return self._looks_left < 0


def stopped_after(looks):
    return bots.clock(stop=StopAfter(looks))


@contextlib.contextmanager
def out_of_time_after(looks):
    """A clock on which each look at the time takes one second."""
    ticks = itertools.count()
    with pytest.MonkeyPatch.context() as patch:
        for module in TIMEKEEPERS:
            patch.setattr(f"pencilgames.{module}.perf_counter", ticks.__next__)
        with bots.clock(seconds=looks):
            yield


def searches(game, budget, vocabulary):
    """Yield each bot with each way to end its search after about so much work."""

    def overconfident(state):
        return dict.fromkeys(game.legal_moves(state), 1), -1

    # An evaluation of the user's own turns Pigpen's shortcuts off.
    for evaluate in (None, lambda state: 0.0):
        options = {"evaluate": evaluate, "vocabulary": vocabulary}
        yield AlphaBetaBot(max_nodes=budget, **options), contextlib.nullcontext()
        yield AlphaBetaBot(depth=1 + budget % 5, **options), stopped_after(10 * budget)
    for options in ({}, {"guide": overconfident}, {"rollout": RandomBot()}):
        bot = MCTSBot(simulations=min(budget, 40), vocabulary=vocabulary, **options)
        yield bot, contextlib.nullcontext()
        yield bot, stopped_after(budget)
    for ending in (stopped_after, out_of_time_after):
        yield AlphaBetaBot(seconds=1e6, vocabulary=vocabulary), ending(budget)
        yield ExpertBot(seconds=1e6, vocabulary=vocabulary), ending(budget)
        yield PerfectBot(vocabulary=vocabulary), ending(budget)


def some_budgets(seed):
    """Every third budget, to keep an example quick. Other seeds try the rest."""
    return BUDGETS[seed % 3 :: 3]


def assert_scores_agree_with_solve(game, state, seed, budgets, vocabulary=None):
    winner = solve(game, state, max_nodes=3000).winner
    # A bot with a vocabulary has lost when none of its own words can save it.
    limited, _ = limit_to_known(game, state, vocabulary)
    winner_with_its_words = solve(limited, state, max_nodes=3000).winner
    mover = game.current_player(state)
    for budget in budgets:
        for bot, ending in searches(game, budget, vocabulary):
            with ending:
                found = bot.search(game, state, Random(seed))
            if found.score >= WIN:
                assert winner == mover, (bot, budget)
            if found.score <= -WIN:
                assert winner_with_its_words == mover.opponent, (bot, budget)


def assert_the_last_scores_agree_with_solve(play, seed, vocabulary=None):
    budgets = some_budgets(seed)
    with contextlib.suppress(SearchLimitError):
        for state, _, _ in play.plies[:-4:-1]:
            assert_scores_agree_with_solve(play.game, state, seed, budgets, vocabulary)


@given(any_plays(finished=True), st.integers(0, 99))
def test_a_score_of_a_win_or_a_loss_agrees_with_solve(play, seed):
    assert_the_last_scores_agree_with_solve(play, seed)


@given(pigpen_plays(finished=True), st.integers(0, 99), st.booleans())
def test_so_does_a_score_at_pigpen_with_any_vocabulary(play, seed, knows_every_word):
    vocabulary = None if knows_every_word else list(play.game.lexicon)[::2] or None
    assert_the_last_scores_agree_with_solve(play, seed, vocabulary)


@given(st.integers(0, 9999))
def test_so_does_a_score_in_a_game_with_extra_turns(seed):
    budgets = some_budgets(seed)
    assert_scores_agree_with_solve(tangle(seed), "X start", seed, budgets)


def test_a_pass_that_was_not_finished_proves_no_loss():
    game = pg.Pigpen()
    state = game.parse_state(
        "XX..X...X/O...XXXXO/X.OXXOOXO/..OX.O..O/OX..O.OX./"
        "XX..OOO../..XXXO.OO/OX.XO..XX/XX.XX.O.O X 5 - 0"
    )
    assert solve(game, state).winner is None
    found = AlphaBetaBot(max_nodes=12).search(game, state, Random(1))
    assert abs(found.score) < WIN
    assert_scores_agree_with_solve(game, state, seed=1, budgets=BUDGETS)
