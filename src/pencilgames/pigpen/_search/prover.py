"""Proving the result of a Pigpen position.

The prover asks only a yes-or-no question: can the mover finish at least so far ahead?
That lead is the "target". The game is short, so nearly all of the speed comes from
trying a good word first.
"""

import math

from pencilgames._core.clock import Budget
from pencilgames.pigpen._search.classes import FREE
from pencilgames.pigpen._search.lookahead import Lookahead
from pencilgames.pigpen._search.tree import GRIDS, MOVE, Node, Option, Tree

# The results for the mover. A win or a draw is also the least lead that gives it, and
# so serves as a target.
LOSS = -1
DRAW = 0
WIN = 1
NO_MOVE = -1
# The entry of `Prover.proved` for a node about which nothing has been proved.
UNKNOWN = (LOSS, WIN, NO_MOVE)
_MOST_ENTRIES = 1_000_000
# A word is worth trying if it is likely to work and its proof is likely to be small.
# These weights, in points, were tuned on the replies to CABBAGEHEAD.
_COST_OF_DOUBLING_REPLIES = 0.2
_COST_OF_FREE_CELL = 0.15
# Beyond a safe margin over the target, each further point counts for less.
_SAFE_MARGIN = 2.0
_WORTH_BEYOND_SAFE = 0.25

# The more words a node has, the larger its proof, and the more it pays to order them
# well. Each row is for the nodes with fewer words than its first number. It gives how
# many words to put in order, and how many plies to look ahead in doing so.
_EFFORT = ((110, 6, 0), (190, 12, 1), (290, 16, 2))
_MOST_EFFORT = (16, 3)


def _effort(word_count: int) -> tuple[int, int]:
    """Return how many of a node's words to sort, and how far to look ahead for that."""
    for limit, width, depth in _EFFORT:
        if word_count < limit:
            return width, depth
    return _MOST_EFFORT


class Prover:
    """Proves whether a player can force a win or a draw, and caches the results.

    Attributes:
        proved: The transposition table. For each node, it has the worst and the best
            result that the mover may yet get, and a move that secures the worst.
    """

    def __init__(self, tree: Tree, budget: Budget) -> None:
        self._tree = tree
        self._budget = budget
        self.proved: dict[Node, tuple[int, int, int]] = {}

    def can_reach(self, node: Node, words: int, target: int) -> bool:
        """Return whether the mover can force at least the target, `WIN` or `DRAW`.

        `words` is the node's bit set from `Tree.words`.
        """
        low, high = self._tree.bounds(node)
        if low >= target or high < target:
            return low >= target
        if not words:
            return self._tree.lead(node) >= target
        low, high, earlier_move = self.proved.get(node, UNKNOWN)
        if low >= target or high < target:
            return low >= target

        move = self.move_that_reaches(node, words, target)
        if move is None:
            return self._tree.lead(node) >= target
        if len(self.proved) >= _MOST_ENTRIES:
            self.proved.clear()
        if move == NO_MOVE:
            self.proved[node] = (low, target - 1, earlier_move)
            return False
        self.proved[node] = (target, high, move)
        return True

    def move_that_reaches(self, node: Node, words: int, target: int) -> int | None:
        """Search for a move that forces at least the target, and return its number.

        Return `NO_MOVE` if every move falls short, and `None` if the game is over.
        """
        tree = self._tree
        width, depth = _effort(words.bit_count())
        first, later = tree.words_to_try(node, words, width)
        # Most proofs end with a word that settles the game at once, so look for one.
        unsettled: list[Option] = []
        has_word = False
        for move in first:
            after = tree.after(node, move)
            if after is None:
                continue
            has_word = True
            replies = tree.words(after)
            # These are bounds on the opponent's lead, so they are negated below.
            if replies:
                least, most = tree.bounds(after)
            else:
                least = most = tree.lead(after)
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

        # The opponent stops a win by drawing, and a draw only by winning.
        their_target = DRAW if target == WIN else WIN
        for _, move, after, replies in self._in_order(unsettled, depth, target):
            if not self.can_reach(after, replies, their_target):
                return move
        self._budget.spend(len(later))
        for move in later:
            self._budget.spend(0)  # This only checks the clock.
            after = tree.after(node, move)
            if after and not self.can_reach(after, tree.words(after), their_target):
                return move
        return NO_MOVE

    def _in_order(self, options: list[Option], depth: int, target: int) -> list[Option]:
        """Sort options, with the likeliest to give a small proof of the target first.

        Unless `depth` is 0, each is scored again by looking that many plies ahead.
        """
        if len(options) < 2:
            return options
        lookahead = Lookahead(self._tree, self._budget, self.proved) if depth else None
        merits = {}
        for score, move, after, replies in options:
            if lookahead:
                score = -lookahead.value(after, replies, depth, -math.inf, math.inf)
            free_cells = sum(map(FREE.__getitem__, after[GRIDS]))
            proof_cost = _COST_OF_DOUBLING_REPLIES * math.log2(1 + replies.bit_count())
            proof_cost += _COST_OF_FREE_CELL * free_cells
            margin = score - target
            excess = max(0.0, margin - _SAFE_MARGIN)
            merits[move] = margin - (1 - _WORTH_BEYOND_SAFE) * excess - proof_cost
        return sorted(options, key=lambda option: merits[option[MOVE]], reverse=True)
