"""The rules of Pigpen, as pure functions."""

from pencilgames._base.errors import (
    IllegalMoveError,
    check_choice,
    foreign_state,
    game_over,
    quote,
)
from pencilgames._base.grid import HAS_LINE
from pencilgames._base.protocol import O, Outcome, X
from pencilgames.pigpen._notation import read_move
from pencilgames.pigpen._spelling import anyone_has_a_word, fitting_words, spell
from pencilgames.pigpen._state import Scoring, State
from pencilgames.pigpen._tables import PASS, claims, count_lines, grid_number

SCORINGS = ("basic", "advanced")
LINE_POINTS = 3
FIRST_LINE_BONUS = 2


def legal_moves(state: State) -> tuple[str, ...]:
    """Return the words that fit in alphabetical order, then the pass if it is legal."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    if state.passes == 2:
        return ()
    rules, route, taken = state._rules, state._route, state._mine | state._theirs
    words = fitting_words(rules, route, state._mine, taken)
    if words:
        return (*words, PASS) if rules.passing == "free" else words
    return (PASS,) if fitting_words(rules, route, state._theirs, taken) else ()


def apply_move(state: State, move: str) -> State:
    """Return the state after a word or a pass, or raise `IllegalMoveError`."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    rules, route = state._rules, state._route
    word = move
    if type(move) is not str or move not in rules.lexicon._members or state.passes == 2:
        word = _check_slowly(state, move)
        if word == PASS:
            return _after_pass(state)

    placed, marks, queue = spell(word, route, state._mine, state._mine | state._theirs)
    if placed < len(word) or (placed > len(route) and not rules.lapping):
        raise _misfit(state, move, word)

    # The next word starts where this one ended, if that grid rejoined the queue.
    active = queue[placed:]
    if active and active[-1] == queue[placed - 1]:
        active.insert(0, active.pop())
    first_line = state.first_line
    if len(active) < len(route) and first_line is None and HAS_LINE[claims(marks)]:
        first_line = state.turn
    turn = O if state.turn is X else X
    return State(state._theirs, marks, tuple(active), turn, first_line, 0, rules)


def outcome(state: State) -> Outcome | None:
    """Return how the game ended, or `None` while it goes on."""
    if not isinstance(state, State):
        raise foreign_state(state, "Pigpen")
    if state.passes == 2:
        reason = "two-passes"
    elif anyone_has_a_word(state._rules, state._route, state._mine, state._theirs):
        return None
    else:
        reason = "no-words" if state._route else "all-retired"
    x, o = scores(state)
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
    x_spaces, o_spaces = map(claims, state._x_and_o())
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
    _, _, queue = spell(word, state._route, state._mine, state._mine | state._theirs)
    return tuple(zip(map(grid_number, queue), word, strict=False))


def _after_pass(state: State) -> State:
    passes = state.passes + 1 if state._rules.passing == "free" else 0
    return State(
        state._theirs,
        state._mine,
        state._route,
        state.turn.opponent,
        state.first_line,
        passes,
        state._rules,
    )


def _check_slowly(state: State, move: str) -> str:
    """Return the word or pass that a loosely typed move means, or say what is wrong."""
    if outcome(state):
        raise game_over(move)
    word = read_move(move)
    if word == PASS:
        if PASS not in (moves := legal_moves(state)):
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
    route = state._route
    placed, _, queue = spell(word, route, state._mine, state._mine | state._theirs)
    if placed >= len(route) and not state._rules.lapping:
        cause = "and a word may not mark a grid twice"
        placed = len(route)
    elif placed == len(queue):
        cause = "as every grid is retired by then"
    else:
        grid, letter = grid_number(queue[placed]), word[placed]
        owner = state.mark_at(grid, letter)
        whose = f"{owner} holds" if owner else f"{state.turn} marks earlier in the word"
        message = f"{word} needs {letter} in grid {grid}, which {whose}"
        return IllegalMoveError(move, message, reason="cell-taken")
    message = f"{word} has no grid left for its last {word[placed:]}, {cause}"
    return IllegalMoveError(move, message, reason="no-grid-left")
