import inspect
import sys

import attrs
import pytest

import pencilgames as pg
from pencilgames.solver import SearchLimitError, Solution, analyze, solve
from tests.support.games import (
    PUZZLE,
    Corridor,
    Encore,
    FullEncore,
    Nim,
    after,
    game_id,
    reachable,
)
from tests.support.models import minimax

OPENINGS = """
X11 X13 X11  X13 X13 X13  X11 O16 X11
O16 O12 O16  X11     X11  O16 O12 O16
X11 O16 X11  X13 X13 X13  X11 X13 X11
"""


def assert_agrees_with_minimax(game, state, solved):
    assert attrs.astuple(solve(game, state), recurse=False) == solved(state)
    assert list(analyze(game, state).items()) == [
        (move, Solution(*solved(game.apply_move(state, move))))
        for move in game.legal_moves(state)
    ]


@pytest.mark.parametrize("step", [11, pytest.param(1, marks=pytest.mark.slow)])
def test_tic_tac_toe_positions(step):
    game = pg.TicTacToe()
    solved = minimax(game)
    for state in reachable(game)[::step]:
        assert solve(game, state) == Solution(*solved(state))


def test_tic_tac_toe_openings():
    game = pg.TicTacToe()
    solved = minimax(game)
    for moves in ("", "1", "5", "1 9", "1 2", "2 5"):
        assert_agrees_with_minimax(game, after(game, moves), solved)
    assert solve(game, game.initial_state()) == Solution(None, 9, tuple("123456789"))


# In these a state is met at many depths: 3 sticks can go in one, two or three moves.
@pytest.mark.parametrize("game", [Nim(21), Encore(21), FullEncore(21)], ids=game_id)
def test_games_whose_positions_recur_at_different_depths(game):
    solved = minimax(game)
    for state in reachable(game):
        assert_agrees_with_minimax(game, state, solved)


def test_pigpen_positions_that_recur_at_different_depths():
    game = pg.Pigpen(lexicon=["GH", "HI", "GHI", "IG", "FG", "DEF"], passing="free")
    grids = ["XXX......"] * 2 + ["OOO......"] * 2 + ["XOXXOOOXX"] * 3
    start = game.parse_state("/".join([*grids, "XO.......", "OX......."]) + " X 8 - 0")
    depths = {}
    level = {start}
    for depth in range(8):
        for state in level:
            depths.setdefault(state, set()).add(depth)
        level = {game.apply_move(s, m) for s in level for m in game.legal_moves(s)}
    assert sum(len(each) > 1 for each in depths.values()) > 10
    solved = minimax(game)
    for state in list(depths)[:150]:
        assert_agrees_with_minimax(game, state, solved)


@pytest.mark.slow
def test_the_ox_layers_opening_table():
    game = pg.OXLayers()
    solutions = analyze(game, game.initial_state()).values()
    assert [f"{s.winner}{s.plies + 1}" for s in solutions] == OPENINGS.split()


@pytest.mark.parametrize("sends", [True, False])
def test_x_wins_ox_layers_on_ply_eleven(sends):
    game = pg.OXLayers(first_move_sends=sends)
    solution = solve(game, game.initial_state())
    assert (solution.winner, solution.plies) == ("X", 11)


@pytest.mark.slow
def test_the_default_budget_covers_the_hardest_ox_layers_analysis():
    game = pg.OXLayers(first_move_sends=False)
    assert len(analyze(game, game.initial_state())) == 26


def test_a_finished_game():
    game = pg.Pigpen(scoring="advanced")
    assert solve(game, after(game, PUZZLE)) == Solution(pg.Player.O, 0, ())
    assert analyze(game, after(game, PUZZLE)) == {}


@pytest.mark.parametrize("search", [solve, analyze])
def test_the_budget(search):
    game = pg.Pigpen()
    with pytest.raises(SearchLimitError, match="5,000 nodes"):
        search(game, game.initial_state(), max_nodes=5000)
    with pytest.raises(pg.ArgumentError, match="max_nodes"):
        search(game, game.initial_state(), max_nodes=0)


def test_a_long_game_is_solved():
    assert solve(Corridor(), (301, pg.Player.X)) == Solution(pg.Player.X, 301, ("1",))


def test_a_game_past_the_recursion_limit_gets_a_clear_error():
    # The work to reach the limit grows with its square.
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(len(inspect.stack(0)) + 150)
    try:
        with pytest.raises(SearchLimitError, match="recursion limit"):
            solve(Corridor(), (5000, pg.Player.X))
    finally:
        sys.setrecursionlimit(usual)


def test_a_full_table_changes_no_answer(monkeypatch):
    monkeypatch.setattr("pencilgames.solver._general._MOST_ENTRIES", 5)
    game = pg.TicTacToe()
    assert_agrees_with_minimax(game, after(game, "1 2"), minimax(game))
