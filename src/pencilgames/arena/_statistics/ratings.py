"""One Elo scale for a field: the Bradley-Terry model, fitted by Newton's method.

A bot's strength is its rating in log odds, in place of Elo. Its interval holds each
rating under which the games are not much less likely than under the fitted one. Unlike
a standard error, such an interval stays wide when a bot has won every game.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple, TypeAlias

import attrs

from pencilgames.arena._statistics.elo import ELO_PER_LOG_ODDS, Z_95, Tally

Matrix: TypeAlias = list[list[float]]

# Newton's method stops after so many steps, or once a step is small enough. For the
# strengths that is in log odds, and for an interval's end it is a share of the shift.
_MOST_STEPS = 100
_STRENGTH_TOLERANCE = 1e-7
_END_TOLERANCE = 0.05
# Pairs of games may vary more or less than coin tosses would. At worst the second game
# of a pair adds nothing, which doubles the variance. That is assumed until there are
# enough pairs to tell, and after that it counts as if so many more had shown it.
_WORST_DISPERSION = 2.0
_PAIRS_TO_TELL = 10
_ASSUMED_PAIRS = 5
# A few pairs can give only a few scores, so the likelihood needs this much slack.
_SLACK = 1.5
# The correction of a match's variance for the fit divides by no less than this.
_LEAST_FREEDOM = 0.3


@attrs.frozen(kw_only=True)
class Rating:
    """A bot's place on one scale for its whole field.

    Each argument is also an attribute.

    Args:
        elo: The rating. The average in its group is 0, and two ratings of one group can
            be subtracted.
        elo_interval: The two ends of the 95% interval for `elo`.
        group: Which set of bots it belongs to, counting from 1. No games connect two
            groups, so their ratings can't be compared.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import tournament
        >>> from pencilgames.bots import AlphaBetaBot
        >>> bots = {f"depth {n}": AlphaBetaBot(depth=n) for n in (1, 2, 4)}
        >>> ratings = tournament(OXLayers(), bots, games=20, seed=1).ratings
        >>> ratings["depth 4"].elo > ratings["depth 1"].elo
        True
    """

    elo: float
    elo_interval: tuple[float, float]
    group: int


class _Match(NamedTuple):
    """The games between two bots, from the first one's side."""

    # The two bots' indexes in their group.
    first: int
    second: int
    tally: Tally
    # A fraction of a drawn game that is added, to keep a perfect score finite.
    added_draws: float
    # The games and the first bot's points, both including the added draws.
    games: float
    points: float


class _FittedMatch(NamedTuple):
    """A match's figures once the strengths have been fitted."""

    # The first bot's strength less the second's.
    gap: float
    games: float
    points: float
    # The variance of the points as the model has it, and as the pairs show it.
    expected_variance: float
    seen_variance: float


def fit_ratings(tallies: Mapping[tuple[str, str], Tally]) -> dict[str, Rating]:
    """Rate every bot. The result is ordered by group, and then by falling rating.

    Each match's tally is from the side of the first of its two names.
    """
    opponents: dict[str, set[str]] = {
        name: set() for names in tallies for name in names
    }
    for first, second in tallies:
        if first != second:
            opponents[first].add(second)
            opponents[second].add(first)
    groups = sorted(_connected_groups(opponents), key=len, reverse=True)
    ratings = {}
    for group, names in enumerate(groups, 1):
        matches = _matches_among(names, tallies, opponents)
        strengths, covariance = _fit(len(names), matches)
        intervals = _intervals(matches, strengths, covariance)
        strongest_first = sorted(range(len(names)), key=lambda bot: -strengths[bot])
        for bot in strongest_first:
            low, high = (ELO_PER_LOG_ODDS * end for end in intervals[bot])
            elo = ELO_PER_LOG_ODDS * strengths[bot]
            ratings[names[bot]] = Rating(elo=elo, elo_interval=(low, high), group=group)
    return ratings


def _matches_among(
    names: Sequence[str],
    tallies: Mapping[tuple[str, str], Tally],
    opponents: Mapping[str, set[str]],
) -> list[_Match]:
    """List the matches within one group of bots, each with part of a draw added."""
    index = {name: number for number, name in enumerate(names)}
    matches = []
    for (first, second), tally in tallies.items():
        if first in index and first != second:
            added_draws = (1 / len(opponents[first]) + 1 / len(opponents[second])) / 2
            match = _Match(
                first=index[first],
                second=index[second],
                tally=tally,
                added_draws=added_draws,
                games=added_draws + tally.games,
                points=added_draws / 2 + tally.points,
            )
            matches.append(match)
    return matches


def _connected_groups(opponents: Mapping[str, set[str]]) -> Iterator[list[str]]:
    """Yield the sorted names of each group of bots that games connect."""
    ungrouped = set(opponents)
    while ungrouped:
        group: set[str] = set()
        frontier = {min(ungrouped)}
        while frontier:
            group |= frontier
            frontier = {other for name in frontier for other in opponents[name]} - group
        ungrouped -= group
        yield sorted(group)


def _fit(size: int, matches: Sequence[_Match]) -> tuple[list[float], Matrix]:
    """Fit the strengths of `size` bots, and return them with their covariance matrix.

    The strengths average zero. The covariance is the inverse of the curvature.
    """
    strengths = [0.0] * size
    for _ in range(_MOST_STEPS):
        # How many more points each bot scored than the strengths so far predict.
        surplus = [0.0] * size
        weights = []
        for match in matches:
            expected = _expected_score(strengths[match.first] - strengths[match.second])
            extra_points = match.points - match.games * expected
            surplus[match.first] += extra_points
            surplus[match.second] -= extra_points
            weights.append(match.games * expected * (1 - expected))
        curvature = _Curvature(size, matches, weights)
        step = curvature.solve(surplus)
        longest = max(map(abs, step))
        # A long step could overshoot, so no strength moves by more than 1 at a time.
        damping = max(1.0, longest)
        strengths = [old + change / damping for old, change in zip(strengths, step)]
        if longest < _STRENGTH_TOLERANCE:
            break
    covariance = []
    for bot in range(size):
        unit_vector = [0.0] * size
        unit_vector[bot] = 1.0
        covariance.append(curvature.solve(unit_vector))
    return strengths, covariance


def _expected_score(log_odds: float) -> float:
    """The score, from 0 to 1, of a bot that is stronger by these log odds."""
    # This is the logistic function, in a form that can't overflow.
    return (1 + math.tanh(log_odds / 2)) / 2


def _intervals(
    matches: Sequence[_Match], strengths: Sequence[float], covariance: Matrix
) -> list[tuple[float, float]]:
    """Return the 95% interval of each bot's strength, in log odds."""
    if not matches:
        return [(0.0, 0.0)]  # The group is one bot, which played only itself.
    fitted = [_fitted(match, strengths, covariance) for match in matches]
    # The points that each match's added draws cost its first bot.
    pulls = [
        match.added_draws * (_expected_score(fit.gap) - 0.5)
        for match, fit in zip(matches, fitted)
    ]
    intervals = []
    for bot, strength in enumerate(strengths):
        row = covariance[bot]
        variance = row[bot]
        # As this bot's strength moves by 1, with the others fitted again, the gap in
        # each match changes by its slope.
        slopes = [(row[each.first] - row[each.second]) / variance for each in matches]
        allowed_loss = Z_95**2 / 2 * _dispersion(fitted, slopes)
        guess = math.sqrt(2 * allowed_loss * variance)
        shift_down = _shift_to_end(fitted, slopes, allowed_loss, -guess)
        shift_up = _shift_to_end(fitted, slopes, allowed_loss, guess)
        # The added draws pull a rating inwards, so the outer end gives that back.
        pull = variance * sum(map(mul, slopes, pulls))
        low = strength + shift_down + min(pull, 0)
        high = strength + shift_up + max(pull, 0)
        intervals.append((low, high))
    return intervals


def _fitted(
    match: _Match, strengths: Sequence[float], covariance: Matrix
) -> _FittedMatch:
    """Work out a match's gap in strength, and the variance of its points."""
    first = match.first
    second = match.second
    tally = match.tally
    gap = strengths[first] - strengths[second]
    score = _expected_score(gap)
    expected_variance = match.games * (score * (1 - score))
    seen_variance = 0.0
    for games, counts in ((2, tally.pairs), (1, tally.singles)):
        for half_points, count in enumerate(counts):
            seen_variance += count * (half_points / 2 - games * score) ** 2
    # The fit follows the pairs, so they seem to vary less than they do, and the more so
    # the fewer they are.
    variance_of_gap = (
        covariance[first][first]
        + covariance[second][second]
        - 2 * covariance[first][second]
    )
    leverage = expected_variance * variance_of_gap / tally.pairs_and_singles
    seen_variance /= max(_LEAST_FREEDOM, 1 - leverage)
    seen_variance += match.added_draws / 4  # A coin toss has a variance of 1/4.
    return _FittedMatch(
        gap, match.games, match.points, expected_variance, seen_variance
    )


def _dispersion(matches: Sequence[_FittedMatch], slopes: Sequence[float]) -> float:
    """The variance of one bot's points, as a multiple of what coin tosses would give.

    Draws and openings that favour a seat lower it. Openings that favour a bot raise it.
    `slopes` says how much each match's gap moves with that bot's strength.
    """
    weights = [slope * slope for slope in slopes]
    expected = []
    seen = []
    for weight, match in zip(weights, matches):
        expected.append(weight * match.expected_variance)
        seen.append(weight * match.seen_variance)
    seen_dispersion = sum(seen) / sum(expected)
    # A lopsided pair says little, so it counts by its share of an even one's variance.
    pairs = 2 * sum(expected) ** 2 / sum(map(mul, expected, weights))
    telling_pairs = max(0.0, pairs - _PAIRS_TO_TELL)
    total = telling_pairs * seen_dispersion + _ASSUMED_PAIRS * _WORST_DISPERSION
    average = total / (telling_pairs + _ASSUMED_PAIRS)
    return average * (1 + _SLACK / (1 + pairs))


def _shift_to_end(
    matches: Sequence[_FittedMatch],
    slopes: Sequence[float],
    allowed_loss: float,
    guess: float,
) -> float:
    """How far a bot's strength can move before the log likelihood falls too far.

    The answer loses `allowed_loss`, and has the same sign as `guess`.
    """

    def log_likelihood(shift: float) -> tuple[float, float]:
        """Return the log likelihood after a shift, and its derivative."""
        total = 0.0
        derivative = 0.0
        for match, slope in zip(matches, slopes):
            gap = match.gap + shift * slope
            # This is log(1 + exp(gap)), in a form that can't overflow.
            log_of_total_odds = max(gap, 0) + math.log1p(math.exp(-abs(gap)))
            total += match.points * gap - match.games * log_of_total_odds
            derivative += slope * (match.points - match.games * _expected_score(gap))
        return total, derivative

    at_the_fit, _ = log_likelihood(0)
    target = at_the_fit - allowed_loss
    shift = guess
    for _ in range(_MOST_STEPS):
        value, derivative = log_likelihood(shift)
        step = (target - value) / derivative
        shift += step
        if abs(step) < _END_TOLERANCE * abs(shift):
            break  # Newton's next step would be far smaller.
    return shift


class _Curvature:
    """The log likelihood's matrix of second derivatives, factorised for `solve`.

    Bots are eliminated one at a time, starting with those that met the fewest others.
    That keeps the work in proportion to the matches, where inverting would be cubic.
    """

    def __init__(
        self, size: int, matches: Sequence[_Match], weights: list[float]
    ) -> None:
        # The matrix is sparse: a bot's row has a weight for each bot that it met.
        rows: list[dict[int, float]] = [{} for _ in range(size)]
        for match, weight in zip(matches, weights):
            rows[match.first][match.second] = weight
            rows[match.second][match.first] = weight
        # Each bot but the last, with its total weight and its neighbours' shares of it.
        self._steps: list[tuple[int, float, dict[int, float]]] = []
        remaining = set(range(size))
        while len(remaining) > 1:
            bot = min(remaining, key=lambda each: len(rows[each]))
            remaining.remove(bot)
            total = sum(rows[bot].values())
            shares = {other: weight / total for other, weight in rows[bot].items()}
            # Eliminating a bot links each of its neighbours to all the others.
            for neighbour, weight in rows[bot].items():
                row = rows[neighbour]
                del row[bot]
                for other, share in shares.items():
                    row[other] = row.get(other, 0.0) + weight * share
                del row[neighbour]
            self._steps.append((bot, total, shares))

    def solve(self, surplus: Sequence[float]) -> list[float]:
        """Return the changes in strength that explain the bots' surplus points.

        The surpluses are first shifted to average zero, and so are the changes.
        """
        mean = sum(surplus) / len(surplus)
        rest = [each - mean for each in surplus]
        change = [0.0] * len(surplus)
        for bot, _, shares in self._steps:
            for other, share in shares.items():
                rest[other] += share * rest[bot]
        for bot, total, shares in reversed(self._steps):
            pulled = sum([share * change[other] for other, share in shares.items()])
            change[bot] = rest[bot] / total + pulled
        mean = sum(change) / len(change)
        return [each - mean for each in change]
