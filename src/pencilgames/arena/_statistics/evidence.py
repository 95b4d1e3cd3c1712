"""How much the games of one match are worth, when some of them repeat an opening.

Bots that seldom vary play much the same game each time an opening comes round, so a
repeat says less than a new opening would. Each of an opening's m pairs therefore has
the weight 1 / (1 + (m - 1) * correlation), where the correlation is that between two
repeats of one opening. The standings, the ratings and `compare` all count in this way.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from pencilgames.arena._statistics.elo import Tally


class PairResult(NamedTuple):
    """The two games of an opening, or a game with no partner, from one bot's side."""

    games: int
    half_points: int
    # The moves of each game, by the name of the bot that was X in it.
    moves: Mapping[str, tuple[str, ...]]


class _Totals:
    """Counts how many pairs of games gave a bot each number of half points.

    It also keeps the sum of their scores and of the squares, for a variance.
    """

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


class _Seating:
    """Counts how often each sequence of moves was played from one opening.

    It covers only the games in which the same bot was X, since only those can be
    replays of each other.
    """

    def __init__(self) -> None:
        self.games = 0
        self._times_played: Counter[tuple[str, ...]] = Counter()
        self._two_commonest: list[tuple[str, ...]] = []

    def add(self, moves: tuple[str, ...]) -> None:
        self.games += 1
        self._times_played[moves] += 1
        candidates = {*self._two_commonest, moves}
        self._two_commonest = heapq.nlargest(
            2, candidates, key=self._times_played.__getitem__
        )

    @property
    def replays(self) -> int:
        return self.games - len(self._times_played)

    @property
    def habitual_games(self) -> int:
        """How many more times the commonest game was played than the next commonest.

        In a very small game, even random moves repeat a game, but they favour none.
        """
        counts = [self._times_played[moves] for moves in self._two_commonest]
        if len(counts) == 1:
            return counts[0]
        commonest, next_commonest = counts
        return commonest - next_commonest


class _RepeatedOpening(_Totals):
    """The results of a repeated opening, and its games in each seating."""

    def __init__(self) -> None:
        super().__init__()
        self.seatings: defaultdict[str, _Seating] = defaultdict(_Seating)

    def add(self, result: PairResult) -> None:
        super().add(result)
        for x, moves in result.moves.items():
            self.seatings[x].add(moves)


class Evidence:
    """Collects one match's pairs of games by opening, and weighs the repeats.

    `tally` gives the weighted results. The order of the pairs makes no difference.
    """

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
        return sum(seating.replays for seating in self._seatings())

    def unweighted_tally(self) -> Tally:
        """Tally the results, with every pair counted in full."""
        return Tally.of(self._all.results)

    def tally(self) -> Tally:
        """Tally the results, with less weight for the pairs of a repeated opening."""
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

        This is the larger of two estimates, since each can miss what the other sees.
        The estimate from results needs them to differ between openings, so it fails
        with one opening or if a bot wins every game. The estimate from moves needs
        whole games to be replayed.
        """
        if not self._repeated:
            return 0.0
        return max(self._correlation_of_results(), self._correlation_of_moves())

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

    def _correlation_of_moves(self) -> float:
        """Estimate the correlation from how often whole games are replayed.

        It is the chance that two games with the same opening and seats are both the
        game that the bots habitually play from there.
        """
        repeated = [each for each in self._seatings() if each.games > 1]
        if not repeated:
            return 0.0
        habitual = sum(each.habitual_games**2 for each in repeated)
        return habitual / sum(each.games**2 for each in repeated)

    def _seatings(self) -> Iterator[_Seating]:
        """Yield the games of each repeated opening, grouped by which bot was X."""
        for opening in self._repeated.values():
            yield from opening.seatings.values()
