from concurrent.futures import ThreadPoolExecutor

import pytest

import pencilgames as pg
from pencilgames.analysis import level_openings
from pencilgames.arena import TournamentResult, compare
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot
from tests.support import bots
from tests.support.games import Nim

pytestmark = pytest.mark.processes

GAME, STRONG, WEAK = pg.OXLayers(), MCTSBot(simulations=12), RandomBot()


def test_the_three_verdicts():
    assert compare(GAME, STRONG, WEAK, seed=1).verdict == "stronger"
    assert compare(GAME, WEAK, STRONG, seed=1).verdict == "not-stronger"
    capped = compare(GAME, WEAK, WEAK, seed=1, games=7)
    assert (capped.verdict, len(capped.records)) == ("undecided", 7)
    assert str(capped).startswith("It is undecided whether new is stronger than old: ")


def test_a_seed_gives_one_result_wherever_it_is_played():
    seen = []
    result = compare(GAME, STRONG, WEAK, seed=2)
    assert compare(GAME, STRONG, WEAK, seed=2, workers=3, on_game=seen.append) == result
    assert tuple(seen) == result.records
    with ThreadPoolExecutor(2) as executor:
        assert (
            compare(GAME, STRONG, WEAK, seed=2, games=500, executor=executor) == result
        )
    standing = TournamentResult(result.records).standing("new")
    assert (standing.elo, standing.elo_interval) == (result.elo, result.elo_interval)


def test_it_uses_level_openings_unless_told_otherwise():
    game = pg.Pigpen()

    def openings(plies, **options):
        result = compare(game, WEAK, WEAK, seed=1, games=10, **options)
        return {record.moves[:plies] for record in result.records}

    assert len(openings(4) & set(level_openings(game))) == 5
    assert not openings(4, opening_plies=2) & set(level_openings(game))
    assert openings(1, openings=[["bad"], ["egg"]]) == {("BAD",), ("EGG",)}
    assert compare(Nim(), AlphaBetaBot(depth=9), WEAK, seed=1).verdict == "stronger"


def test_bots_that_never_vary_are_warned_of():
    with pytest.warns(UserWarning, match="20 games are only 2 different ones"):
        compare(GAME, bots.first, bots.last, games=20, opening_plies=0)


@pytest.mark.parametrize(
    "options",
    [
        {"elo": (50, 0)},
        {"elo": 50},
        {"elo": (0, float("nan"))},
        {"alpha": 0},
        {"beta": 0.5},
        {"games": 0},
        {"names": ("a", "a")},
        {"openings": []},
    ],
)
def test_bad_arguments(options):
    with pytest.raises(pg.ArgumentError):
        compare(GAME, STRONG, WEAK, **options)
