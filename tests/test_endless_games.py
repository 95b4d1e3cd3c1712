"""Games that break the rule that a position can't repeat."""

from random import Random

import pytest

import pencilgames as pg
from pencilgames import analysis, arena, bots, solver, testing
from tests.support import bots as test_bots
from tests.support.games import Corridor, Misere, Nim, TakeOrWait, Treadmill


@pytest.mark.parametrize("game", [TakeOrWait(), Treadmill()], ids=repr)
def test_check_game_names_the_repeated_position(game):
    with pytest.raises(
        testing.CheckError, match=r"no position repeats\n\(\d+, .*counter"
    ):
        testing.check_game(game)


@pytest.mark.parametrize("question", [solver.solve, solver.analyze, solver.decide])
@pytest.mark.parametrize(
    ("game", "max_nodes"),
    [(TakeOrWait(), 10**12), (Treadmill(), 10**12), (TakeOrWait(10**6), 200_000)],
    ids=repr,
)
def test_the_solver_names_the_repeated_position(question, game, max_nodes):
    with pytest.raises(solver.SearchLimitError, match=r"repeats a position, \(\d+, "):
        question(game, game.initial_state(), max_nodes=max_nodes)


def test_a_forced_win_is_still_found_beside_a_cycle():
    game = TakeOrWait(1)
    assert solver.solve(game, game.initial_state()) == solver.Solution("X", 1, ("1",))


@pytest.mark.parametrize(
    "bot",
    [
        bots.MCTSBot(seconds=0.01),
        bots.MCTSBot(simulations=10**6),
        bots.MCTSBot(rollout=test_bots.first),
        bots.ExpertBot(seconds=0.01),
    ],
)
def test_a_playout_that_never_ends_is_given_up(bot):
    game = Treadmill()
    assert bot(game, game.initial_state(), Random(0)) in ("0", "00")


@pytest.mark.parametrize(
    "options", [{}, pytest.param({"workers": 1}, marks=pytest.mark.slow)], ids=str
)
def test_the_referee_raises_at_its_limit(options):
    field = dict.fromkeys("ab", test_bots.first)
    with pytest.raises(pg.PencilGamesError, match="not over after 10,000 plies"):
        arena.tournament(TakeOrWait(), field, games=1, **options)


def test_a_game_may_last_right_up_to_that_limit():
    assert arena.play(Corridor(10_000), test_bots.first, test_bots.first).outcome


def test_level_openings_say_when_their_budget_runs_out():
    with pytest.raises(pg.ArgumentError, match="max_nodes=1,000") as caught:
        analysis.level_openings(Misere(), max_nodes=1000)
    assert isinstance(caught.value, solver.SearchLimitError)
    assert analysis.level_openings(Nim(), max_nodes=10**5)
    with pytest.raises(pg.ArgumentError, match="max_nodes must be"):
        analysis.level_openings(Nim(), max_nodes=0)


def test_level_openings_warn_when_they_find_only_some():
    class Plain(pg.TicTacToe):
        def outcome(self, state):
            return super().outcome(state)

    with pytest.warns(UserWarning, match="only .* max_nodes=5,000"):
        assert analysis.level_openings(Plain(), max_nodes=5000)
