"""What the repeats of an opening count for, in standings, ratings and verdicts."""

import random

import pytest

import pencilgames as pg
from pencilgames.arena import TournamentResult, compare, tournament
from pencilgames.arena._statistics.elo import elo_with_interval
from pencilgames.arena._statistics.evidence import Evidence, PairResult
from pencilgames.bots import AlphaBetaBot, RandomBot
from tests.support import habits
from tests.support.games import Nim

GAME = habits.GAME


def evidence_of(*openings, varied=True):
    """Each opening is the half points of its pairs."""
    evidence = Evidence()
    for opening, results in enumerate(openings):
        for number, half_points in enumerate(results):
            moves = (str(number),) if varied else ()
            evidence.add(opening, PairResult(2, half_points, {"a": moves, "b": moves}))
    return evidence


def test_an_opening_whose_repeats_always_end_alike_counts_as_one_pair():
    evidence = evidence_of([4] * 9, [0] * 5, [2])
    assert evidence.tally().pairs == (1, 0, 1, 0, 1)


def test_repeats_count_in_full_if_the_opening_says_nothing_about_the_result():
    evidence = evidence_of([4, 0, 2], [2, 4, 0], [0, 2, 4])
    assert evidence.tally().pairs == (3, 0, 3, 0, 3)


def test_between_those_the_weight_follows_the_correlation():
    # The mean squares are 6 between the openings and 4/3 within them, so the variance
    # between them is 7/3. Three openings treble that, and 7 / (7 + 4/3) = 0.84.
    evidence = evidence_of([4, 4], [2, 0], [2, 0])
    assert evidence.correlation() == pytest.approx(0.84)
    assert evidence.tally().games == pytest.approx(12 / 1.84)


@pytest.mark.parametrize("openings", [1, 3])
def test_where_the_results_never_vary_the_moves_decide(openings):
    sweep = [[4] * 10] * openings
    assert evidence_of(*sweep, varied=True).tally().games == 20 * openings
    assert evidence_of(*sweep, varied=False).tally().games == 2 * openings


def test_one_different_game_does_not_make_the_replays_count():
    evidence = evidence_of([4] * 99, varied=False)
    evidence.add(0, PairResult(2, 2, {"a": ("new",), "b": ()}))
    assert evidence.tally().games == pytest.approx(2, abs=0.05)


@pytest.mark.parametrize("openings", [3, 20])
@pytest.mark.parametrize("decided_by_opening", [0.4, 0.8])
def test_varied_games_that_end_alike_seldom_give_a_false_verdict(
    openings, decided_by_opening
):
    rng = random.Random(0)

    def repeats():
        usual = rng.choice([0, 2, 2, 4])
        for _ in range(15):
            is_usual = rng.random() < decided_by_opening
            yield usual if is_usual else rng.choice([0, 2, 2, 4])

    wrong = 0
    for _ in range(200):
        evidence = evidence_of(*(repeats() for _ in range(openings)))
        _, low, high = elo_with_interval(evidence.tally())
        wrong += not low <= 0 <= high
    assert wrong / 200 <= (0.1 if openings == 3 else 0.07)


@pytest.mark.parametrize("varies", ["seldom", "often"])
def test_equal_bots_that_partly_repeat_are_seldom_called_unequal(varies):
    wrong = [habits.tournament_is_wrong(varies, 10, seed, 200) for seed in range(30)]
    assert sum(wrong) <= 3


@pytest.mark.parametrize("openings", [1, 3, 20])
def test_compare_gives_up_when_more_repeats_cannot_settle_it(openings):
    new, old = habits.equal_bots("seldom", 1).values()
    result = compare(
        GAME, new, old, openings=habits.random_openings(openings, 1), seed=1
    )
    assert result.verdict == "undecided"
    assert result.reason == "too-few-openings"
    assert len(result.records) < 400
    assert "openings= (--openings)" in str(result)


def test_compare_does_not_blame_the_openings_while_new_ones_are_to_be_had():
    new, old = habits.equal_bots("never", 1).values()
    for games in range(150, 170, 2):
        result = compare(
            GAME, new, old, opening_plies=2, games=games, elo=(0, 5), seed=1
        )
        assert result.reason == "too-few-games"
        assert len(result.records) == games


def test_the_standings_the_ratings_and_compare_weigh_alike():
    new, old = habits.equal_bots("often", 2).values()
    openings = habits.random_openings(5, 2)
    result = compare(GAME, new, old, openings=openings, games=101, seed=2)
    standings = TournamentResult(result.records)
    assert standings.standing("new").elo == result.elo
    assert standings.standing("new").elo_interval == result.elo_interval
    gap = standings.ratings["new"].elo - standings.ratings["old"].elo
    assert gap == pytest.approx(result.elo)
    assert "games count as about" in str(result)
    assert "games count as about" in str(standings)


def winning_nim(game, state, rng):
    return str(state[0] % 4 or 1)


@pytest.mark.parametrize(
    ("game", "strong", "openings"),
    [
        (GAME, AlphaBetaBot(depth=4), [[]]),
        (GAME, AlphaBetaBot(depth=4), [["T1"], ["M2"], ["B5"]]),
        (Nim(21), winning_nim, [[]]),
        (Nim(10), winning_nim, [[]]),
        (Nim(7), winning_nim, [[]]),
    ],
)
def test_a_sweep_of_varied_games_is_stronger(game, strong, openings):
    result = compare(game, strong, RandomBot(), openings=openings, seed=1)
    assert result.verdict == "stronger"
    assert result.reason is None
    field = {"strong": strong, "weak": RandomBot()}
    match = tournament(game, field, games=20, openings=openings, seed=1)
    assert "strong is stronger than weak" in str(match)


def test_a_sweep_that_is_too_short_says_so():
    result = compare(pg.Pigpen(), AlphaBetaBot(depth=2), RandomBot(), games=8, seed=1)
    assert result.verdict == "undecided"
    assert result.reason == "too-few-games"
    assert "needs more games to tell 0 from 50 Elo, and games=" in str(result)
