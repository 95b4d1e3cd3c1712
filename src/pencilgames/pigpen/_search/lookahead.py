"""A short look ahead, by which the prover chooses the word to try first.

The opening books hold only the moves that the prover can't soon find, so rebuild them
if this search changes.
"""

import itertools
import math
from collections.abc import Mapping

from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.tree import Node, Option, Tree

# How many words are searched at a node, and how many of those to the full depth.
_WIDTH = 8
_UNREDUCED = 3
_WIDTH_AT_A_LEAF = 2
# A search with a window this narrow only tells whether a word beats the best so far.
NULL_WINDOW = 0.01
# A game that is over counts for this many more points than the winner's lead.
_FINISHED = 3.0


class Lookahead:
    """An alpha-beta search of the most promising words. Scores are in points."""

    def __init__(
        self, tree: Tree, budget: Budget, proved: Mapping[Node, tuple[int, int, int]]
    ) -> None:
        self._tree = tree
        self._budget = budget
        self._proved = proved
        # Each node's best option so far, which is tried first at the next visit.
        self._best: dict[Node, Option] = {}

    def value(
        self, node: Node, words: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Search a node `depth` plies deep, and return its worth to its mover."""
        if entry := self._proved.get(node):
            worst_result, best_result, _ = entry
            if worst_result == best_result:
                # A proved win or loss counts as a game that ended one point apart.
                return final_score(worst_result)
        width = _WIDTH if depth > 1 else _WIDTH_AT_A_LEAF
        options = list(itertools.islice(self._tree.options(node, words, width), width))
        self._budget.spend(len(options) + 1)
        if not options:
            return final_score(self._tree.lead(node))
        # At a leaf the best estimate stands, unless its move may have ended the game.
        estimate, _, _, replies = options[0]
        if depth <= 1 and replies:
            return estimate

        earlier_best = self._best.get(node)
        if earlier_best in options:
            options.remove(earlier_best)
            options.insert(0, earlier_best)
        best = -math.inf
        for rank, option in enumerate(options):
            score = self._score(option, rank, depth, max(alpha, best), beta)
            if score > best:
                best = score
                self._best[node] = option
                if best >= beta:
                    break
        return best

    def _score(
        self, option: Option, rank: int, depth: int, alpha: float, beta: float
    ) -> float:
        """Search one move, and return what it is worth to the player who makes it.

        `rank` is the move's place in its node's order, counting from 0.
        """
        _, _, after, replies = option
        if rank >= _UNREDUCED and depth > 2:
            # A late word is searched less deeply, unless it turns out to be good.
            score = -self.value(after, replies, depth - 2, -alpha - NULL_WINDOW, -alpha)
            if score <= alpha:
                return score
        return -self.value(after, replies, depth - 1, -beta, -alpha)


def final_score(lead: int) -> float:
    """Return the score of a finished game: the lead, plus a bonus for the winner."""
    if not lead:
        return 0.0
    return lead + math.copysign(_FINISHED, lead)
