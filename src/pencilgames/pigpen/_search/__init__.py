"""Pigpen's own search, which the tools use in place of their general ones."""

import itertools
from collections.abc import Iterator

from pencilgames._core.clock import Budget
from pencilgames._core.protocol import Player
from pencilgames._core.search import Guess, KnownMoves
from pencilgames.pigpen._lexicon import name_by_words
from pencilgames.pigpen._rules import Rules, State
from pencilgames.pigpen._search.guesser import Guesser
from pencilgames.pigpen._search.prover import NO_MOVE, Prover
from pencilgames.pigpen._search.tree import Option, Tree
from pencilgames.pigpen._search.values import fitted

_STUBBORN_MOVES = 8


class PigpenSearch:
    """Proves and guesses results for one set of rules. It is a `FastSearch`."""

    def __init__(self, rules: Rules, budget: Budget, known: KnownMoves | None) -> None:
        values = fitted(name_by_words(rules.lexicon) or "standard")
        self.tree = Tree(rules, values, known)
        self.prover = Prover(self.tree, budget)
        self._guesser, self._budget = Guesser(self.tree, budget), budget

    def decide(self, state: State) -> tuple[Player | None, str]:
        node = self.tree.node_of(state)
        words = self.tree.words(node)
        for target, winner in ((1, state.turn), (0, None)):
            move = self.prover.move_that_reaches(node, words, target)
            if move is not None and move != NO_MOVE:
                return winner, self.tree.moves[move]
        return state.turn.opponent, self.tree.moves[next(self._options(state))[1]]

    def stubborn_moves(self, state: State, winner: Player | None) -> Iterator[str]:
        options = self._within_time(self._options(state))
        if winner is None:
            options = (o for o in options if not self.prover.can_reach(*o[2:], 1))
        else:
            # A move that leaves the game open holds out longer than one that doesn't.
            options = iter(sorted(options, key=self._is_plainly_lost))
        for _, move, _, _ in itertools.islice(options, _STUBBORN_MOVES):
            yield self.tree.moves[move]

    def _within_time(self, options: Iterator[Option]) -> Iterator[Option]:
        for option in options:
            yield option
            self._budget.spend(0)

    def _is_plainly_lost(self, option: Option) -> bool:
        _, _, after, replies = option
        return not replies or self.tree.bounds(after)[0] > 0

    def guesses(self, state: State) -> Iterator[Guess]:
        options = list(itertools.islice(self._options(state), 200))
        proved = self.prover.proved
        # A move that is already refuted is played only if all of them are.
        hopeful = [each for each in options if proved.get(each[2], (0,))[0] < 1]
        for option, score, depth in self._guesser.deepen(hopeful or options):
            line = self._guesser.line_after(option, depth)
            yield Guess(tuple(self.tree.moves[move] for move in line), score, depth)

    def loses(self, state: State, move: str) -> bool:
        tree = self.tree
        after = tree.play(tree.node_of(state), tree.moves.index(move))
        if is_lost := self.prover.can_reach(after, tree.words(after), 1):
            # The prover doesn't keep a result that it gets by counting grids.
            self.prover.proved.setdefault(after, (1, 1, NO_MOVE))
        return is_lost

    def _options(self, state: State) -> Iterator[Option]:
        node = self.tree.node_of(state)
        return self.tree.options(node, self.tree.words(node), 4 * _STUBBORN_MOVES)
