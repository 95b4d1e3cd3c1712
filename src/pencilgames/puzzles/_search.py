"""Listing the finished games that fit a puzzle's lengths, with the likeliest first.

This is an A* search. A word's "cost" is the negative logarithm of its chance, so the
likeliest game is the cheapest. The start of a game is ranked by its cost so far, plus
the least that the other turns could cost if only the lengths mattered. Each turn has an
equal share of the budget, so a search that is too large drops its least likely
branches, and still reaches the last turn.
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
# The cost of each word that one turn may have.
_Costs = Mapping[str, int]
# A logarithm is multiplied by this before it is rounded to a cost.
_COST_SCALE = 100


def cost_of(chance: float) -> int:
    """Convert a chance to a cost, which is its negative logarithm, scaled and rounded.

    Costs are whole numbers so that equal ones tie exactly, and the deeper branch wins.
    """
    return round(-_COST_SCALE * math.log(chance))


class _Branch(NamedTuple):
    """The start of a game, and its next words that have not been tried.

    Attributes:
        words: The words played so far.
        state: The position after them.
        cost: The sum of their costs.
        unused: The lengths that are left for the later turns.
        next_words: Each untried word after its estimate, with the lowest first.
    """

    words: Words
    state: State
    cost: int
    unused: _Lengths
    next_words: Iterator[tuple[float, str]]


class _Step(NamedTuple):
    """An entry in the search's priority queue: a word to add to a branch.

    Attributes:
        estimate: The least that a whole game could cost after this word.
        minus_depth: The branch's length, negated so that the deeper one wins a tie.
        serial: A count of the entries, which settles any tie that is left.
        word: The word to play.
        branch: The start of the game to play it in.
    """

    estimate: float
    minus_depth: int
    serial: int
    word: str
    branch: _Branch


class Search:
    """The search for one puzzle's games, given each turn's word costs and the lengths.

    Attributes:
        furthest: The cheapest of the longest legal sequences reached so far.
        is_exact: Whether the budget has sufficed so far, so that no branch was dropped.
    """

    def __init__(
        self, game: Pigpen, costs: Sequence[_Costs], lengths: _Lengths, max_nodes: int
    ) -> None:
        self._game = game
        self._costs = costs
        self._lengths = lengths
        nodes_per_turn = max(1, max_nodes // len(costs))
        self._nodes_left = [nodes_per_turn] * len(costs)
        self._cheapest = list(map(_cheapest_by_length, costs))
        self._cost_of_rest = functools.cache(self._find_cost_of_rest)
        self._queue: list[_Step] = []
        self._serials = itertools.count()
        self.furthest: Words = ()
        self.is_exact = True

    def games(self, most: float = math.inf) -> Iterator[Words]:
        """Yield each finished game that costs no more than `most`, cheapest first."""
        start = self._game.initial_state()
        self._queue_next_word(self._branch((), start, 0, self._lengths))
        while self._queue and self._queue[0].estimate <= most:
            step = heapq.heappop(self._queue)
            branch = step.branch
            turn = len(branch.words)
            # A branch can't be finished once any turn ahead of it has used its share.
            if not all(self._nodes_left[turn:]):
                self.is_exact = False
                continue
            self._nodes_left[turn] -= 1
            self._queue_next_word(branch)

            words = (*branch.words, step.word)
            cost = branch.cost + self._costs[turn][step.word]
            state = self._game.apply_move(branch.state, step.word)
            unused = without(branch.unused, length_of(step.word))
            if len(words) > len(self.furthest):
                self.furthest = words
            if unused:
                self._queue_next_word(self._branch(words, state, cost, unused))
            elif not self._game.legal_moves(state):
                yield words

    def _branch(
        self, words: Words, state: State, cost: int, unused: _Lengths
    ) -> _Branch:
        """Make the branch for the start of a game, with its next words in order."""
        costs = self._costs[len(words)]
        cost_of_rest = self._cost_of_rest(unused)
        next_words = []
        for word in moves_to_offer(self._game, state):
            length = length_of(word)
            if length in cost_of_rest and word in costs:
                estimate = cost + costs[word] + cost_of_rest[length]
                next_words.append((estimate, word))
        next_words.sort()
        return _Branch(words, state, cost, unused, iter(next_words))

    def _queue_next_word(self, branch: _Branch) -> None:
        """Put a branch's best untried word on the queue, if it has one left."""
        best = next(branch.next_words, None)
        if best is None:
            return
        estimate, word = best
        step = _Step(estimate, -len(branch.words), next(self._serials), word, branch)
        heapq.heappush(self._queue, step)

    def _find_cost_of_rest(self, unused: _Lengths) -> dict[int, float]:
        """Map each length that the next turn may take to the later turns' least cost.

        `unused` has the lengths of the next turn and of all the later ones.
        """
        next_turn = len(self._costs) - len(unused)
        costs = {}
        for length in self._cheapest[next_turn].keys() & set(unused):
            cost = self.least_cost(without(unused, length))
            if cost < math.inf:
                costs[length] = cost
        return costs

    def least_cost(self, unused: _Lengths) -> float:
        """Return the least that the last turns can cost, if they have these lengths.

        The board is ignored. The cost is infinite if no words have the lengths.
        """
        if not unused:
            return 0
        next_turn = len(self._costs) - len(unused)
        cheapest = self._cheapest[next_turn]
        cost_of_rest = self._cost_of_rest(unused)
        totals = [cheapest[length] + rest for length, rest in cost_of_rest.items()]
        return min(totals, default=math.inf)


def _cheapest_by_length(costs: Mapping[str, int]) -> dict[int, int]:
    """Map each word length to the lowest cost of any word of that length."""
    cheapest: dict[int, int] = {}
    for word, cost in costs.items():
        length = length_of(word)
        if length not in cheapest or cost < cheapest[length]:
            cheapest[length] = cost
    return cheapest
