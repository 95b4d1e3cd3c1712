"""Winning lines, tournaments and the testing kit."""

import itertools
import math

from hypothesis import given
from hypothesis import strategies as st

from pencilgames.arena import tournament
from pencilgames.lines import winning_lines
from pencilgames.testing import states
from tests.arena.test_field import FIELD, GAME, WHOLE
from tests.support.games import Nim, reachable


@given(st.lists(st.integers(1, 3), min_size=1, max_size=3))
def test_winning_lines_are_the_evenly_spaced_triples(shape):
    points = list(itertools.product(*map(range, shape)))
    expected = tuple(
        cells
        for cells in itertools.combinations(range(math.prod(shape)), 3)
        if all(b - a == c - b for a, b, c in zip(*(points[cell] for cell in cells)))
    )
    assert winning_lines(shape, 3) == expected


@given(st.lists(st.sampled_from(WHOLE.records)))
def test_resuming_a_tournament_plays_only_the_missing_games(earlier):
    seen, seed = [], None if earlier else 3
    assert (
        tournament(GAME, FIELD, games=5, seed=seed, resume=earlier, on_game=seen.append)
        == WHOLE
    )
    assert seen == [record for record in WHOLE.records if record not in earlier]


@given(states(Nim(30)))
def test_the_states_strategy_draws_only_reachable_states(state):
    assert state in reachable(Nim(30))
