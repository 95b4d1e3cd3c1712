import json
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames._core.clock import Budget
from pencilgames.solver import Decision, SearchLimitError, decide, solve
from pencilgames.solver._searches import new_search
from tests.support.games import (
    EVERY_OPTION,
    PUZZLE,
    Corridor,
    Encore,
    Nim,
    after,
    game_id,
    random_plies,
    reachable,
)
from tests.support.models import minimax

SOLVED = json.loads(Path(__file__).with_name("pigpen-solved.json").read_text())
# The places in that list of the positions that need over 30,000 nodes.
HARD = {0, 1, 3, 5, 21, 23, 33, 35, 38, 45, 46, 48}


@pytest.mark.parametrize(
    "case",
    [
        pytest.param(case, marks=[pytest.mark.slow] * (at in HARD))
        for at, case in enumerate(SOLVED)
    ],
    ids=lambda case: f"{case['lexicon']}-{case['scoring']}-{case['ply']}",
)
def test_positions_that_another_solver_has_solved(case):
    game = pg.Pigpen(lexicon=case["lexicon"], scoring=case["scoring"])
    decision = decide(game, game.parse_state(case["position"]))
    assert decision.winner == case["winner"]
    assert decision.move in case["keeping_moves"]


@pytest.mark.parametrize("game", [pg.TicTacToe(), Nim(9), Encore(9)], ids=game_id)
def test_it_agrees_with_minimax_on_any_game(game):
    solved = minimax(game)
    for state in reachable(game)[::7]:
        decision = decide(game, state)
        assert decision.winner == solved(state)[0]
        if not game.outcome(state):
            assert solved(game.apply_move(state, decision.move))[0] == decision.winner


def assert_agrees_with_solve(game, seed):
    for state, _, _ in reversed(list(random_plies(game, seed))):
        try:
            # This comes first, so that a position too hard for it is never decided.
            winner = solve(game, state, max_nodes=3000).winner
        except SearchLimitError:
            return
        decision = decide(game, state)
        assert decision.winner == winner
        try:
            later = game.apply_move(state, decision.move)
            assert winner == solve(game, later, max_nodes=3000).winner
        except SearchLimitError:
            return


@pytest.mark.parametrize("game", EVERY_OPTION, ids=game_id)
@pytest.mark.parametrize(
    "seeds", [(0, 1), pytest.param((2, 3), marks=pytest.mark.slow)]
)
def test_it_agrees_with_solve_under_every_option(game, seeds):
    for seed in seeds:
        assert_agrees_with_solve(game, seed)


# A property calls this. It lives here because it looks inside the search.
def assert_the_fast_search_plays_by_the_same_rules(game, plies):
    tree = new_search(game, Budget()).tree
    for state in [state for state, _, _ in plies] + [each for _, _, each in plies[-1:]]:
        node = tree.node_of(state)
        options = list(tree.options(node, tree.words(node), 3))
        assert sorted(tree.moves[each[1]] for each in options) == sorted(
            game.legal_moves(state)
        )
        for _, move, later, _ in options[:10]:
            assert later == tree.node_of(game.apply_move(state, tree.moves[move]))
        side = 1 if state.turn == "X" else -1
        final = pg.pigpen.scores(plies[-1][2] if plies else state)
        low, high = tree.bounds(node)
        assert low <= side * (final[0] - final[1]) <= high


def test_a_finished_game():
    game = pg.Pigpen(scoring="advanced")
    assert decide(game, after(game, PUZZLE)) == Decision(pg.Player.O, None)


@pytest.mark.parametrize("game", [pg.Pigpen(), pg.OXLayers()], ids=game_id)
def test_it_never_guesses(game):
    with pytest.raises(SearchLimitError, match="1,000 nodes"):
        decide(game, game.initial_state(), max_nodes=1000)
    with pytest.raises(pg.ArgumentError, match="max_nodes"):
        decide(game, game.initial_state(), max_nodes=0)


def test_a_line_past_the_recursion_limit():
    with pytest.raises(SearchLimitError):
        decide(Corridor(), (5000, pg.Player.X), max_nodes=100_000)


def test_a_state_under_other_options_is_refused():
    with pytest.raises(pg.ArgumentError, match="other rules"):
        decide(pg.Pigpen(), pg.Pigpen(lapping=False).initial_state())


def test_a_subclass_is_searched_by_its_own_rules():
    class Misere(pg.Pigpen):
        def outcome(self, state):
            usual = super().outcome(state)
            return usual and pg.Outcome(usual.winner and usual.winner.opponent)

    game = Misere()
    states = [list(random_plies(game, seed))[-1][0] for seed in range(10)]
    winners = [decide(game, state).winner for state in states]
    assert winners == [minimax(game)(state)[0] for state in states]
    assert winners != [decide(pg.Pigpen(), state).winner for state in states]
