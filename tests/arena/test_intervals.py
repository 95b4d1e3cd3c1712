"""The statistics, on simulated pairs of games."""

import functools
import math
import random
import statistics

import pytest

from pencilgames.arena import _sequential_test
from pencilgames.arena._sequential_test import SequentialTest
from pencilgames.arena._statistics import elo as elo_module
from pencilgames.arena._statistics.elo import Tally, elo_of, elo_with_interval, score_of
from pencilgames.arena._statistics.evidence import PairResult


def pair(as_x, as_o, draws=0.0):
    """The chances of 0 to 4 half points, from the scores of two independent games."""
    first, second = ((1 - s - draws / 2, draws, s - draws / 2) for s in (as_x, as_o))
    return [
        sum(first[i] * second[n - i] for i in range(3) if 0 <= n - i < 3)
        for n in range(5)
    ]


def either(one, other):
    return [(a + b) / 2 for a, b in zip(one, other)]


KINDS = {
    "independent": pair(0.7, 0.7),
    "drawish": pair(0.55, 0.5, draws=0.7),
    "a seat is favoured": pair(0.85, 0.2),
    "a bot is favoured": either(pair(0.95, 0.95), pair(0.1, 0.1)),
}
LOPSIDED = {
    "nearly a sweep": pair(0.97, 0.97),
    "strong": pair(0.9, 0.9),
    "the opening decides": [0.1, 0, 0, 0, 0.9],
    "the opening nearly always wins": [0.03, 0, 0, 0, 0.97],
}


def simulate(chances, pairs, runs):
    rng, results = random.Random(0), []
    for _ in range(runs):
        drawn = rng.choices(range(5), chances, k=pairs)
        results.append(elo_with_interval(Tally(tuple(map(drawn.count, range(5))))))
    truth = elo_of(sum(n * chance for n, chance in enumerate(chances)) / 4)
    return results, statistics.mean(low <= truth <= high for _, low, high in results)


@pytest.mark.slow
@pytest.mark.parametrize("pairs", [50, 200])
@pytest.mark.parametrize("kind", KINDS)
def test_the_interval_covers_the_truth_and_is_not_much_too_wide(kind, pairs):
    results, coverage = simulate(KINDS[kind], pairs, 1000)
    assert 0.93 <= coverage <= 0.98
    spread = statistics.pstdev(elo for elo, _, _ in results)
    assert (
        statistics.median(high - low for _, low, high in results) <= 1.3 * 3.92 * spread
    )


@pytest.mark.parametrize("pairs", [1, 2, 3, 5, 10])
@pytest.mark.parametrize("kind", KINDS | LOPSIDED)
def test_short_matches_and_sweeps(kind, pairs):
    if pairs == 1 and kind in LOPSIDED:
        pairs = 4
    assert simulate((KINDS | LOPSIDED)[kind], pairs, 2000)[1] >= 0.93


@pytest.mark.parametrize(("win", "draw"), [(0.5, 0), (0.9, 0), (0.2, 0.7)])
def test_games_with_no_partner(win, draw):
    rng, truth, covered = random.Random(0), elo_of(win + draw / 2), 0
    for _ in range(2000):
        drawn = rng.choices(range(3), (1 - win - draw, draw, win), k=60)
        _, low, high = elo_with_interval(
            Tally(singles=tuple(map(drawn.count, range(3))))
        )
        covered += low <= truth <= high
    assert 0.93 <= covered / 2000 <= 0.99


def test_elo_is_on_the_usual_scale_and_finite_at_the_ends():
    assert elo_with_interval(Tally(singles=(24_000, 0, 76_000)))[0] == pytest.approx(
        200.2, abs=0.1
    )
    elo, low, high = elo_with_interval(Tally((0, 0, 0, 0, 100)))
    assert 0 < low < elo < high < math.inf
    assert elo_with_interval(Tally((100, 0, 0, 0, 0))) == pytest.approx(
        (-elo, -high, -low), abs=0.1
    )
    elo, low, high = elo_with_interval(Tally((0, 0, 100, 0, 0)))
    assert low < elo == 0 < high


def error_rate(make_chances, elo, wrong, runs, margin=100):
    rng, errors = random.Random(0), 0
    for _ in range(runs):
        test = SequentialTest((0, margin), 0.05, 0.05)
        while test.verdict() == "undecided":
            [half_points] = rng.choices(range(5), make_chances(score_of(elo)))
            new_opening = object()
            test.add_pair(new_opening, PairResult(2, half_points, {}))
        errors += test.verdict() == wrong
    return errors / runs


SHAPES = {
    "seat": lambda score: pair(score + 0.3, score - 0.3),
    "bot": lambda score: either(pair(*[score + 0.3] * 2), pair(*[score - 0.3] * 2)),
}

remembered_ratio = functools.cache(elo_module.log_likelihood_ratio)


@pytest.mark.parametrize(("elo", "wrong"), [(0, "stronger"), (100, "not-stronger")])
@pytest.mark.parametrize("shape", ["seat", pytest.param("bot", marks=pytest.mark.slow)])
def test_both_error_rates_are_about_five_percent(shape, elo, wrong, monkeypatch):
    # The runs pass through the same counts again and again.
    monkeypatch.setattr(
        _sequential_test,
        "log_likelihood_ratio",
        lambda pairs, elo: remembered_ratio(tuple(pairs), elo),
    )
    assert 0.015 <= error_rate(SHAPES[shape], elo, wrong, 600) <= 0.07
