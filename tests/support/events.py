"""Simulated tournaments between bots whose true ratings are known."""

import itertools
import random
import statistics
from collections import Counter

from pencilgames.arena._statistics.elo import Tally
from pencilgames.arena._statistics.ratings import fit_ratings

FIELDS = {
    "evenly spread": lambda size, gap: [gap * n / (size - 1) for n in range(size)],
    "one far ahead": lambda size, gap: [gap] + [0] * (size - 1),
    "two camps": lambda size, gap: [gap * (n % 2) for n in range(size)],
}


def independent(score, rng):
    return [float(rng.random() < score) for _ in range(2)]


def drawish(score, rng):
    draws = 1.2 * min(score, 1 - score)
    return rng.choices(
        (0, 0.5, 1), (1 - score - draws / 2, draws, score - draws / 2), k=2
    )


def one_result_for_both(score, rng):
    """The opening decides which bot wins, as it can between bots that never vary."""
    return [float(rng.random() < score)] * 2


PAIRS = {"independent": independent, "drawish": drawish, "alike": one_result_for_both}


def event(elos, games, pair, rng):
    """The tally of each match, with every pair of games on an opening of its own."""
    matches = {}
    for a, b in itertools.combinations(range(len(elos)), 2):
        score = 1 / (1 + 10 ** ((elos[b] - elos[a]) / 400))
        results = [(2, round(2 * sum(pair(score, rng)))) for _ in range(games // 2)]
        matches[f"{a}", f"{b}"] = Tally.of(Counter(results))
    return matches


def coverage_and_width(elos, games, pair=independent, intervals=400):
    """The share of the intervals that hold the truth, and their median width."""
    rng, average = random.Random(0), statistics.mean(elos)
    covered, widths = [], []
    while len(covered) < intervals:
        for name, rating in fit_ratings(event(elos, games, pair, rng)).items():
            low, high = rating.elo_interval
            covered.append(low <= elos[int(name)] - average <= high)
            widths.append(high - low)
    return statistics.mean(covered), statistics.median(widths)
