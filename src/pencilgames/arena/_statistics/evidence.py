"""How much the games of one match are worth, when some of them repeat an opening.

Bots that seldom vary play much the same game each time an opening comes round, so a
repeat says less than a new opening would. Each of an opening's m pairs therefore has
the weight 1 / (1 + (m - 1) * correlation), where the correlation is that between two
repeats of one opening. The standings, the ratings and `compare` all count in this way.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from typing import NamedTuple

from pencilgames.arena._statistics.elo import Tally


class PairResult(NamedTuple):
    """The two games of an opening, or a game with no partner, from one bot's side."""

    games: int
    half_points: int
    # The moves of each game, by the name of the bot that was X in it.
    moves: Mapping[str, tuple[str, ...]]


class _Totals:
    """Counts the results of some pairs, and keeps the sums that a variance needs."""

    def __init__(self) -> None:
        # How many pairs had each number of games and of half points.
        self.results: Counter[tuple[int, int]] = Counter()
        self.pairs = 0
        self._sum = 0
        self._sum_of_squares = 0

    def add(self, result: PairResult) -> None:
        self.results[result.games, result.half_points] += 1
        self.pairs += 1
        # A lone game is doubled, to put it on the same scale as a pair.
        score = result.half_points * 2 // result.games
        self._sum += score
        self._sum_of_squares += score**2

    def squared_deviations(self) -> float:
        """The sum of the squared distances of the scores from their mean."""
        return (self.pairs * self._sum_of_squares - self._sum**2) / self.pairs


class _RepeatedOpening(_Totals):
    """The pairs of an opening that has been played more than once."""

    def __init__(self) -> None:
        super().__init__()
        self._times_played: Counter[tuple[str, tuple[str, ...]]] = Counter()
        # For each seating: how many games it had, and how many were its commonest game.
        self.games: Counter[str] = Counter()
        self.usual_games: Counter[str] = Counter()

    def add(self, result: PairResult) -> None:
        super().add(result)
        for x, moves in result.moves.items():
            self._times_played[x, moves] += 1
            self.games[x] += 1
            self.usual_games[x] = max(self.usual_games[x], self._times_played[x, moves])

    @property
    def replays(self) -> int:
        return self.games.total() - len(self._times_played)


class Evidence:
    """The pairs of one match, grouped by opening. Their order makes no difference."""

    def __init__(self) -> None:
        self._all = _Totals()
        self._first_results: dict[Hashable, PairResult] = {}
        self._repeated: dict[Hashable, _RepeatedOpening] = {}
        # The results of the openings that have been played once, which count in full.
        self._unrepeated: Counter[tuple[int, int]] = Counter()

    def add(self, opening: Hashable, result: PairResult) -> None:
        self._all.add(result)
        if opening not in self._first_results:
            self._first_results[opening] = result
            self._unrepeated[result.games, result.half_points] += 1
            return
        if opening not in self._repeated:
            first = self._first_results[opening]
            self._unrepeated[first.games, first.half_points] -= 1
            self._repeated[opening] = _RepeatedOpening()
            self._repeated[opening].add(first)
        self._repeated[opening].add(result)

    @property
    def openings(self) -> int:
        """How many different openings were played."""
        return len(self._first_results)

    @property
    def repeats(self) -> int:
        """How many pairs began with an opening that an earlier pair had."""
        return self._all.pairs - self.openings

    @property
    def replays(self) -> int:
        """How many games were the same as an earlier one, move for move."""
        return sum(opening.replays for opening in self._repeated.values())

    def unweighted_tally(self) -> Tally:
        """Count every pair in full."""
        return Tally.of(self._all.results)

    def tally(self) -> Tally:
        """Count each pair for what it is worth."""
        correlation = self.correlation()
        parts: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
        for result, count in self._unrepeated.items():
            parts[result].append(count)
        for opening in self._repeated.values():
            divisor = 1 + (opening.pairs - 1) * correlation
            for result, count in opening.results.items():
                parts[result].append(count / divisor)
        # Unlike `sum`, `fsum` gives the same total in any order.
        return Tally.of({result: math.fsum(each) for result, each in parts.items()})

    def correlation(self) -> float:
        """Estimate how alike two repeats of one opening are, from 0 to 1.

        The results show it only where they differ between openings, so not with one
        opening or in a sweep. The moves show it only where whole games are replayed.
        Either can miss a likeness that the other sees, so the larger is taken.
        """
        if not self._repeated:
            return 0.0
        return max(self._correlation_of_results(), self._chance_of_the_usual_game())

    def _correlation_of_results(self) -> float:
        """The share of the variance that lies between openings, by a one-way ANOVA."""
        if self.openings == 1:
            return 0.0
        repeated = self._repeated.values()
        squares_within = math.fsum(each.squared_deviations() for each in repeated)
        squares_between = self._all.squared_deviations() - squares_within
        within = squares_within / self.repeats
        excess = squares_between / (self.openings - 1) - within
        if excess <= 0:
            return 0.0
        between = excess / self._typical_pairs_per_opening()
        # A few openings often happen to look more alike than openings really are. This
        # allows for that, much as Student's t does for a small sample.
        between *= (self.openings + 3) / (self.openings - 1)
        return between / (between + within)

    def _typical_pairs_per_opening(self) -> float:
        """The group size that an ANOVA uses when its groups are not all of one size."""
        pairs = self._all.pairs
        squared_sizes = sum(each.pairs**2 for each in self._repeated.values())
        squared_sizes += self._unrepeated.total()
        return (pairs - squared_sizes / pairs) / (self.openings - 1)

    def _chance_of_the_usual_game(self) -> float:
        """The chance that two repeats of a game both follow its commonest moves."""
        both_usual = 0
        comparisons = 0
        for opening in self._repeated.values():
            for x, games in opening.games.items():
                both_usual += math.comb(opening.usual_games[x], 2)
                comparisons += math.comb(games, 2)
        return both_usual / comparisons if comparisons else 0.0
