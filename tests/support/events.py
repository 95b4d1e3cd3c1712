"""Simulated tournaments between bots whose true ratings are known."""

import itertools
import random
import statistics

import pencilgames as pg
from pencilgames.arena import TournamentResult
from pencilgames.records import Record

START = Record(pg.TicTacToe())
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
    for a, b in itertools.combinations(range(len(elos)), 2):
        score = 1 / (1 + 10 ** ((elos[b] - elos[a]) / 400))
        as_x, as_o = (
            Record(START.game, players=(f"{x}", f"{o}")) for x, o in ((a, b), (b, a))
        )
        endings = [
            {
                0: record.forfeit(seat),
                0.5: record.agree_draw(),
                1: record.forfeit(seat.opponent),
            }
            for record, seat in zip((as_x, as_o), pg.Player)
        ]
        for _ in range(games // 2):
            yield from (
                ending[points] for ending, points in zip(endings, pair(score, rng))
            )


def coverage_and_width(elos, games, pair=independent, intervals=400):
    """The share of the intervals that hold the truth, and their median width."""
    rng, average = random.Random(0), statistics.mean(elos)
    covered, widths = [], []
    while len(covered) < intervals:
        for name, rating in TournamentResult(
            event(elos, games, pair, rng)
        ).ratings.items():
            low, high = rating.elo_interval
            covered.append(low <= elos[int(name)] - average <= high)
            widths.append(high - low)
    return statistics.mean(covered), statistics.median(widths)
