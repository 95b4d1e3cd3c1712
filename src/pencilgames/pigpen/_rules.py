"""The rules of Pigpen, as pure functions."""

from collections.abc import Sequence

import attrs

from pencilgames._base.drafts import draft_of
from pencilgames._base.errors import (
    IllegalMoveError,
    check_choice,
    foreign_state,
    game_over,
    quote,
)
from pencilgames._base.grid import HAS_LINE
from pencilgames._base.protocol import O, Outcome, X
from pencilgames.pigpen._moves import Moves
from pencilgames.pigpen._notation import read_move
from pencilgames.pigpen._spelling import fitting_words, spell
from pencilgames.pigpen._state import Scoring, State
from pencilgames.pigpen._tables import GRIDS, PASS, RETIRED, claims, count_lines

SCORINGS: tuple[Scoring, ...] = ("basic", "advanced")
LINE_POINTS = 3
FIRST_LINE_BONUS = 2
_Draft = draft_of(State)


def legal_moves(state: State) -> Sequence[str]:
    """Return the words that fit in alphabetical order, then the pass if it is legal."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    if state.passes == 2:
        return ()
    lookup = state._rules.lexicon._index
    words = fitting_words(state, lookup, state.turn)
    if not words:
        return (PASS,) if fitting_words(state, lookup, state.turn.opponent) else ()
    if state._rules.passing == "free":
        words |= lookup.pass_bit
    return Moves(lookup.moves, words)


def apply_move(state: State, move: str) -> State:
    """Return the state after a word or a pass, or raise `IllegalMoveError`."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    rules, word = state._rules, move
    if type(move) is not str or move not in rules.lexicon._members or state.passes == 2:
        word = _check_slowly(state, move)
        if word == PASS:
            passes = state.passes + 1 if rules.passing == "free" else 0
            return attrs.evolve(state, turn=state.turn.opponent, passes=passes)

    placed, board, queue = spell(state, state.turn, word)
    lap = len(state._route)
    if placed < len(word) or (placed > lap and not rules.lapping):
        raise _misfit(state, move, word)

    # The next word starts where this one ended, if that grid rejoined the queue.
    last = queue[placed - 1]
    route = queue[placed:] if board[last] in RETIRED else [last, *queue[placed:-1]]
    first_line = state.first_line
    if len(route) < lap and not first_line:
        x, o = claims(board)
        first_line = X if HAS_LINE[x] else O if HAS_LINE[o] else None

    after = _Draft()
    after._board, after._route = tuple(board), tuple(route)
    after.turn = O if state.turn is X else X
    after.first_line, after.passes, after._rules = first_line, 0, rules
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def outcome(state: State) -> Outcome | None:
    """Return how the game ended, or `None` while it goes on."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    if state.passes == 2:
        reason = "two-passes"
    elif legal_moves(state):
        return None
    else:
        reason = "no-words" if state._route else "all-retired"
    return by_points(*scores(state), reason)


def by_points(x: int, o: int, reason: str = "") -> Outcome:
    """The outcome of a game that ends with these scores."""
    return Outcome(X if x > o else O if o > x else None, reason=reason, scores=(x, o))


def scores(state: State, scoring: Scoring | None = None) -> tuple[int, int]:
    """Return X's and O's points so far.

    Args:
        state: Any Pigpen state, finished or not.
        scoring: `"basic"` or `"advanced"`. The default is the state's own variant.
    """
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    if scoring is None:
        scoring = state._rules.scoring
    else:
        check_choice("scoring", scoring, SCORINGS)
    x_spaces, o_spaces = claims(state._board)
    x, o = x_spaces.bit_count(), o_spaces.bit_count()
    if scoring == "advanced":
        x += LINE_POINTS * count_lines(x_spaces)
        o += LINE_POINTS * count_lines(o_spaces)
        x += FIRST_LINE_BONUS if state.first_line is X else 0
        o += FIRST_LINE_BONUS if state.first_line is O else 0
    return x, o


def placements(state: State, move: str) -> tuple[tuple[int, str], ...]:
    """Return the grid and letter of each cell that a move would mark, in order.

    Raises:
        IllegalMoveError: The move can't be played.
    """
    apply_move(state, move)
    word = read_move(move)
    if word == PASS:
        return ()
    _, _, queue = spell(state, state.turn, word)
    return tuple((GRIDS[index], letter) for index, letter in zip(queue, word))


def _check_slowly(state: State, move: str) -> str:
    """Return the word or pass that a loosely typed move means, or say what is wrong."""
    moves = legal_moves(state)
    if not moves:
        raise game_over(move)
    word = read_move(move)
    if word == PASS:
        if PASS not in moves:
            message = f"{state.turn} may not pass while a word fits, such as {moves[0]}"
            raise IllegalMoveError(move, message, reason="pass-not-allowed")
    elif word not in state._rules.lexicon:
        message = f"{quote(word)} is not a word in this game's lexicon"
        raise IllegalMoveError(move, message, reason="not-a-word")
    return word


def _misfit(state: State, move: str, word: str) -> IllegalMoveError:
    """Say why a word of the lexicon doesn't fit."""
    if outcome(state):
        return game_over(move)
    placed, _, queue = spell(state, state.turn, word)
    lap = len(state._route)
    if placed >= lap and not state._rules.lapping:
        placed, cause = lap, "and a word may not mark a grid twice"
    elif placed < len(queue):
        grid, letter = GRIDS[queue[placed]], word[placed]
        owner = state.mark_at(grid, letter)
        whose = f"{owner} holds" if owner else "the word itself has just marked"
        message = f"{word} needs {letter} in grid {grid}, which {whose}"
        return IllegalMoveError(move, message, reason="cell-taken")
    else:
        cause = "as every grid is retired by then"
    message = f"{word} has no grid left for its last {word[placed:]}, {cause}"
    return IllegalMoveError(move, message, reason="no-grid-left")
