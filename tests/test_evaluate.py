"""`evaluate` speaks for the player who is to move."""

import random

import pytest

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot
from pencilgames.solver import solve
from tests.support.games import Nim, after, random_plies


@pytest.mark.parametrize(
    ("moves", "value"),
    [
        ("", 0),
        ("5", -4),
        ("1", -3),
        ("2", -2),
        ("5 2", 2),
        ("2 5", -2),
        ("5 2 1", -7),
        ("1 4 2 5", 50),
        ("1 4 2 5 9", 50),
        ("1 4 2 5 3", -100),
        ("1 4 2 5 9 6", -100),
        ("1 2 3 5 4 6 8 7 9", 0),
    ],
)
def test_tic_tac_toe_values(moves, value):
    game = pg.TicTacToe()
    assert game.evaluate(after(game, moves)) == value


def test_ox_layers_ranks_a_loss_below_and_a_win_in_one_above_all_else():
    game = pg.OXLayers()
    lost, open_, winning = [], [], []
    for seed in range(30):
        plies = list(random_plies(game, seed))
        for before, _, _ in plies:
            following = (game.apply_move(before, m) for m in game.legal_moves(before))
            kind = winning if any(map(game.outcome, following)) else open_
            kind.append(game.evaluate(before))
        lost.append(game.evaluate(plies[-1][2]))
    assert max(lost) < min(open_) <= max(open_) < min(winning)


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        # A corner lies in more lines than an edge.
        ("XO......./....#..../......... X T", "OX......./....#..../......... X T"),
        # The side to move has two in a line, or faces two in a line.
        ("...X.X.../.O..#..../...O..... X M", "...O.O.../.X..#..../...X..... X M"),
    ],
)
def test_ox_layers_prefers_the_better_marks(better, worse):
    game = pg.OXLayers()
    values = [game.evaluate(game.parse_state(text)) for text in (better, worse)]
    assert values[0] > values[1]


@pytest.mark.parametrize("scoring", ["basic", "advanced"])
@pytest.mark.parametrize("grid", ["XXX......", "XX......."])
@pytest.mark.parametrize("leader", "XO")
def test_pigpen_is_good_for_the_leader_and_as_bad_for_the_other(scoring, grid, leader):
    game = pg.Pigpen(scoring=scoring, passing="free")
    grids = "/".join([grid.replace("X", leader), *["........."] * 8])
    values = {t: game.evaluate(game.parse_state(f"{grids} {t} 2 - 0")) for t in "XO"}
    assert values[leader] > 0
    assert values["X"] == -values["O"]


@pytest.mark.parametrize("scoring", ["basic", "advanced"])
def test_a_finished_game_of_pigpen_is_worth_the_movers_lead(scoring):
    game = pg.Pigpen(scoring=scoring)
    turns = set()
    for seed in range(12):
        *_, (_, _, state) = random_plies(game, seed)
        x, o = game.outcome(state).scores
        assert game.evaluate(state) == (x - o if state.turn == "X" else o - x)
        if x != o:
            turns.add(state.turn)
    assert turns == {"X", "O"}


@pytest.mark.parametrize(
    "search",
    [
        lambda game: AlphaBetaBot()(game, game.initial_state(), random.Random(0)),
        lambda game: solve(game, game.initial_state()),
        lambda game: tournament(game, dict.fromkeys("ab", AlphaBetaBot())),
    ],
)
def test_nan_is_an_error_that_names_the_state(search):
    class Unsure(Nim):
        def evaluate(self, state):
            return float("nan")

    with pytest.raises(pg.ArgumentError, match=r"NaN for the state \(\d+, <Player"):
        search(Unsure(20))
