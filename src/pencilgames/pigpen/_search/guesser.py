"""Choosing a Pigpen word when there is no time to prove that it is right.

The evaluation nearly always has a right word among its first few, but may not know
which it is. So this search is wide and uneven: the later a word comes, the less deeply
it is searched, until it turns out to be good.
"""

import itertools
import math
from collections.abc import Iterator
from typing import NamedTuple

from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.lookahead import final_score
from pencilgames.pigpen._search.tree import Node, Option, Tree

_ROOT_WIDTH = 10
_WIDTH = 16
_WIDTH_AT_A_LEAF = 2
# From each of these places in the order, a word is searched one ply less deeply.
_FIRST_REDUCED = 4
_SECOND_REDUCED = 8
_NULL_WINDOW = 0.01
_LONGEST_GAME = 2 * 81
_MOST_NODES = 100_000


class _Choices(NamedTuple):
    """A node's most promising words. The best so far is moved to the front."""

    width: int
    options: list[Option]
    first_score: float


class Guesser:
    """A principal variation search. Scores are in points, for the player to move."""

    def __init__(self, tree: Tree, budget: Budget) -> None:
        self._tree, self._budget = tree, budget
        # Finding a node's words is most of the work, so each pass reuses the last's.
        self._choices: dict[Node, _Choices] = {}
        # For each node: the depth searched, and bounds on its value.
        self._values: dict[Node, tuple[int, float, float]] = {}

    def deepen(self, options: list[Option]) -> Iterator[tuple[Option, float, int]]:
        """Yield each new best option, with its score and depth."""
        options = sorted(options, key=lambda option: -option[0])[:_ROOT_WIDTH]
        best = options[0]
        yield best, best[0], 1
        for depth in range(2, _LONGEST_GAME):
            alpha = -math.inf
            for rank, option in enumerate(options):
                if (score := self._score(option, rank, depth, alpha, math.inf)) > alpha:
                    alpha, best = score, option
                    yield best, score, depth
            options.insert(0, options.pop(options.index(best)))

    def line_after(self, option: Option, depth: int) -> list[int]:
        line = [option]
        while len(line) < depth and (choices := self._choices.get(line[-1][2])):
            if not choices.options:
                break
            line.append(choices.options[0])
        return [move for _, move, _, _ in line]

    def _score(
        self, option: Option, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        _, _, after, words = option
        if rank:
            less = int(rank >= _FIRST_REDUCED and depth > 2)
            less += rank >= _SECOND_REDUCED and depth > 3
            window = -alpha - _NULL_WINDOW, -alpha
            score = -self._value(after, words, depth - 1 - less, *window)
            if score <= alpha or (score >= beta and not less):
                return score
        return -self._value(after, words, depth - 1, -beta, -alpha)

    def _value(
        self, node: Node, words: int, depth: int, alpha: float, beta: float
    ) -> float:
        if known := self._values.get(node):
            searched, low, high = known
            if searched >= depth and (low >= beta or high <= alpha or low == high):
                return low if low >= beta else high
        if words:
            # Counting the grids that each player can still win may settle it.
            least, most = self._tree.bounds(node)
            if least > 0 or most < 0:
                return final_score(least if least > 0 else most)
            is_enough = (least == 0 and beta <= 0) or (most == 0 and alpha >= 0)
            if least == most or is_enough:
                return 0.0

        _, options, first_score = self._choices_at(node, words, depth)
        if not options:
            return final_score(self._tree.lead(node))
        if depth <= 1 and options[0][3]:
            return first_score
        best, best_rank = -math.inf, 0
        for rank, option in enumerate(options):
            score = self._score(option, rank, depth, max(alpha, best), beta)
            if score > best:
                best, best_rank = score, rank
                if best >= beta:
                    break
        options.insert(0, options.pop(best_rank))
        low = best if best > alpha else -math.inf
        self._values[node] = depth, low, best if best < beta else math.inf
        return best

    def _choices_at(self, node: Node, words: int, depth: int) -> _Choices:
        width = _WIDTH if depth > 1 else _WIDTH_AT_A_LEAF
        choices = self._choices.get(node)
        if choices and choices.width >= width:
            self._budget.spend(1)
            return choices
        if len(self._choices) >= _MOST_NODES:
            self._choices.clear()
            self._values.clear()
        options = list(itertools.islice(self._tree.options(node, words, width), width))
        self._budget.spend(len(options) + 1)
        first_score = options[0][0] if options else 0.0
        self._choices[node] = _Choices(width, options, first_score)
        return self._choices[node]
