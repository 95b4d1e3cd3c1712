"""Pigpen's own search, which the tools use in place of their general ones.

Read the modules in this order:

- `classes` numbers the mini-grids, and gives one number to all that play alike.
- `values` has the fitted tables of what each class is worth, and scores words by them.
- `tree` plays moves on those classes, and puts the moves in order.
- `prover` finds a position's exact result, and asks `lookahead` what to try first.
- `guesser` chooses a move when there is no time for a proof.
"""

import itertools
from collections.abc import Iterator

from pencilgames._core.clock import Budget
from pencilgames._core.protocol import Player
from pencilgames._core.search import Guess, KnownMoves
from pencilgames.pigpen._lexicon import name_by_words
from pencilgames.pigpen._rules import Rules, State
from pencilgames.pigpen._search.guesser import Guesser
from pencilgames.pigpen._search.prover import DRAW, NO_MOVE, UNKNOWN, WIN, Prover
from pencilgames.pigpen._search.tree import Option, Tree
from pencilgames.pigpen._search.values import fitted

_MOST_STUBBORN_MOVES = 8
# About this many of a position's moves are sorted exactly, and the rest roughly.
_SORTED_MOVES = 4 * _MOST_STUBBORN_MOVES
# A guess is chosen from among this many of a position's first moves.
_MOST_CANDIDATES = 200


class PigpenSearch:
    """Proves and guesses results for one set of rules.

    It meets the protocol `FastSearch`, which says what each public method does.
    """

    def __init__(self, rules: Rules, budget: Budget, known: KnownMoves | None) -> None:
        values = fitted(name_by_words(rules.lexicon) or "standard")
        self.tree = Tree(rules, values, known)
        self.prover = Prover(self.tree, budget)
        self._guesser = Guesser(self.tree, budget)
        self._budget = budget

    def decide(self, state: State) -> tuple[Player | None, str]:
        node = self.tree.node_of(state)
        words = self.tree.words(node)
        for target, winner in ((WIN, state.turn), (DRAW, None)):
            move = self.prover.move_that_reaches(node, words, target)
            if move is not None and move != NO_MOVE:
                return winner, self.tree.moves[move]
        # Every move loses, so give the one that looks best.
        _, move, _, _ = next(self._options(state))
        return state.turn.opponent, self.tree.moves[move]

    def stubborn_moves(self, state: State, winner: Player | None) -> Iterator[str]:
        options = self._within_time(self._options(state))
        if winner is None:
            options = filter(self._avoids_a_loss, options)
        else:
            # A move that leaves the game open holds out longer than one that doesn't.
            options = iter(sorted(options, key=self._is_plainly_lost))
        for _, move, _, _ in itertools.islice(options, _MOST_STUBBORN_MOVES):
            yield self.tree.moves[move]

    def guesses(self, state: State) -> Iterator[Guess]:
        options = list(itertools.islice(self._options(state), _MOST_CANDIDATES))
        # A move that is already refuted is played only if all of them are.
        hopeful = [option for option in options if not self._is_refuted(option)]
        for option, score, depth in self._guesser.deepen(hopeful or options):
            line = self._guesser.line_after(option, depth)
            yield Guess(tuple(self.tree.moves[move] for move in line), score, depth)

    def loses(self, state: State, move: str) -> bool:
        tree = self.tree
        after = tree.play(tree.node_of(state), tree.moves.index(move))
        is_lost = self.prover.can_reach(after, tree.words(after), WIN)
        if is_lost:
            # `guesses` looks for the result here, but the prover doesn't store one that
            # it gets by counting grids.
            self.prover.proved.setdefault(after, (WIN, WIN, NO_MOVE))
        return is_lost

    def _options(self, state: State) -> Iterator[Option]:
        """Yield an option for each legal move, with the most promising first."""
        node = self.tree.node_of(state)
        return self.tree.options(node, self.tree.words(node), _SORTED_MOVES)

    def _within_time(self, options: Iterator[Option]) -> Iterator[Option]:
        """Yield the options, but raise an error as soon as the time has run out."""
        for option in options:
            yield option
            self._budget.spend(0)

    def _avoids_a_loss(self, option: Option) -> bool:
        """Prove whether a move leaves the opponent unable to force a win."""
        _, _, after, replies = option
        return not self.prover.can_reach(after, replies, WIN)

    def _is_plainly_lost(self, option: Option) -> bool:
        """Return whether a losing move leaves no word, or no way to catch up."""
        _, _, after, replies = option
        if not replies:
            return True
        opponents_least_lead, _ = self.tree.bounds(after)
        return opponents_least_lead > 0

    def _is_refuted(self, option: Option) -> bool:
        """Return whether a move has already been proved to lose, without searching."""
        _, _, after, _ = option
        opponents_worst_result, _, _ = self.prover.proved.get(after, UNKNOWN)
        return opponents_worst_result == WIN
