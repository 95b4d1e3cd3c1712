"""Judging each move of a game."""

import contextlib
from collections.abc import Callable
from typing import Generic

from pencilgames._core.checks import check_count
from pencilgames._core.clock import Budget, SearchLimitError, under_the_users_clock
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import S
from pencilgames._core.word_customs import customs_of, familiar_moves
from pencilgames.analysis._note import Note, is_worse_for
from pencilgames.bots._tact import moves_to_offer
from pencilgames.records import Record
from pencilgames.solver._answers import Decision
from pencilgames.solver._book import book_move
from pencilgames.solver._general import Solution, Solver
from pencilgames.solver._searches import move_that_keeps, new_search

DEFAULT_MAX_NODES = 500_000
# Once a position is too hard, nearly all the earlier ones are harder still. They get
# this share of the budget, but at least enough nodes for a short forced win.
_SHARE_AFTER_A_FAILURE = 0.1
_FEWEST_NODES = 20_000
# A note names another move that wins sooner, or holds out longer, by this many plies.
_MANY_PLIES = 4
# Looking for better moves that people know may add this share to the nodes that the
# proofs took, or so many nodes to a review that was over at once.
_SHARE_FOR_FAMILIAR_MOVES = 0.12
_FEWEST_NODES_FOR_FAMILIAR_MOVES = 5000


def review(
    record: Record[S], *, max_nodes: int = DEFAULT_MAX_NODES
) -> tuple[Note, ...]:
    """Judge every move of a game, by the result of best play before and after it.

    A review never guesses. Where the solver can't settle a position, such as one of the
    first few at Pigpen, the notes beside it say only what is proved. At Pigpen, a
    better move is a `common` word if a short search can prove one.

    Args:
        record: A game, finished or not.
        max_nodes: The solver's budget for each position. Once one has proved too hard,
            the earlier ones get a tenth of it, or 20,000 if that is more.

    Returns:
        A note for each move, in order.

    Raises:
        ArgumentError: `record` is not a record, or the budget is below 1.
        SearchLimitError: A `bots.clock` has run out.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import review
        >>> from pencilgames.records import Record
        >>> for note in review(Record(TicTacToe(), ["1", "2"])):
        ...     print(note.player, note)
        ...
        X 1 keeps a draw (proved).
        O 2 is a blunder: it turns a draw into a win for X, where 5 would not (proved).
    """
    if not isinstance(record, Record):
        raise ArgumentError(f"expected a Record, not {quote(record)}")
    check_count("max_nodes", max_nodes)
    with under_the_users_clock() as time:
        reviewer = Reviewer(record, max_nodes, time)
        reviewer.prove()
        return reviewer.notes()


class Reviewer(Generic[S]):
    """Gathers what can be proved about one game.

    A position is known by its ply, which is the number of moves that lead to it.
    """

    def __init__(
        self,
        record: Record[S],
        max_nodes: int,
        time: Budget,
        on_move: Callable[[int], object] = lambda number: None,
    ) -> None:
        """Set up the review of a record, with `max_nodes` for each position.

        To show progress, `on_move` is called with a move's number before each search.
        """
        self._game = record.game
        self._moves = record.moves
        self._states = record.history()
        self._movers = list(map(self._game.current_player, self._states[:-1]))
        self._max_nodes = max_nodes
        self._budget = time.with_nodes(0)
        self._on_move = on_move
        self._search = new_search(self._game, self._budget)
        self._avoided = customs_of(self._game).avoided
        self._familiar = familiar_moves(self._game)
        self._proved: dict[int, Decision] = {}
        self._solved: dict[int, Solution] = {}

    def prove(self) -> None:
        """Run all of the review's searches. An interruption keeps what is proved."""
        for ply, state in enumerate(self._states):
            if outcome := self._game.outcome(state):
                self._proved[ply] = Decision(outcome.winner, None)
            elif move := book_move(self._game, state):
                self._proved[ply] = Decision(self._game.current_player(state), move)
        self._infer_forwards()
        self._search_backwards()
        self._infer_forwards()
        self._count_backwards()
        blunders = [ply for ply in range(len(self._moves)) if self._is_blunder(ply)]
        for ply in blunders:
            self._find_better_move(ply)
        self._prefer_familiar_moves(blunders)

    def notes(self) -> tuple[Note, ...]:
        """Write a note for each move from what has been proved so far."""
        self._infer_forwards()
        return tuple(self._note(ply) for ply in range(len(self._moves)))

    def _start_search(self, ply: int, nodes: int) -> None:
        """Allow the next search `nodes` more nodes, and report which move it is for.

        The limit is raised in place, because the searches share one budget in order to
        share their transposition table.
        """
        self._budget.max_nodes = self._budget.spent + nodes
        self._on_move(min(ply + 1, len(self._moves)))

    def _infer_forwards(self) -> None:
        """Copy each proved result to the next position, where that needs no search.

        A result still holds after the move that proves it, or any move by the loser.
        """
        for ply, (move, mover) in enumerate(zip(self._moves, self._movers)):
            known = self._proved.get(ply)
            if known and (known.move == move or known.winner == mover.opponent):
                self._proved.setdefault(ply + 1, Decision(known.winner, None))

    def _search_backwards(self) -> None:
        """Prove who wins each position that is still unknown, from last to first.

        The end is the easiest, and what is proved there helps with the rest.
        """
        nodes = self._max_nodes
        for ply in reversed(range(len(self._states))):
            if ply in self._proved:
                continue
            state = self._states[ply]
            after = self._proved.get(ply + 1)
            is_forced = len(self._game.legal_moves(state)) == 1
            if after and (after.winner == self._movers[ply] or is_forced):
                self._proved[ply] = Decision(after.winner, self._moves[ply])
                continue
            self._start_search(ply, nodes)
            try:
                self._decide(ply)
            except SearchLimitError:
                share = round(_SHARE_AFTER_A_FAILURE * self._max_nodes)
                nodes = min(nodes, max(share, _FEWEST_NODES))

    def _decide(self, ply: int) -> None:
        """Search a position, and store its winner and a move that keeps the result."""
        winner, move = self._search.decide(self._states[ply])
        self._proved[ply] = Decision(winner, move)

    def _count_backwards(self) -> None:
        """Find how many plies each proved result takes, from the last position back.

        Counting is harder than proving, so some positions may be left without a count.
        """
        solver = self._search
        nodes = self._max_nodes
        if not isinstance(solver, Solver):
            # A game's own search can't count. The general solver can, but is so much
            # slower there that it gets few nodes, and stops at its first failure.
            solver = Solver(self._game, self._budget)
            nodes = min(nodes, _FEWEST_NODES)
        for ply in sorted(self._proved, reverse=True):
            self._start_search(ply, nodes)
            try:
                self._solved[ply] = solver.solve(self._states[ply])
            except SearchLimitError:
                if solver is not self._search:
                    return
                nodes = min(nodes, _FEWEST_NODES)

    def _is_blunder(self, ply: int) -> bool:
        """Whether the move at this ply is proved to worsen its player's result."""
        before = self._proved.get(ply)
        after = self._proved.get(ply + 1)
        if not (before and after):
            return False
        return is_worse_for(self._movers[ply], before.winner, after.winner)

    def _find_better_move(self, ply: int) -> None:
        """Find and store a move that would have kept the result, in place of a blunder.

        A move that the game avoids is taken only as a last resort.
        """
        self._start_search(ply, self._max_nodes)
        state = self._states[ply]
        with contextlib.suppress(SearchLimitError):
            if self._proved[ply].move is None:
                self._decide(ply)
            if self._proved[ply].move in self._avoided:
                self._replace_better_move(ply, moves_to_offer(self._game, state))

    def _prefer_familiar_moves(self, blunders: list[int]) -> None:
        """Replace each better move with one that people know, where that is quick."""
        if not self._familiar:
            return
        plies = [
            ply for ply in blunders if self._proved[ply].move not in self._familiar
        ]
        share = round(_SHARE_FOR_FAMILIAR_MOVES * self._budget.spent)
        limit = self._budget.spent + max(share, _FEWEST_NODES_FOR_FAMILIAR_MOVES)
        while plies:
            # A later position is easier, and leaves the rest of its share to others.
            nodes = (limit - self._budget.spent) // len(plies)
            ply = plies.pop()
            self._start_search(ply, nodes)
            offered = moves_to_offer(self._game, self._states[ply])
            familiar = [move for move in offered if move in self._familiar]
            with contextlib.suppress(SearchLimitError):
                self._replace_better_move(ply, familiar)

    def _replace_better_move(self, ply: int, moves: list[str]) -> None:
        """Store one of `moves` as a position's better move, if any keeps the result."""
        state = self._states[ply]
        winner = self._proved[ply].winner
        if move := move_that_keeps(self._game, state, self._search, winner, moves):
            self._proved[ply] = Decision(winner, move)

    def _advice(self, ply: int) -> str:
        """Return a clause that names a much faster win or slower loss, or else ""."""
        best = self._solved.get(ply)
        after = self._solved.get(ply + 1)
        if not (best and after and best.winner and best.winner == after.winner):
            return ""
        others = [move for move in best.best_moves if move not in self._avoided]
        familiar = [move for move in others if move in self._familiar]
        candidates = familiar or others
        other = candidates[0] if candidates else "another word"
        plies_as_played = after.plies + 1
        sooner = plies_as_played - best.plies
        longer = best.plies - plies_as_played
        if sooner > 0 and best.plies == 1:
            return f", but {other} wins at once"
        if sooner >= _MANY_PLIES:
            return f", but {other} wins {sooner} plies sooner"
        loses_at_once = after.plies <= 1
        if longer >= _MANY_PLIES or (longer > 0 and loses_at_once):
            unit = "ply" if longer == 1 else "plies"
            return f", but {other} holds out {longer} {unit} longer"
        return ""

    def _note(self, ply: int) -> Note:
        """Write the note on the move from this position, from what has been proved."""
        before = self._proved.get(ply)
        after = self._proved.get(ply + 1)
        solved = self._solved.get(ply + 1)
        better = None
        if self._is_blunder(ply):
            better = self._proved[ply].move
            if better is None:
                # A move is never called a blunder unless a better one can be named.
                after = None
                solved = None
        return Note(
            number=ply + 1,
            player=self._movers[ply],
            move=self._moves[ply],
            before=before.winner if before else None,
            after=after.winner if after else None,
            better=better,
            is_proved=bool(before and after),
            plies=solved.plies if solved else None,
            _advice=self._advice(ply),
            _hides_better=better in self._avoided,
        )
