"""Elo differences, their intervals, and the sequential test between two of them.

The two games of one opening are not independent, so the unit of evidence is the pair.
A pair gives a bot 0 to 4 half points, and a game with no partner gives it 0 to 2.
"""

import functools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

ELO_PER_LOG_ODDS = 400 / math.log(10)
# A normal distribution's 95% interval reaches so many standard deviations each way.
Z_95 = 1.959964
# A result that was never seen counts this much, so that it remains possible.
_NEVER_SEEN = 1e-3
# Scores move in steps, so short matches need this much slack, in points. The steps are
# twice as large if one bot or the other won both games of every pair.
_SLACK = 0.3
_SLACK_WITH_NO_SPLITS = 0.8
# How many times each bisection halves its range.
_BISECTIONS_FOR_CHANCES = 44
_BISECTIONS_FOR_AN_INTERVAL = 24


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
        """The same results from the other bot's side."""
        return Tally(self.pairs[::-1], self.singles[::-1])

    @property
    def games(self) -> float:
        return 2 * sum(self.pairs) + sum(self.singles)

    @property
    def pairs_and_singles(self) -> float:
        return sum(self.pairs) + sum(self.singles)

    @property
    def points(self) -> float:
        half_points = sum(
            count * halves
            for counts in (self.pairs, self.singles)
            for halves, count in enumerate(counts)
        )
        return half_points / 2


def elo_of(score: float) -> float:
    """The Elo difference that predicts a score between 0 and 1."""
    return ELO_PER_LOG_ODDS * math.log(score / (1 - score))


def score_of(elo: float) -> float:
    """The score, from 0 to 1, that an Elo difference predicts."""
    return 1 / (1 + math.exp(-elo / ELO_PER_LOG_ODDS))


def likeliest_chances(counts: Sequence[float], mean: float) -> list[float]:
    """Estimate the probability of each result, given that the mean score is `mean`.

    `counts` says how often each number of half points was scored. The estimate is the
    distribution of maximum likelihood among those with that mean.
    """
    total = sum(counts) + _NEVER_SEEN * len(counts)
    shares = [(count + _NEVER_SEEN) / total for count in counts]
    most_halves = len(counts) - 1
    gaps = [halves / most_halves - mean for halves in range(len(counts))]
    terms = list(zip(shares, gaps))
    # The answer is share / (1 + tilt * gap), for the one tilt that gives the mean.
    low, high = -1 / gaps[-1], -1 / gaps[0]
    for _ in range(_BISECTIONS_FOR_CHANCES):
        tilt = (low + high) / 2
        if sum([share * gap / (1 + tilt * gap) for share, gap in terms]) > 0:
            low = tilt
        else:
            high = tilt
    return [share / (1 + tilt * gap) for share, gap in terms]


def _spread(tally: Tally, mean: float) -> float:
    """The standard deviation of a tally's total points, if the true score is `mean`."""
    variance = 0.0
    for games, counts in ((2, tally.pairs), (1, tally.singles)):
        if any(counts):
            expected_points = games * mean
            variance_of_one = sum(
                chance * (halves / 2 - expected_points) ** 2
                for halves, chance in enumerate(likeliest_chances(counts, mean))
            )
            variance += sum(counts) * variance_of_one
    return math.sqrt(variance)


@functools.lru_cache(maxsize=4096)
def elo_with_interval(tally: Tally) -> tuple[float, float, float]:
    """Return the Elo difference that a tally shows, and the ends of its 95% interval.

    Half a win and half a loss are added to the score, which keeps it finite. The
    interval holds each true score under which the result is no surprise. It is Wilson's
    interval, extended from coin tosses to pairs of games.
    """
    games = tally.games
    points = tally.points
    elo = elo_of((points + 0.5) / (games + 1))
    split_pairs = tally.pairs[1:-1]
    has_small_steps = any(split_pairs) or any(tally.singles)
    slack = _SLACK if has_small_steps else _SLACK_WITH_NO_SPLITS

    def end_towards(extreme: float) -> float:
        """Bisect for the interval's end, in Elo, on the side of a score of 0 or 1."""
        inside, outside = points / games, extreme
        for _ in range(_BISECTIONS_FOR_AN_INTERVAL):
            mean = (inside + outside) / 2
            if abs(points - games * mean) - slack <= Z_95 * _spread(tally, mean):
                inside = mean
            else:
                outside = mean
        return elo_of(mean)

    # Testing `points == games` could miss a perfect score by a rounding error.
    if points and tally.for_the_opponent().points:
        return elo, end_towards(0), end_towards(1)
    # A perfect score has no upper limit, so that end mirrors the other.
    known = end_towards(0) if points else end_towards(1)
    low, high = sorted((known, 2 * elo - known))
    return elo, low, high


def games_to_confirm(tally: Tally, elo: float) -> int:
    """About how many games in all it takes to show a lead of this many Elo."""
    # There are two estimates of one game's standard deviation, because in a short match
    # the interval is wider than the spread alone suggests.
    root_of_games = math.sqrt(tally.games)
    from_spread = _spread(tally, mean=0.5) / root_of_games
    _, low, high = elo_with_interval(tally)
    from_interval = (score_of(high) - score_of(low)) / (2 * Z_95) * root_of_games
    deviation = max(from_spread, from_interval)
    lead = score_of(elo) - 0.5
    return math.ceil((Z_95 * deviation / lead) ** 2)


def log_likelihood_ratio(pairs: Sequence[float], elo: tuple[float, float]) -> float:
    """The log of how much likelier the pairs are at the higher Elo than the lower."""
    low, high = elo
    chances_if_low = likeliest_chances(pairs, score_of(low))
    chances_if_high = likeliest_chances(pairs, score_of(high))
    return sum(
        count * math.log(if_high / if_low)
        for count, if_low, if_high in zip(pairs, chances_if_low, chances_if_high)
    )


def stopping_bounds(alpha: float, beta: float) -> tuple[float, float]:
    """Wald's low and high bounds on the log likelihood ratio, for two error rates."""
    return math.log(beta / (1 - alpha)), math.log((1 - beta) / alpha)
