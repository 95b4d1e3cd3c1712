"""Ratings, gauntlets, openings, exports and resuming."""

import csv
import io
import itertools
import json
import math
import random

import pytest

import pencilgames as pg
from pencilgames.arena import TournamentResult, tournament
from pencilgames.bots import MCTSBot, RandomBot
from pencilgames.records import Record
from tests.support import bots, events
from tests.support.events import PAIRS, coverage_and_width
from tests.support.games import Nim

pytestmark = pytest.mark.processes

GAME = pg.OXLayers()
FIELD = {"a": RandomBot(), "b": MCTSBot(simulations=4), "c": bots.first}
WHOLE = tournament(GAME, FIELD, games=5, seed=3)


def won_by(winner, loser, as_x=True):
    players = (winner, loser) if as_x else (loser, winner)
    return Record(Nim(), players=players).forfeit("O" if as_x else "X")


def simulated(strengths, pairs, games, rng):
    for (a, b), number in itertools.product(pairs, range(games)):
        a_wins = rng.random() < 1 / (1 + 10 ** ((strengths[b] - strengths[a]) / 400))
        winner, loser = (a, b) if a_wins else (b, a)
        yield won_by(winner, loser, a_wins == (number % 2 == 0))


@pytest.mark.extras
def test_the_fit_agrees_with_choix():
    choix = pytest.importorskip("choix")
    strengths = {str(n): 70 * n for n in range(6)}
    pairs = [*itertools.pairwise(strengths), ("0", "3"), ("2", "5")]
    records = list(simulated(strengths, pairs, 600, random.Random(0)))
    games = [
        tuple(map(int, r.players[:: 1 if r.outcome.winner == "X" else -1]))
        for r in records
    ]
    theirs = choix.ilsr_pairwise(6, games) * 400 / math.log(10)
    ratings = TournamentResult(records).ratings
    assert [ratings[name].elo for name in strengths] == pytest.approx(theirs, abs=0.5)


@pytest.mark.parametrize(
    ("field", "size", "gap", "games"),
    [
        ("evenly spread", 4, 100, 4),
        ("evenly spread", 2, 1000, 2),
        ("evenly spread", 2, 1000, 30),
        ("one far ahead", 3, 1000, 4),
        ("two camps", 10, 1000, 2),
        ("evenly spread", 30, 600, 2),
    ],
)
def test_the_ratings_intervals_cover_the_truth(field, size, gap, games):
    elos = events.FIELDS[field](size, gap)
    assert events.coverage_and_width(elos, games, intervals=240)[0] >= 0.92


@pytest.mark.parametrize(
    ("pair", "width"), [("independent", 55), ("drawish", 35), ("alike", 78)]
)
def test_in_a_long_event_an_interval_is_as_narrow_as_the_noise_allows(pair, width):
    # These are 3.92 standard errors, worked out for five equal bots.
    _, found = events.coverage_and_width([0] * 5, 100, events.PAIRS[pair], intervals=15)
    assert found == pytest.approx(width, rel=0.1)


def test_sweeps_stay_finite_and_unconnected_bots_are_reported():
    records = [won_by("a", "b"), won_by("b", "c"), won_by("x", "y")] * 30
    result = TournamentResult(records)
    ratings = result.ratings
    assert [(name, each.group) for name, each in ratings.items()] == [
        *(("a", 1), ("b", 1), ("c", 1), ("x", 2), ("y", 2))
    ]
    assert all(map(math.isfinite, ratings["a"].elo_interval))
    assert ratings["x"].elo - ratings["y"].elo == pytest.approx(
        result.standing("x").elo
    )
    assert "No games connect these 2 groups" in result.to_text()


def without_rounds(records):
    """The records as the first release saved them."""
    return [
        Record.from_json(json.dumps(json.loads(r.to_json()) | {"round": None}))
        for r in records
    ]


@pytest.mark.parametrize("plies", [0, 3])
def test_records_that_name_no_round_are_paired_all_the_same(plies):
    field = dict.fromkeys("abc", RandomBot())
    result = tournament(GAME, field, games=41, seed=1, opening_plies=plies)
    assert (
        TournamentResult(without_rounds(result.records)).standings == result.standings
    )


def test_records_in_any_order_are_paired_by_their_openings():
    result = tournament(pg.Pigpen(), dict.fromkeys("ab", RandomBot()), games=60, seed=1)
    shuffled = random.Random(0).sample(result.records, 60)
    for records in (shuffled, without_rounds(shuffled)):
        assert TournamentResult(records).standings == result.standings


def test_a_repeat_counts_once():
    with pytest.warns(UserWarning, match="15 of the games repeat others"):
        doubled = TournamentResult([*WHOLE.records, *without_rounds(WHOLE.records)])
    assert doubled.standings == WHOLE.standings
    assert len(doubled.records) == 30


def test_with_no_verdict_it_says_how_many_more_games():
    # A score of 55% needs about 384 games to lie outside its interval.
    result = TournamentResult([won_by("a", "b")] * 55 + [won_by("b", "a", False)] * 45)
    assert 250 <= int(str(result).split("about ")[1].split()[0]) <= 350


def test_a_gauntlet_and_the_users_own_openings():
    result = tournament(
        GAME, FIELD, games=6, gauntlet="b", openings=[["t1"], ["B9", "B1"]]
    )
    assert [r.players for r in result.records[:4]] == [
        ("b", "a"),
        ("a", "b"),
        ("b", "c"),
        ("c", "b"),
    ]
    assert [r.moves[0] for r in result.records] == ["T1"] * 4 + ["B9"] * 4 + ["T1"] * 4
    assert {each.group for each in result.ratings.values()} == {1}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gauntlet": "z"}, "one of 'a', 'b', 'c'"),
        ({"openings": ["T1"]}, "opening 1 must be a list"),
        ({"openings": [["T1"], ["T1", "B1"]]}, "opening 2: move 2"),
        ({"openings": [["T1", "T4", "M1", "T7", "B1"]]}, "finished game"),
        ({"resume": "games.jsonl"}, "must be records"),
        ({"tags": {"round": 1}}, "strings to strings"),
    ],
)
def test_bad_arguments(options, message):
    with pytest.raises(pg.ArgumentError, match=message):
        tournament(GAME, FIELD, **options)


def test_records_of_the_first_release_can_be_resumed():
    earlier = without_rounds(WHOLE.records[3:9])
    assert tournament(GAME, FIELD, games=5, seed=3, resume=earlier) == WHOLE
    for seed, cause in ((None, "give it"), (4, "another seed")):
        with pytest.raises(pg.ArgumentError, match=cause):
            tournament(GAME, FIELD, games=5, seed=seed, resume=earlier)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": pg.OXLayers(first_move_sends=False)}, "another game"),
        ({"seed": 4}, "the seed 3, not 4"),
        ({"bots": {"a": bots.first, "b": bots.first}}, "another field"),
        ({"bots": dict(reversed(FIELD.items()))}, "another field"),
        ({"openings": [["M9"]]}, "openings"),
        ({"games": 2}, "a longer run"),
    ],
)
def test_other_records_are_refused_with_the_cause(changes, cause):
    options = {"game": GAME, "bots": FIELD, "games": 5, "seed": 3} | changes
    with pytest.raises(pg.ArgumentError, match=cause):
        tournament(**options, resume=WHOLE.records)


@pytest.mark.parametrize("workers", [None, 1])
def test_times_are_optional_and_take_no_part_in_equality(workers):
    timed = tournament(GAME, FIELD, games=5, seed=3, times=True, workers=workers)
    assert timed == WHOLE
    assert "ms a move" in str(timed)
    assert "ms a move" not in str(WHOLE)
    for record in timed.records:
        assert sum(map(len, record.seconds)) == len(record.moves) - 2
        assert Record.from_json(record.to_json()).seconds == record.seconds


def test_tags():
    [record] = tournament(GAME, FIELD, games=1, tags={"event": "Week 3"}).records[:1]
    assert record.undo().tags == {"event": "Week 3"}
    assert {Record.from_json(record.to_json())} == {record}
    assert Record(GAME, tags={"a": "b"}) != Record(GAME)
    foreign = json.loads(record.to_json()) | {
        "tags": [1],
        "seconds": 3,
        "round": "final",
    }
    assert Record.from_json(json.dumps(foreign)).tags == {}


def test_names_stay_text_in_the_exports():
    names = ["=1+1", " @x", "-2", '<script>";=1']
    result = TournamentResult(itertools.starmap(won_by, itertools.pairwise(names)))
    headings, *rows = csv.reader(io.StringIO(result.to_csv()))
    assert {row[0] for row in rows} == {"'=1+1", "' @x", "'-2", names[3]}
    assert dict(zip(headings, rows[0]))["v  @x"] == "1.0"
    page = result.to_html()
    assert "<script" not in page
    assert page.count("<td>&lt;script&gt;&quot;;=1</td>") == 2  # It is in both tables.
    assert page.count('data-label="v &lt;script&gt;&quot;;=1:"') == 4
    assert page.count("<circle") == 4


def test_the_cross_table():
    result = TournamentResult([won_by("a", "b"), won_by("b", "c"), won_by("c", "b")])
    assert [line.split()[1:] for line in result.to_text().splitlines()[-3:]] == [
        ["a", "-", "-", "100"],
        ["c", "-", "-", "50"],
        ["b", "0", "50", "-"],
    ]


@pytest.mark.parametrize("forget", [[], ["opening_plies"], ["opening_plies", "round"]])
def test_games_that_only_replay_others_count_once(forget):
    def played(games):
        field = {"a": lambda game, state, rng: str(state[0] % 4 or 1), "b": bots.first}
        records = tournament(Nim(10), field, games=games, opening_plies=0).records
        stored = [
            {k: v for k, v in r.to_dict().items() if k not in forget} for r in records
        ]
        return TournamentResult(Record.from_dict(each, Nim(10)) for each in stored)

    once, often = played(2), played(20)
    assert often.standing("a").wins == 20
    assert often.standing("a").elo_interval == once.standing("a").elo_interval
    assert often.standing("a", against="b") == often.standing("a")
    assert often.ratings == once.ratings
    assert "18 of the games replay" in str(often)
    assert "don't show whether" in str(often)


def test_varied_games_from_one_opening_count_in_full():
    field = {"a": RandomBot(), "b": RandomBot()}
    result = tournament(GAME, field, games=40, opening_plies=0, seed=1)
    unseeded = [Record(GAME, r.moves, players=r.players) for r in result.records]
    assert result.standings == TournamentResult(unseeded).standings
    assert "count as" not in str(result)


def test_standings_over_several_sets_of_rules_say_so():
    games = pg.Pigpen(), pg.Pigpen(scoring="advanced"), pg.TicTacToe()
    records = [Record(game).forfeit("X") for game in games]
    for count, words in (
        (2, "2 different sets of options of pigpen"),
        (3, "tictactoe"),
    ):
        result = TournamentResult(records[:count])
        assert words in result.to_text()
        assert words in result.to_html()
    assert "mix" not in TournamentResult(records[:1]).to_html()


def test_each_bot_has_its_own_times():
    data = Record(GAME).forfeit("O").to_dict() | {"seconds": [[1, 3], [10]]}
    result = TournamentResult([Record.from_dict(data)])
    x, o = data["players"].values()
    assert result.standing(x).seconds_per_move == 2
    assert result.standing(o).seconds_per_move == 10


@pytest.mark.parametrize("openings", [[["B1"]], [["T1"]], [["T1", "T2", "T3"]]])
def test_records_of_other_openings_are_refused(openings):
    earlier = tournament(GAME, FIELD, games=2, seed=3, openings=[["T1", "T2"]]).records
    with pytest.raises(pg.ArgumentError, match="other openings"):
        tournament(GAME, FIELD, games=2, openings=openings, resume=earlier)


@pytest.mark.parametrize(
    ("elos", "games"), [([0, 1000, 0], 4), ([0, 1000, 0, 1000, 0], 2), ([0] * 5, 2)]
)
def test_a_short_event_assumes_that_a_pairs_games_are_alike(elos, games):
    assert coverage_and_width(elos, games, PAIRS["alike"])[0] >= 0.9
