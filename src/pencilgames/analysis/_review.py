"""Judging each move of a game."""

from random import Random
from typing import NamedTuple

import attrs

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Game, Outcome, Player, S
from pencilgames._core.search import WIN, Budget, SearchLimitError, guess_to_depth
from pencilgames.bots import AlphaBetaBot, MCTSBot
from pencilgames.bots._opponents import HEBE
from pencilgames.records import Record
from pencilgames.solver._answers import book_move, new_search, under_the_users_clock

_GUESS_DEPTH = 4
# A guess counts as a win if it is this far ahead: in points, or for MCTS, out of 1.
_CLEAR_LEAD = 0.5


@attrs.frozen(kw_only=True)
class Note:
    """What one move did to a game. `str(note)` says it in a sentence.

    Each argument is also an attribute.

    Args:
        number: The move's place in the game, counting from 1.
        player: Who made it.
        move: The move.
        before: Who would have won with best play before it, or `None` for a draw.
        after: Who would win with best play after it, or `None` for a draw.
        better: For a blunder, a move that keeps the earlier result.
        is_proved: Whether both results are proved. If not, they are estimates.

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

    @property
    def is_blunder(self) -> bool:
        """Whether the move changed the result for the worse, for its player."""
        before, after = Outcome(self.before), Outcome(self.after)
        return after.value(self.player) < before.value(self.player)

    def __str__(self) -> str:
        before, after = (
            f"a win for {x}" if x else "a draw" for x in (self.before, self.after)
        )
        basis = "proved" if self.is_proved else "estimated"
        if not self.is_blunder:
            verb = "leaves" if self.after is self.player.opponent else "keeps"
            return f"{self.move} {verb} {after} ({basis})."
        return (
            f"{self.move} is a blunder: it turns {before} into {after}, "
            f"where {self.better} would not ({basis})."
        )


class _Verdict(NamedTuple):
    winner: Player | None
    move: str | None
    is_proved: bool


def review(record: Record[S], *, max_nodes: int = 500_000) -> tuple[Note, ...]:
    """Judge every move of a game, by the result of best play before and after it.

    The solver works back from the end of the game for as far as its budget allows.
    Earlier positions, such as the first two or three at Pigpen, get an estimate.

    Args:
        record: A game, finished or not.
        max_nodes: The solver's budget for each position.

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
        return _notes(record, max_nodes, time)


def _notes(record: Record[S], max_nodes: int, time: Budget) -> tuple[Note, ...]:
    game, states = record.game, record.history()
    verdicts = _proofs(game, states, max_nodes, time.with_nodes(0))
    players = [game.current_player(state) for state in states[:-1]]
    # A winning move from the book leaves a position that is known to be won as well.
    for at, move in enumerate(record.moves):
        if (known := verdicts[at]) and known.move == move and not verdicts[at + 1]:
            verdicts[at + 1] = _Verdict(known.winner, None, True)

    notes = []
    after = verdicts[-1] or _estimate(game, states[-1], time)
    for at in reversed(range(len(players))):
        player, move = players[at], record.moves[at]
        before = verdicts[at] or _estimate(game, states[at], time)
        was, now = (Outcome(each.winner).value(player) for each in (before, after))
        if not before.is_proved and (now >= was or before.move == move):
            # The move that was played is at least as good as the one that was guessed.
            is_forced = len(game.legal_moves(states[at])) == 1
            before = _Verdict(
                after.winner, move, after.is_proved and (now == 1 or is_forced)
            )
        elif not after.is_proved and now > was:
            after = after._replace(winner=before.winner)
        notes.append(
            Note(
                number=at + 1,
                player=player,
                move=move,
                before=before.winner,
                after=after.winner,
                better=before.move if before.winner != after.winner else None,
                is_proved=before.is_proved and after.is_proved,
            )
        )
        after = before
    return tuple(reversed(notes))


def _proofs(
    game: Game[S], states: tuple[S, ...], max_nodes: int, budget: Budget
) -> list[_Verdict | None]:
    search = new_search(game, budget)
    verdicts: list[_Verdict | None] = []
    has_given_up = False
    for state in reversed(states):
        verdict = None
        if outcome := game.outcome(state):
            verdict = _Verdict(outcome.winner, None, True)
        elif move := book_move(game, state):
            verdict = _Verdict(game.current_player(state), move, True)
        elif not has_given_up:
            budget.max_nodes = budget.spent + max_nodes
            try:
                verdict = _Verdict(*search.decide(state), True)
            except SearchLimitError:
                has_given_up = True  # An earlier position is nearly always harder.
        verdicts.append(verdict)
    return verdicts[::-1]


def _estimate(game: Game[S], state: S, time: Budget) -> _Verdict:
    """Guess with a fixed amount of work, so that a review is always the same."""
    knowledge, mover = knowledge_of(game), game.current_player(state)
    if knowledge.make_search:
        search = knowledge.make_search(time, None)
        guess = guess_to_depth(search, state, _GUESS_DEPTH)
        move, score = guess.line[0], guess.score
    else:
        found = MCTSBot(simulations=500).search(game, state, Random(0))
        if abs(found.score) < WIN and hasattr(game, "evaluate"):
            found = attrs.evolve(found, move=AlphaBetaBot()(game, state, Random(0)))
        move, score = found.move, found.score
    time.spend(0)  # The bots give a move even when their time has run out.
    winner = (
        None if abs(score) < _CLEAR_LEAD else mover if score > 0 else mover.opponent
    )
    return _Verdict(winner, move, False)


def without_hebe(note: Note) -> Note:
    """The note for people to read, which doesn't name HEBE as the better move."""
    return attrs.evolve(note, better="another word") if note.better == HEBE else note
