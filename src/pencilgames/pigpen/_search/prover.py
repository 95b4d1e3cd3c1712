"""Proving the result of a Pigpen position.

It asks only a yes-or-no question: can the mover finish at least so far ahead? The game
is short, so nearly all of the speed comes from trying a good word first.
"""

import math

from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.classes import FREE
from pencilgames.pigpen._search.lookahead import Lookahead
from pencilgames.pigpen._search.tree import Node, Option, Tree

NO_MOVE = -1
_MOST_ENTRIES = 1_000_000
_UNKNOWN = (-1, 1, NO_MOVE)
# A word is worth trying if it is likely to work and its proof is likely to be small.
# These weights, in points, were tuned on the replies to CABBAGEHEAD.
_COST_OF_DOUBLING_REPLIES = 0.2
_COST_OF_FREE_CELL = 0.15
_SAFE_MARGIN = 2.0
_WORTH_BEYOND_SAFE = 0.25


def _effort(words: int) -> tuple[int, int]:
    """Among so many words, how many to put in order, and how far to look ahead."""
    if words < 110:
        return 6, 0
    if words < 190:
        return 12, 1
    return 16, 2 if words < 290 else 3


class Prover:
    """Remembers what it has proved.

    Attributes:
        proved: For each node, the least and the greatest result for its mover, from
            -1 to 1, and a move that secures the least.
    """

    def __init__(self, tree: Tree, budget: Budget) -> None:
        self._tree, self._budget = tree, budget
        self.proved: dict[Node, tuple[int, int, int]] = {}

    def can_reach(self, node: Node, words: int, target: int) -> bool:
        """Whether the mover can force a win, for a target of 1, or a draw, for 0."""
        low, high = self._tree.bounds(node)
        if low >= target or high < target:
            return low >= target
        if not words:
            return self._tree.lead(node) >= target
        low, high, move = self.proved.get(node, _UNKNOWN)
        if low >= target or high < target:
            return low >= target
        found = self.move_that_reaches(node, words, target)
        if found is None:
            return self._tree.lead(node) >= target
        if len(self.proved) >= _MOST_ENTRIES:
            self.proved.clear()
        known = (low, target - 1, move) if found == NO_MOVE else (target, high, found)
        self.proved[node] = known
        return found != NO_MOVE

    def move_that_reaches(self, node: Node, words: int, target: int) -> int | None:
        """Such a move, or `NO_MOVE` if there is none, or `None` if the game is over."""
        tree = self._tree
        width, depth = _effort(words.bit_count())
        first, later = tree.words_to_try(node, words, width)
        # Most proofs end with a word that settles the game at once, so look for one.
        unsettled: list[Option] = []
        has_word = False
        for move in first:
            if after := tree.after(node, move):
                has_word = True
                replies = tree.words(after)
                least, most = tree.bounds(after) if replies else (tree.lead(after),) * 2
                if -most >= target:
                    self._budget.spend(len(unsettled) + 1)
                    return move
                if -least >= target:
                    score = -tree.evaluate(after, replies)
                    unsettled.append((score, move, after, replies))
        self._budget.spend(len(first) + 1)
        if passing := tree.pass_option(node, has_word):
            unsettled.append(passing)
        elif not has_word:
            return None

        for _, move, after, replies in self._in_order(unsettled, depth, target):
            if not self.can_reach(after, replies, 1 - target):
                return move
        self._budget.spend(len(later))
        for move in later:
            self._budget.spend(0)
            after = tree.after(node, move)
            if after and not self.can_reach(after, tree.words(after), 1 - target):
                return move
        return NO_MOVE

    def _in_order(self, options: list[Option], depth: int, target: int) -> list[Option]:
        if len(options) < 2:
            return options
        lookahead = Lookahead(self._tree, self._budget, self.proved) if depth else None
        merits = {}
        for score, move, after, replies in options:
            if lookahead:
                score = -lookahead.value(after, replies, depth, -math.inf, math.inf)
            size = _COST_OF_DOUBLING_REPLIES * math.log2(1 + replies.bit_count())
            size += _COST_OF_FREE_CELL * sum(map(FREE.__getitem__, after[0]))
            margin = score - target
            excess = max(0.0, margin - _SAFE_MARGIN)
            merits[move] = margin - (1 - _WORTH_BEYOND_SAFE) * excess - size
        return sorted(options, key=lambda option: merits[option[1]], reverse=True)
