"""Listing the finished games that fit some lengths, with the cheapest first.

This is an A* search. A word's cost is a logarithm of how unlikely it is. A part of a
game is ranked by its cost so far, plus the least that the other turns could cost if
only the lengths mattered. Each turn has an equal share of the budget, so a search that
is too large drops its least likely branches, and still reaches the last turn.
"""

import functools
import heapq
import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pencilgames.bots._tact import moves_to_offer
from pencilgames.pigpen import Pigpen, State
from pencilgames.pigpen._reconstruct import Words, length_of, without

_Lengths = tuple[int, ...]
_Costs = Mapping[str, int]


def cost_of(chance: float) -> int:
    """A whole number, so that equal costs tie exactly and the deeper branch wins."""
    return round(-100 * math.log(chance))


class _Branch(NamedTuple):
    """The start of a game, and its next words that have not been tried."""

    words: Words
    state: State
    cost: int
    unused: _Lengths
    next_words: Iterator[tuple[float, str]]


class Search:
    """One puzzle's search.

    Attributes:
        furthest: The cheapest of the longest legal sequences that it has reached.
        is_exact: Whether the budget has made it drop nothing so far.
    """

    def __init__(
        self, game: Pigpen, costs: Sequence[_Costs], lengths: _Lengths, max_nodes: int
    ) -> None:
        self._game, self._costs, self._lengths = game, costs, lengths
        self._nodes_left = [max(1, max_nodes // len(costs))] * len(costs)
        self._cheapest = list(map(_cheapest_by_length, costs))
        self._cost_of_rest = functools.cache(self._find_cost_of_rest)
        self._queue: list[tuple[float, int, int, str, _Branch]] = []
        self._order = itertools.count()
        self.furthest: Words = ()
        self.is_exact = True

    def games(self, most: float = math.inf) -> Iterator[Words]:
        """Yield each game that costs no more than `most`."""
        start = self._game.initial_state()
        self._offer(self._branch((), start, 0, self._lengths))
        while self._queue and self._queue[0][0] <= most:
            *_, word, branch = heapq.heappop(self._queue)
            turn = len(branch.words)
            if not all(self._nodes_left[turn:]):
                self.is_exact = False
                continue
            self._nodes_left[turn] -= 1
            self._offer(branch)

            words, cost = (*branch.words, word), branch.cost + self._costs[turn][word]
            state = self._game.apply_move(branch.state, word)
            if len(words) > len(self.furthest):
                self.furthest = words
            if unused := without(branch.unused, length_of(word)):
                self._offer(self._branch(words, state, cost, unused))
            elif not self._game.legal_moves(state):
                yield words

    def _branch(
        self, words: Words, state: State, cost: int, unused: _Lengths
    ) -> _Branch:
        costs, rest = self._costs[len(words)], self._cost_of_rest(unused)
        ranked = [
            (cost + costs[word] + rest[length], word)
            for word in moves_to_offer(self._game, state)
            if (length := length_of(word)) in rest and word in costs
        ]
        return _Branch(words, state, cost, unused, iter(sorted(ranked)))

    def _offer(self, branch: _Branch) -> None:
        """Queue a branch's best word that is left."""
        for rank, word in itertools.islice(branch.next_words, 1):
            entry = rank, -len(branch.words), next(self._order), word, branch
            heapq.heappush(self._queue, entry)

    def _find_cost_of_rest(self, unused: _Lengths) -> dict[int, float]:
        """For each length that the next turn may take, the least cost of the others."""
        possible = self._cheapest[-len(unused)].keys() & set(unused)
        costs = {size: self.least_cost(without(unused, size)) for size in possible}
        return {size: cost for size, cost in costs.items() if cost < math.inf}

    def least_cost(self, unused: _Lengths) -> float:
        """The least that the last turns can cost, or infinity if no words will do."""
        if not unused:
            return 0
        cheapest, rest = self._cheapest[-len(unused)], self._cost_of_rest(unused)
        return min((cheapest[size] + rest[size] for size in rest), default=math.inf)


def _cheapest_by_length(costs: Mapping[str, int]) -> dict[int, int]:
    dearest_first = sorted(costs, key=costs.__getitem__, reverse=True)
    return {length_of(word): costs[word] for word in dearest_first}
