"""One Elo scale for a field: the Bradley-Terry model, fitted by Newton's method."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import mul
from typing import NamedTuple, TypeAlias

import attrs

from pencilgames.arena._statistics.elo import ELO_PER_LOG_ODDS, Z_95
from pencilgames.arena._statistics.standings import Pair

Matrix: TypeAlias = list[list[float]]

_MOST_STEPS = 100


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
    # How many pairs or lone games had each number of games and of points.
    pairs: Counter[tuple[int, float]]
    # A fraction of a drawn game that is added, to keep a perfect score finite.
    added: float


def fit_ratings(matches: Mapping[tuple[str, str], Sequence[Pair]]) -> dict[str, Rating]:
    """Return the ratings by group, and within each the highest first."""
    opponents: defaultdict[str, set[str]] = defaultdict(set)
    for a, b in matches:
        opponents[a] |= {b} - {a}
        opponents[b] |= {a} - {b}
    ratings = {}
    for group, names in enumerate(sorted(_groups(opponents), key=len, reverse=True), 1):
        place = {name: at for at, name in enumerate(names)}
        links = [
            _Link(
                place[a],
                place[b],
                Counter(
                    (len(u), sum(each.halves_of(a) for each in u) / 2) for u in pairs
                ),
                (1 / len(opponents[a]) + 1 / len(opponents[b])) / 2,
            )
            for (a, b), pairs in matches.items()
            if a in place and a != b
        ]
        fitted = zip(names, *_fit(len(names), links))
        for name, strength, spread in sorted(fitted, key=lambda each: -each[1]):
            elo, margin = ELO_PER_LOG_ODDS * strength, ELO_PER_LOG_ODDS * Z_95 * spread
            ratings[name] = Rating(
                elo=elo, elo_interval=(elo - margin, elo + margin), group=group
            )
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


def _fit(size: int, links: Sequence[_Link]) -> tuple[list[float], list[float]]:
    """Return each bot's log odds against the average, and their standard errors."""
    strengths = [0.0] * size

    def chance(link: _Link) -> float:
        return 1 / (1 + math.exp(strengths[link.second] - strengths[link.first]))

    for _ in range(_MOST_STEPS):
        surplus, weights = [0.0] * size, []
        for link in links:
            games = link.added + sum(n * each for (each, _), n in link.pairs.items())
            points = link.added / 2 + sum(
                n * each for (_, each), n in link.pairs.items()
            )
            expected = chance(link)
            surplus[link.first] += points - games * expected
            surplus[link.second] -= points - games * expected
            weights.append(games * expected * (1 - expected))
        inverse = _inverse(size, links, weights)
        step = [sum(map(mul, row, surplus)) for row in inverse]
        longest = max(map(abs, step))
        strengths = [a + b / max(1.0, longest) for a, b in zip(strengths, step)]
        if longest < 1e-7:
            break

    # The errors come from how far the pairs strayed from the fit. Fitting itself brings
    # them closer, the more so the fewer they are, which the last factor makes up for.
    variances = [0.0] * size
    for link, weight in zip(links, weights):
        expected, a, b = chance(link), inverse[link.first], inverse[link.second]
        noise = sum(
            n * (points - games * expected) ** 2
            for (games, points), n in link.pairs.items()
        )
        pull = weight * (a[link.first] + b[link.second] - 2 * a[link.second])
        noise = noise / max(0.3, 1 - pull / link.pairs.total()) + link.added / 4
        variances = [v + noise * (x - y) ** 2 for v, x, y in zip(variances, a, b)]
    return strengths, list(map(math.sqrt, variances))


def _inverse(size: int, links: Sequence[_Link], weights: Sequence[float]) -> Matrix:
    """Invert the curvature. Adding one everywhere holds the average rating at 0."""
    rows = [[1.0] * size for _ in range(size)]
    for (a, b, _, _), weight in zip(links, weights):
        rows[a][a] += weight
        rows[b][b] += weight
        rows[a][b] -= weight
        rows[b][a] -= weight
    # This is Gauss-Jordan elimination in place. The matrix is positive definite.
    for at in range(size):
        pivot, rows[at][at] = rows[at][at], 1.0
        lead = rows[at] = [each / pivot for each in rows[at]]
        for other in range(size):
            if other != at:
                factor, rows[other][at] = rows[other][at], 0.0
                rows[other] = [a - factor * b for a, b in zip(rows[other], lead)]
    return rows
