from concurrent.futures import ThreadPoolExecutor

import pytest

import pencilgames as pg
from pencilgames.analysis import level_openings
from pencilgames.arena import Comparison, TournamentResult, compare, tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot
from tests.support import bots
from tests.support.games import Nim

pytestmark = pytest.mark.processes

GAME, STRONG, WEAK = pg.OXLayers(), MCTSBot(simulations=12), RandomBot()


def test_the_three_verdicts():
    assert compare(GAME, STRONG, WEAK, seed=1).verdict == "stronger"
    assert compare(GAME, WEAK, STRONG, seed=1).verdict == "not-stronger"
    capped = compare(GAME, WEAK, WEAK, seed=1, games=7)
    assert capped.verdict == "undecided"
    assert len(capped.records) == 7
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
    assert standing.elo == result.elo
    assert standing.elo_interval == result.elo_interval


def test_it_uses_level_openings_unless_told_otherwise():
    game = pg.Pigpen()

    def openings(plies, **options):
        result = compare(game, WEAK, WEAK, seed=1, games=10, **options)
        return {record.moves[:plies] for record in result.records}

    assert len(openings(4) & set(level_openings(game))) == 5
    assert not openings(4, opening_plies=2) & set(level_openings(game))
    assert openings(1, openings=[["bad"], ["egg"]]) == {("BAD",), ("EGG",)}
    assert compare(Nim(), AlphaBetaBot(depth=9), WEAK, seed=1).verdict == "stronger"


@pytest.mark.parametrize(
    "options",
    [{"opening_plies": 0}, {"opening_plies": 1}, {"openings": [["T1"], ["B5"]]}],
)
def test_it_stops_when_it_has_nothing_new_to_play(options):
    result = compare(GAME, bots.first, bots.last, elo=(0, 1), seed=1, **options)
    different = len({(record.players, record.moves) for record in result.records})
    assert result.verdict == "undecided"
    assert different + 20 <= len(result.records) < 500
    assert f"{len(result.records) - different} of the games replay" in str(result)
    assert (
        result.elo_interval
        == TournamentResult(result.records).standing("new").elo_interval
    )


def test_replays_of_a_won_pair_make_no_bot_stronger():
    result = compare(Nim(10), winning_nim, bots.first, opening_plies=0)
    assert result.verdict == "undecided"
    assert len(result.records) == 22


def winning_nim(game, state, rng):
    return str(state[0] % 4 or 1)


def test_each_error_rate_sets_its_own_bound():
    def games(new, old, **rate):
        return len(compare(Nim(10), new, old, seed=1, opening_plies=0, **rate).records)

    for field, cautious, other in (
        ((winning_nim, RandomBot()), "alpha", "beta"),
        ((RandomBot(), winning_nim), "beta", "alpha"),
    ):
        assert games(*field, **{cautious: 1e-6}) > 2 * games(*field, **{other: 1e-6})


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


@pytest.mark.parametrize(
    ("verdict", "tested", "words"),
    [
        ("stronger", (0, 50), "new is stronger than old:"),
        ("stronger", (-40, 0), "new is no more than 40 Elo weaker than old:"),
        ("stronger", (-10, 30), "new is no more than 10 Elo weaker than old:"),
        ("stronger", (20, 60), "new is more than 20 Elo stronger than old:"),
        ("not-stronger", (-40, 0), "new is weaker than old:"),
        ("not-stronger", (-60, -20), "new is more than 20 Elo weaker than old:"),
        ("not-stronger", (20, 60), "new is not stronger than old by 60 Elo:"),
        ("undecided", (-40, 0), "It is undecided whether new is no more than 40 Elo"),
    ],
)
def test_the_sentence_says_what_was_tested(verdict, tested, words):
    fields = {"elo": 1, "elo_interval": (0, 2), "records": (), "seed": 1}
    assert str(Comparison(verdict=verdict, tested=tested, **fields)).startswith(words)


def test_equal_bots_pass_a_check_for_harm_without_being_called_stronger():
    result = compare(pg.TicTacToe(), RandomBot(), RandomBot(), elo=(-100, 0), seed=1)
    assert result.verdict == "stronger"
    assert "no more than 100 Elo weaker" in str(result)


def test_forfeits_are_counted_and_do_not_make_a_bot_stronger():
    result = compare(pg.OXLayers(), RandomBot(), bots.raises, seed=1)
    games = len(result.records)
    assert result.verdict == "undecided"
    assert result.reason == "forfeits"
    assert games < 100
    assert f"old forfeited {games} of the {games} games. That is over half" in str(
        result
    )
    result = compare(pg.OXLayers(), bots.raises, RandomBot(), seed=1)
    assert result.verdict == "not-stronger"
    assert "new forfeited" in str(result)
    match = tournament(pg.OXLayers(), {"a": RandomBot(), "b": bots.raises}, games=20)
    assert str(match).endswith("b forfeited 20 of the 20 games.")


@pytest.mark.parametrize("kept", [slice(0), slice(7), slice(3, None, 2), slice(None)])
def test_a_resumed_run_ends_as_an_unbroken_one(kept):
    field = pg.OXLayers(), MCTSBot(simulations=12), RandomBot()
    whole, new = compare(*field, seed=5), []
    earlier = whole.records[kept]
    seed = None if earlier else 5
    assert compare(*field, seed=seed, resume=earlier, on_game=new.append) == whole
    assert new == [record for record in whole.records if record not in earlier]
    with pytest.raises(pg.ArgumentError, match="can't resume"):
        compare(*field, seed=6, resume=whole.records)
