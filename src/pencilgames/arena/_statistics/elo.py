"""Elo differences, their intervals, and the sequential test between two of them.

The two games of one opening are not independent, so the unit of evidence is the pair.
A pair gives a bot 0 to 4 half points, and a game with no partner gives it 0 to 2.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

ELO_PER_LOG_ODDS = 400 / math.log(10)
Z_95 = 1.959964
# A result that was never seen counts this much, so that it remains possible.
_NEVER_SEEN = 1e-3
# Scores move in steps, so short matches need this much slack, in points. The steps are
# twice as large if no pair was ever split.
_SLACK = 0.3
_SLACK_WITH_NO_SPLITS = 0.8


class Tally(NamedTuple):
    """How many pairs, and how many lone games, gave each number of half points.

    A count need not be whole, since a pair that repeats an opening may count for less.
    """

    pairs: tuple[float, ...] = (0,) * 5
    singles: tuple[float, ...] = (0,) * 3

    @staticmethod
    def of(counts: Mapping[tuple[int, int], float]) -> "Tally":
        """Make a tally from counts whose keys are (games, half points)."""
        pairs = tuple(counts.get((2, halves), 0) for halves in range(5))
        singles = tuple(counts.get((1, halves), 0) for halves in range(3))
        return Tally(pairs, singles)

    @staticmethod
    def total(tallies: Sequence["Tally"]) -> "Tally":
        """Add tallies together."""
        pairs = map(math.fsum, zip(*(each.pairs for each in tallies)))
        singles = map(math.fsum, zip(*(each.singles for each in tallies)))
        return Tally(tuple(pairs), tuple(singles))

    def for_the_opponent(self) -> "Tally":
        return Tally(self.pairs[::-1], self.singles[::-1])

    @property
    def games(self) -> float:
        return 2 * sum(self.pairs) + sum(self.singles)

    @property
    def pairs_and_singles(self) -> float:
        return sum(self.pairs) + sum(self.singles)

    @property
    def points(self) -> float:
        return sum(n * halves for each in self for halves, n in enumerate(each)) / 2


def elo_of(score: float) -> float:
    return ELO_PER_LOG_ODDS * math.log(score / (1 - score))


def score_of(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / ELO_PER_LOG_ODDS))


def likeliest_chances(counts: Sequence[float], mean: float) -> list[float]:
    """The chances that best explain the counts, among those with this mean score."""
    total = sum(counts) + _NEVER_SEEN * len(counts)
    shares = [(count + _NEVER_SEEN) / total for count in counts]
    gaps = [at / (len(counts) - 1) - mean for at in range(len(counts))]
    terms = list(zip(shares, gaps))
    # The answer is share / (1 + tilt * gap), for the one tilt that gives the mean.
    low, high = -1 / gaps[-1], -1 / gaps[0]
    for _ in range(44):
        tilt = (low + high) / 2
        if sum([share * gap / (1 + tilt * gap) for share, gap in terms]) > 0:
            low = tilt
        else:
            high = tilt
    return [share / (1 + tilt * gap) for share, gap in terms]


def _spread(tally: Tally, mean: float) -> float:
    """The standard deviation of the total points, if this were the true score."""
    variance = 0.0
    for games, counts in ((2, tally.pairs), (1, tally.singles)):
        if any(counts):
            chances = enumerate(likeliest_chances(counts, mean))
            of_one = sum(p * (at / 2 - games * mean) ** 2 for at, p in chances)
            variance += sum(counts) * of_one
    return math.sqrt(variance)


@functools.lru_cache(maxsize=4096)
def elo_with_interval(tally: Tally) -> tuple[float, float, float]:
    """The difference that predicts the score, and the two ends of its 95% interval.

    Half a win and half a loss are added to the score, which keeps it finite. The
    interval holds each true score under which the result is no surprise. It is Wilson's
    interval, extended from coin tosses to pairs of games.
    """
    games, points = tally.games, tally.points
    elo = elo_of((points + 0.5) / (games + 1))
    slack = _SLACK if any(tally.pairs[1:4] + tally.singles) else _SLACK_WITH_NO_SPLITS

    def end(extreme: float) -> float:
        inside, outside = points / games, extreme
        for _ in range(24):
            mean = (inside + outside) / 2
            if abs(points - games * mean) - slack <= Z_95 * _spread(tally, mean):
                inside = mean
            else:
                outside = mean
        return elo_of(mean)

    # Comparing the points with the games could miss a sweep by a rounding error.
    if points and tally.for_the_opponent().points:
        return elo, end(0), end(1)
    # A perfect score has no upper limit, so that end mirrors the other.
    known = end(0) if points else end(1)
    low, high = sorted((known, 2 * elo - known))
    return elo, low, high


def games_to_confirm(tally: Tally, elo: float) -> int:
    """About how many games in all it takes to show a lead of this size."""
    per_game = _spread(tally, 0.5) / math.sqrt(tally.games)
    _, low, high = elo_with_interval(tally)
    # In a short match the interval is wider than the spread alone suggests.
    width = (score_of(high) - score_of(low)) / (2 * Z_95) * math.sqrt(tally.games)
    return math.ceil((Z_95 * max(per_game, width) / (score_of(elo) - 0.5)) ** 2)


def log_likelihood_ratio(pairs: Sequence[float], elo: tuple[float, float]) -> float:
    """How much better the higher Elo explains the pairs than the lower one does."""
    lower, higher = (likeliest_chances(pairs, score_of(each)) for each in elo)
    return sum(n * math.log(b / a) for n, a, b in zip(pairs, lower, higher))


def stopping_bounds(alpha: float, beta: float) -> tuple[float, float]:
    """Wald's bounds on that ratio, for these two error rates."""
    return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)
