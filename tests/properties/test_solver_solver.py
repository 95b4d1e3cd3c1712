from hypothesis import given

from tests.solver.test_solver import assert_agrees_with_minimax
from tests.support.games import ox_games, pigpen_games, random_plies, seeds
from tests.support.models import minimax


@given(ox_games, seeds)
def test_ox_layers_endgames(game, seed):
    games = (list(random_plies(game, seed + n)) for n in range(10_000))
    state = next(plies for plies in games if len(plies) > 16)[16][0]
    assert_agrees_with_minimax(game, state, minimax(game))


def is_small(game, state, most=1500):
    seen, pending = {state}, [state]
    while pending and len(seen) < most:
        state = pending.pop()
        new = {game.apply_move(state, move) for move in game.legal_moves(state)} - seen
        seen |= new
        pending += new
    return not pending


@given(pigpen_games, seeds)
def test_pigpen_endgames(game, seed):
    solved = minimax(game)
    for state, _, _ in reversed(list(random_plies(game, seed))):
        if not is_small(game, state):
            break
        assert_agrees_with_minimax(game, state, solved)
