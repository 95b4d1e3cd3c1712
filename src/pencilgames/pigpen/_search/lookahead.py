"""A short look ahead, by which the prover chooses the word to try first.

The books hold only what the prover can't soon find, so rebuild them if this changes.
"""

import itertools
import math
from collections.abc import Mapping

from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.tree import Node, Option, Tree

# How many words are searched at a node, and how many of those to the full depth.
_WIDTH = 8
_UNREDUCED = 3
# A game that is over counts for this many more points than the winner's lead.
FINISHED = 3.0


class Lookahead:
    """An alpha-beta search of the most promising words. Scores are in points."""

    def __init__(
        self, tree: Tree, budget: Budget, proved: Mapping[Node, tuple[int, int, int]]
    ) -> None:
        self._tree, self._budget, self._proved = tree, budget, proved
        self._best: dict[Node, Option] = {}

    def _score(
        self, option: Option, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        _, _, after, words = option
        if rank >= _UNREDUCED and depth > 2:
            # A late word is searched less deeply, unless it turns out to be good.
            score = -self.value(after, words, depth - 2, -alpha - 0.01, -alpha)
            if score <= alpha:
                return score
        return -self.value(after, words, depth - 1, -beta, -alpha)

    def value(
        self, node: Node, words: int, depth: int, alpha: float, beta: float
    ) -> float:
        """What a node is worth to its mover."""
        low, high, _ = self._proved.get(node) or (-1, 1, 0)
        if low == high:
            return low * (FINISHED + 1)
        width = _WIDTH if depth > 1 else 2
        options = list(itertools.islice(self._tree.options(node, words, width), width))
        self._budget.spend(len(options) + 1)
        if not options:
            return final_score(self._tree.lead(node))
        if depth <= 1 and options[0][3]:
            return options[0][0]

        if (earlier := self._best.get(node)) in options:
            options.remove(earlier)
            options.insert(0, earlier)
        best = -math.inf
        for rank, option in enumerate(options):
            score = self._score(option, rank, depth, max(alpha, best), beta)
            if score > best:
                best, self._best[node] = score, option
                if best >= beta:
                    break
        return best


def final_score(lead: int) -> float:
    return lead + math.copysign(FINISHED, lead) if lead else 0.0
