"""The solvers agree with plain minimax, with each other and with the rules."""

from hypothesis import given

from pencilgames.solver import SearchLimitError, decide, solve
from tests.properties.strategies import ox_plays, pigpen_plays
from tests.solver.test_decide import assert_the_fast_search_plays_by_the_same_rules
from tests.solver.test_solver import assert_agrees_with_minimax
from tests.support.models import minimax


def is_small(game, state, most=1500):
    seen, pending = {state}, [state]
    while pending and len(seen) < most:
        state = pending.pop()
        new = {game.apply_move(state, move) for move in game.legal_moves(state)} - seen
        seen |= new
        pending += new
    return not pending


@given(ox_plays(finished=True).filter(lambda play: len(play.moves) > 16))
def test_solve_agrees_with_minimax_in_ox_layers_endgames(play):
    assert_agrees_with_minimax(play.game, play.states[16], minimax(play.game))


@given(pigpen_plays(finished=True))
def test_solve_agrees_with_minimax_in_pigpen_endgames(play):
    solved = minimax(play.game)
    for state in reversed(play.states):
        if not is_small(play.game, state):
            break
        assert_agrees_with_minimax(play.game, state, solved)


@given(pigpen_plays(finished=True))
def test_decide_agrees_with_solve_on_any_lexicon(play):
    game = play.game
    for state, _, _ in reversed(play.plies):
        try:
            winner = solve(game, state, max_nodes=3000).winner
            decision = decide(game, state)
            assert decision.winner == winner
            later = game.apply_move(state, decision.move)
            assert solve(game, later, max_nodes=3000).winner == winner
        except SearchLimitError:
            break


@given(pigpen_plays(finished=True))
def test_the_fast_search_plays_by_the_same_rules(play):
    assert_the_fast_search_plays_by_the_same_rules(play.game, play.plies)
