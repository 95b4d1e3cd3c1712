from hypothesis import given

import pencilgames as pg
from pencilgames import pigpen
from tests.support.games import pigpen_games, random_plies, seeds


@given(pigpen_games, seeds)
def test_a_trace_agrees_with_the_rules(game, seed):
    for state, _, _ in list(random_plies(game, seed))[::3]:
        for word in list(game.lexicon)[:: 1 + len(game.lexicon) // 25]:
            path = pigpen.trace(state, word.lower())
            try:
                assert path == pigpen.Trace(pigpen.placements(state, word), None, None)
            except pg.IllegalMoveError as error:
                assert path.reason == error.reason  # noqa: PT017
                if path.blocked:
                    assert "needs {1} in grid {0}".format(*path.blocked) in str(error)  # noqa: PT017
