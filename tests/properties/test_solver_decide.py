from hypothesis import given, settings

from tests.solver.test_decide import (
    assert_agrees_with_solve,
    assert_the_fast_search_plays_by_the_same_rules,
)
from tests.support.games import pigpen_games, random_plies, seeds


@given(pigpen_games, seeds)
def test_it_agrees_with_solve_on_any_lexicon(game, seed):
    assert_agrees_with_solve(game, seed)


@given(pigpen_games, seeds)
@settings(max_examples=60)
def test_the_fast_search_plays_by_the_same_rules(game, seed):
    assert_the_fast_search_plays_by_the_same_rules(game, list(random_plies(game, seed)))
