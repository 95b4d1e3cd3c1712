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
from pencilgames.pigpen._search.lookahead import NULL_WINDOW, final_score
from pencilgames.pigpen._search.tree import (
    NEXT_NODE,
    REPLIES,
    SCORE,
    Node,
    Option,
    Tree,
)

# How many words are searched at the root, at a node below it, and at the last ply.
_ROOT_WIDTH = 10
_WIDTH = 16
_WIDTH_AT_A_LEAF = 2
# From each of these places in the order, a word is searched one ply less deeply.
_FIRST_REDUCED = 4
_SECOND_REDUCED = 8
# No game has more plies than a word and a pass for each cell.
_LONGEST_GAME = 2 * 81
# The caches are emptied when they hold this many nodes.
_MOST_NODES = 100_000


class _Choices(NamedTuple):
    """A node's most promising moves, as they are cached between passes.

    Attributes:
        width: How many moves were asked for.
        options: The moves. The best so far is moved to the front.
        first_score: The estimate of the move that came first before any search.
    """

    width: int
    options: list[Option]
    first_score: float


class Guesser:
    """A principal variation search. Scores are in points, for the player to move."""

    def __init__(self, tree: Tree, budget: Budget) -> None:
        self._tree = tree
        self._budget = budget
        # Finding a node's words is most of the work, so each pass reuses the last's.
        self._choices: dict[Node, _Choices] = {}
        # The transposition table: each node's depth searched, and bounds on its value.
        self._values: dict[Node, tuple[int, float, float]] = {}

    def deepen(self, options: list[Option]) -> Iterator[tuple[Option, float, int]]:
        """Search ever deeper, and yield each new best option, its score and depth."""
        options = sorted(options, key=lambda option: -option[SCORE])[:_ROOT_WIDTH]
        best = options[0]
        yield best, best[SCORE], 1
        for depth in range(2, _LONGEST_GAME):
            alpha = -math.inf
            for rank, option in enumerate(options):
                score = self._score(option, rank, depth, alpha, math.inf)
                if score > alpha:
                    alpha = score
                    best = option
                    yield best, score, depth
            options.remove(best)
            options.insert(0, best)

    def line_after(self, option: Option, depth: int) -> list[int]:
        """Return an option's move and the best play after it, up to `depth` moves."""
        line = [option]
        while len(line) < depth:
            choices = self._choices.get(line[-1][NEXT_NODE])
            if choices is None or not choices.options:
                break
            line.append(choices.options[0])
        return [move for _, move, _, _ in line]

    def _score(
        self, option: Option, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Search one move, and return what it is worth to the player who makes it.

        `rank` is the move's place in its node's order, counting from 0. Any move but
        the first gets a full search only if a cheap one shows that it may beat `alpha`.
        """
        _, _, after, replies = option
        if rank > 0:
            reduction = 0
            if rank >= _FIRST_REDUCED and depth > 2:
                reduction += 1
            if rank >= _SECOND_REDUCED and depth > 3:
                reduction += 1
            plies = depth - 1 - reduction
            score = -self._value(after, replies, plies, -alpha - NULL_WINDOW, -alpha)
            if score <= alpha or (score >= beta and not reduction):
                return score
        return -self._value(after, replies, depth - 1, -beta, -alpha)

    def _value(
        self, node: Node, words: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Search a node `depth` plies deep, and return its worth to its mover."""
        if entry := self._values.get(node):
            searched, low, high = entry
            if searched >= depth and (low >= beta or high <= alpha or low == high):
                return low if low >= beta else high
        if words:
            # Counting the grids that each player can still win may settle the game.
            least, most = self._tree.bounds(node)
            if least > 0:
                return final_score(least)
            if most < 0:
                return final_score(most)
            draw_cuts_off = (least == 0 and beta <= 0) or (most == 0 and alpha >= 0)
            if least == most or draw_cuts_off:
                return 0.0

        choices = self._choices_at(node, words, depth)
        options = choices.options
        if not options:
            return final_score(self._tree.lead(node))
        # At a leaf the best estimate stands, unless its move may have ended the game.
        if depth <= 1 and options[0][REPLIES]:
            return choices.first_score
        best = -math.inf
        best_rank = 0
        for rank, option in enumerate(options):
            score = self._score(option, rank, depth, max(alpha, best), beta)
            if score > best:
                best = score
                best_rank = rank
                if best >= beta:
                    break
        options.insert(0, options.pop(best_rank))
        low = best if best > alpha else -math.inf
        high = best if best < beta else math.inf
        self._values[node] = (depth, low, high)
        return best

    def _choices_at(self, node: Node, words: int, depth: int) -> _Choices:
        """Return the moves to search at a node, from the cache if it has enough."""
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
        first_score = options[0][SCORE] if options else 0.0
        self._choices[node] = _Choices(width, options, first_score)
        return self._choices[node]
