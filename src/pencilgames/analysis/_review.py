"""Judging each move of a game."""

import contextlib
from typing import Generic

import attrs

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Outcome, Player, S
from pencilgames._core.search import Budget, SearchLimitError
from pencilgames.bots._opponents import HEBE, moves_to_offer
from pencilgames.records import Record
from pencilgames.solver._answers import (
    Decision,
    book_move,
    move_that_keeps,
    new_search,
    under_the_users_clock,
)
from pencilgames.solver._general import Solution, Solver

# Before a position that is too hard, nearly all are harder still. They get this share
# of the budget, but at least so many nodes, which is enough for a short forced win.
_SHARE_AFTER_A_FAILURE = 0.1
_FEWEST_NODES = 20_000
# A move is much sooner or longer by this many plies, or if the game ends at once.
_MANY_PLIES = 4


@attrs.frozen(kw_only=True)
class Note:
    """What one move did to a game. `str(note)` says it in a sentence.

    Each argument is also an attribute.

    Args:
        number: The move's place in the game, counting from 1.
        player: Who made it.
        move: The move.
        before: Who would have won with best play before it. It is `None` for a draw,
            and where no win is proved.
        after: Who would win with best play after it, or `None` in the same way.
        better: For a blunder, a move that keeps the earlier result.
        is_proved: Whether both results are proved. If not, the move is not judged.
        plies: The plies still to play after the move, as `solve` counts them, or
            `None` if counting them is too hard.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.analysis import review
        >>> from pencilgames.records import Record
        >>> note = review(Record(TicTacToe(), ["1", "2"]))[-1]
        >>> note.is_blunder, note.better
        (True, '5')
    """

    number: int
    player: Player
    move: str
    before: Player | None
    after: Player | None
    better: str | None
    is_proved: bool
    plies: int | None = None
    # The end of the sentence, if another move would end the game much better.
    _advice: str = attrs.field(default="", init=False, repr=False, eq=False)

    @property
    def is_blunder(self) -> bool:
        """Whether the move is proved to have made the result worse for its player."""
        was, now = (Outcome(x).value(self.player) for x in (self.before, self.after))
        return self.is_proved and now < was

    def __str__(self) -> str:
        winners = self.before, self.after
        before, after = (f"a win for {each}" if each else "a draw" for each in winners)
        if not self.is_proved:
            known = "no win is proved before or after it"
            if self.before:
                known = f"{before} is proved before it, but no win is proved after it"
            elif self.after:
                known = f"{after} is proved after it, but no win is proved before it"
            return f"{self.move} is not judged: {known}."
        if self.is_blunder:
            better = "another word" if self.better == HEBE else self.better
            return (
                f"{self.move} is a blunder: it turns {before} into {after}, "
                f"where {better} would not (proved)."
            )
        verb = "leaves" if self.after is self.player.opponent else "keeps"
        return f"{self.move} {verb} {after} (proved){self._advice}."


def review(record: Record[S], *, max_nodes: int = 500_000) -> tuple[Note, ...]:
    """Judge every move of a game, by the result of best play before and after it.

    It never guesses. Where the solver can't settle a position, such as one of the first
    few at Pigpen, the notes beside it say only what is proved.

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
        return _Review(record, max_nodes, time.with_nodes(0)).notes()


class _Review(Generic[S]):
    """What is proved about each position of one game, by its number of plies."""

    def __init__(self, record: Record[S], max_nodes: int, budget: Budget) -> None:
        self._game, self._moves = record.game, record.moves
        self._states = record.history()
        self._movers = list(map(self._game.current_player, self._states[:-1]))
        self._max_nodes, self._budget = max_nodes, budget
        self._search = new_search(self._game, budget)
        self._proved: dict[int, Decision] = {}
        self._solved: dict[int, Solution] = {}

    def notes(self) -> tuple[Note, ...]:
        for ply, state in enumerate(self._states):
            if outcome := self._game.outcome(state):
                self._proved[ply] = Decision(outcome.winner, None)
            elif move := book_move(self._game, state):
                self._proved[ply] = Decision(self._game.current_player(state), move)
        self._infer_forwards()
        self._search_backwards()
        self._infer_forwards()
        self._count_backwards()
        return tuple(map(self._note, range(len(self._moves))))

    def _allow(self, nodes: int) -> None:
        """The searches keep their tables, so one budget is topped up for each."""
        self._budget.max_nodes = self._budget.spent + nodes

    def _infer_forwards(self) -> None:
        """A result lasts through a move that keeps it, and any move of the loser's."""
        for ply, (move, mover) in enumerate(zip(self._moves, self._movers)):
            known = self._proved.get(ply)
            if known and (known.move == move or known.winner == mover.opponent):
                self._proved.setdefault(ply + 1, Decision(known.winner, None))

    def _search_backwards(self) -> None:
        """The end is the easiest, and what is proved there helps with the rest."""
        nodes = self._max_nodes
        for ply in reversed(range(len(self._states))):
            state, after = self._states[ply], self._proved.get(ply + 1)
            if ply in self._proved:
                continue
            is_forced = len(self._game.legal_moves(state)) == 1
            if after and (after.winner == self._movers[ply] or is_forced):
                self._proved[ply] = Decision(after.winner, self._moves[ply])
                continue
            self._allow(nodes)
            try:
                self._proved[ply] = Decision(*self._search.decide(state))
            except SearchLimitError:
                share = round(_SHARE_AFTER_A_FAILURE * self._max_nodes)
                nodes = min(nodes, max(share, _FEWEST_NODES))

    def _count_backwards(self) -> None:
        """Find how long each proved result takes, which is harder than proving it."""
        solver, nodes = self._search, self._max_nodes
        if not isinstance(solver, Solver):
            solver, nodes = Solver(self._game, self._budget), min(nodes, _FEWEST_NODES)
        for ply in sorted(self._proved, reverse=True):
            self._allow(nodes)
            try:
                self._solved[ply] = solver.solve(self._states[ply])
            except SearchLimitError:
                if solver is not self._search:
                    return
                nodes = min(nodes, _FEWEST_NODES)

    def _advice(self, ply: int) -> str:
        best, after = self._solved.get(ply), self._solved.get(ply + 1)
        if not (best and after and best.winner and best.winner == after.winner):
            return ""
        other = next((move for move in best.best_moves if move != HEBE), "another word")
        gap = after.plies + 1 - best.plies
        if gap > 0 and best.plies == 1:
            return f", but {other} wins at once"
        if gap >= _MANY_PLIES:
            return f", but {other} wins {gap} plies sooner"
        if -gap >= _MANY_PLIES or (gap < 0 and after.plies <= 1):
            plies = "ply" if gap == -1 else "plies"
            return f", but {other} holds out {-gap} {plies} longer"
        return ""

    def _note(self, ply: int) -> Note:
        before, after = self._proved.get(ply), self._proved.get(ply + 1)
        note = Note(
            number=ply + 1,
            player=self._movers[ply],
            move=self._moves[ply],
            before=before.winner if before else None,
            after=after.winner if after else None,
            better=None,
            is_proved=bool(before and after),
            plies=solved.plies if (solved := self._solved.get(ply + 1)) else None,
        )
        object.__setattr__(note, "_advice", self._advice(ply))
        if not (before and note.is_blunder):
            return note
        if better := self._better_move(self._states[ply], before):
            return attrs.evolve(note, better=better)
        return attrs.evolve(note, after=None, is_proved=False, plies=None)

    def _better_move(self, state: S, known: Decision) -> str | None:
        """A move that keeps a result. It is HEBE only if no other is found to."""
        self._allow(self._max_nodes)
        game, search, move = self._game, self._search, known.move
        with contextlib.suppress(SearchLimitError):
            move = move or search.decide(state)[1]
            if move == HEBE:
                others = moves_to_offer(game, state)
                other = move_that_keeps(game, state, search, known.winner, others)
                move = other or move
        return move
