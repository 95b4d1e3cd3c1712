"""One Elo scale for a field: the Bradley-Terry model, fitted by Newton's method.

An interval holds each rating under which the games are not much less likely than under
the fitted one. Unlike a standard error, that stays wide after a sweep.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple, TypeAlias

import attrs

from pencilgames.arena._statistics.elo import ELO_PER_LOG_ODDS, Z_95, Tally

Matrix: TypeAlias = list[list[float]]

_MOST_STEPS = 100
# Pairs of games may vary more or less than coin tosses would. At worst the second game
# of a pair adds nothing, which doubles the variance. That is assumed until there are
# enough pairs to tell, and after that it counts as if so many more had shown it.
_WORST_DISPERSION = 2.0
_PAIRS_TO_TELL = 10
_ASSUMED_PAIRS = 5
# A few pairs can give only a few scores, so the likelihood needs this much slack.
_SLACK = 1.5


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


class _Link(NamedTuple):
    """The games between two bots, from the first one's side."""

    first: int
    second: int
    tally: Tally
    # A fraction of a drawn game that is added, to keep a perfect score finite.
    added: float
    # These two include it.
    games: float
    points: float


def fit_ratings(matches: Mapping[tuple[str, str], Tally]) -> dict[str, Rating]:
    """Return the ratings by group, and within each the highest first.

    Each match's tally is from the side of the first of its two names.
    """
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for a, b in matches:
        opponents[a] |= {b} - {a}
        opponents[b] |= {a} - {b}
    ratings = {}
    for group, names in enumerate(sorted(_groups(opponents), key=len, reverse=True), 1):
        place = {name: at for at, name in enumerate(names)}
        links = []
        for (a, b), tally in matches.items():
            if a in place and a != b:
                added = (1 / len(opponents[a]) + 1 / len(opponents[b])) / 2
                games = added + tally.games
                points = added / 2 + tally.points
                links.append(_Link(place[a], place[b], tally, added, games, points))
        strengths, inverse = _fit(len(names), links)
        intervals = _intervals(links, strengths, inverse)
        for at in sorted(range(len(names)), key=lambda at: -strengths[at]):
            low, high = (ELO_PER_LOG_ODDS * end for end in intervals[at])
            elo = ELO_PER_LOG_ODDS * strengths[at]
            ratings[names[at]] = Rating(elo=elo, elo_interval=(low, high), group=group)
    return ratings


def _groups(opponents: Mapping[str, set[str]]) -> Iterator[list[str]]:
    left = set(opponents)
    while left:
        group, reached = set(), {min(left)}
        while reached:
            group |= reached
            reached = set().union(*map(opponents.__getitem__, reached)) - group
        left -= group
        yield sorted(group)


def _fit(size: int, links: Sequence[_Link]) -> tuple[list[float], Matrix]:
    """Return each bot's log odds against the average, and the inverse curvature."""
    strengths = [0.0] * size
    for _ in range(_MOST_STEPS):
        surplus, weights = [0.0] * size, []
        for first, second, _, _, games, points in links:
            expected = _chance(strengths[first] - strengths[second])
            surplus[first] += points - games * expected
            surplus[second] -= points - games * expected
            weights.append(games * expected * (1 - expected))
        curvature = _Curvature(size, links, weights)
        step = curvature.solve(surplus)
        longest = max(map(abs, step))
        strengths = [a + b / max(1.0, longest) for a, b in zip(strengths, step)]
        if longest < 1e-7:
            break
    units = ([float(at == bot) for at in range(size)] for bot in range(size))
    return strengths, list(map(curvature.solve, units))


def _chance(log_odds: float) -> float:
    return (1 + math.tanh(log_odds / 2)) / 2


class _Match(NamedTuple):
    """A link at the fitted ratings."""

    gap: float
    games: float
    points: float
    # The variance of the points as the model has it, and as the pairs show it.
    expected_noise: float
    noise: float


def _intervals(
    links: Sequence[_Link], strengths: Sequence[float], inverse: Matrix
) -> list[tuple[float, float]]:
    if not links:
        return [(0.0, 0.0)]
    matches = [_fitted(link, strengths, inverse) for link in links]
    pulls = [link.added * (_chance(m.gap) - 0.5) for link, m in zip(links, matches)]
    intervals = []
    for at, (strength, row) in enumerate(zip(strengths, inverse)):
        # As this bot's rating moves by 1, with the others fitted again,
        # the gap in each match changes by its slope.
        variance = row[at]
        slopes = [(row[link.first] - row[link.second]) / variance for link in links]
        allowed = Z_95**2 / 2 * _dispersion(matches, slopes)
        guess = math.sqrt(2 * allowed * variance)
        low, high = (_end(matches, slopes, allowed, each) for each in (-guess, guess))
        # The added draws pull a rating inwards, so the outer end gives that back.
        pull = variance * sum(map(mul, slopes, pulls))
        low, high = strength + low + min(pull, 0), strength + high + max(pull, 0)
        intervals.append((low, high))
    return intervals


def _fitted(link: _Link, strengths: Sequence[float], inverse: Matrix) -> _Match:
    a, b, tally, added, games, points = link
    chance = _chance(gap := strengths[a] - strengths[b])
    expected = games * (chance * (1 - chance))
    noise = 0.0
    for size, counts in ((2, tally.pairs), (1, tally.singles)):
        for half_points, count in enumerate(counts):
            noise += count * (half_points / 2 - size * chance) ** 2
    # Fitting brings the pairs closer to the fit, the more so the fewer they are.
    spread = inverse[a][a] + inverse[b][b] - 2 * inverse[a][b]
    noise /= max(0.3, 1 - expected * spread / tally.pairs_and_singles)
    return _Match(gap, games, points, expected, noise + added / 4)


def _dispersion(matches: Sequence[_Match], slopes: Sequence[float]) -> float:
    """How much more one bot's points vary than if all its games were coin tosses.

    Draws and openings that favour a seat lower it. Openings that favour a bot raise it.
    """
    weights = [slope * slope for slope in slopes]
    expected = [w * match.expected_noise for w, match in zip(weights, matches)]
    seen = sum(w * match.noise for w, match in zip(weights, matches)) / sum(expected)
    # A lopsided pair says little, so each counts by its share of an even one's noise.
    pairs = 2 * sum(expected) ** 2 / sum(map(mul, expected, weights))
    told = max(0.0, pairs - _PAIRS_TO_TELL)
    total = told * seen + _ASSUMED_PAIRS * _WORST_DISPERSION
    return total / (told + _ASSUMED_PAIRS) * (1 + _SLACK / (1 + pairs))


def _end(
    matches: Sequence[_Match], slopes: Sequence[float], allowed: float, shift: float
) -> float:
    """The shift, on the side of the first guess, that loses so much log likelihood."""

    def log_likelihood(shift: float) -> tuple[float, float]:
        """Return it with its derivative."""
        total = derivative = 0.0
        for (gap, games, points, _, _), slope in zip(matches, slopes):
            gap += shift * slope
            log_of_total_odds = max(gap, 0) + math.log1p(math.exp(-abs(gap)))
            total += points * gap - games * log_of_total_odds
            derivative += slope * (points - games * _chance(gap))
        return total, derivative

    target = log_likelihood(0)[0] - allowed
    for _ in range(_MOST_STEPS):
        value, derivative = log_likelihood(shift)
        step = (target - value) / derivative
        shift += step
        if abs(step) < 0.05 * abs(shift):  # Newton's next step would be far smaller.
            break
    return shift


class _Curvature:
    """The curvature of the likelihood, factorised so that it can be solved for.

    Bots are eliminated one at a time, starting with those that met the fewest others.
    That keeps the work in proportion to the matches, where inverting would be cubic.
    """

    def __init__(self, size: int, links: Sequence[_Link], weights: list[float]) -> None:
        rows: list[dict[int, float]] = [{} for _ in range(size)]
        for (a, b, *_), weight in zip(links, weights):
            rows[a][b] = rows[b][a] = weight
        # Each bot but the last, with its total weight and its neighbours' shares of it.
        self._steps: list[tuple[int, float, dict[int, float]]] = []
        left = set(range(size))
        while len(left) > 1:
            left.remove(bot := min(left, key=lambda at: len(rows[at])))
            total = sum(rows[bot].values())
            shares = {other: weight / total for other, weight in rows[bot].items()}
            for a, weight in rows[bot].items():
                row = rows[a]
                del row[bot]
                for b, share in shares.items():
                    row[b] = row.get(b, 0.0) + weight * share
                del row[a]
            self._steps.append((bot, total, shares))

    def solve(self, surplus: Sequence[float]) -> list[float]:
        """The change in the strengths that explains a surplus. Both average zero."""
        mean = sum(surplus) / len(surplus)
        rest, change = [each - mean for each in surplus], [0.0] * len(surplus)
        for bot, _, shares in self._steps:
            for other, share in shares.items():
                rest[other] += share * rest[bot]
        for bot, total, shares in reversed(self._steps):
            pulled = sum([share * change[other] for other, share in shares.items()])
            change[bot] = rest[bot] / total + pulled
        mean = sum(change) / len(change)
        return [each - mean for each in change]
