"""A Pigpen position, and the rules as pure functions. Start with `apply_move`.

A move is a word. Each letter, from A to I, marks that cell of a mini-grid, and the next
letter goes to the next grid that is still active. A won or full grid retires. `_board`
says how a board is held, and what a route and a lap are.
"""

from collections.abc import Sequence
from typing import Any, ClassVar, Literal, TypeAlias

import attrs

from pencilgames._core.checks import check_choice
from pencilgames._core.errors import (
    ArgumentError,
    IllegalMoveError,
    foreign_state,
    game_over,
    quote,
)
from pencilgames._core.protocol import O, Outcome, Player, X
from pencilgames._core.word_customs import WordCustoms
from pencilgames._grids.notation import index_of
from pencilgames._grids.states import Drawable, draft_of
from pencilgames._grids.tables import FULL, HAS_LINE, holder, lines_held
from pencilgames.drawing import Diagram
from pencilgames.pigpen import _board
from pencilgames.pigpen._board import (
    EMPTY_BOARD,
    GRIDS,
    LETTERS,
    MARKS,
    PASS,
    RETIRED,
    Board,
    Route,
    Scoring,
    claims,
)
from pencilgames.pigpen._customs import CUSTOMS
from pencilgames.pigpen._diagram import cell_name, diagram
from pencilgames.pigpen._lexicon import Lexicon, word_index
from pencilgames.pigpen._notation import read_move, write_grid
from pencilgames.pigpen._word_sets import Moves, WordIndex

Passing: TypeAlias = Literal["forced", "free"]
TITLE = "Pigpen"
_ENDINGS = {
    "all-retired": "every grid is retired",
    "no-words": "no word fits",
    "two-passes": "both players passed",
}


@attrs.frozen
class Rules:
    """A game's options, which each of its states carries."""

    lexicon: Lexicon
    scoring: Scoring
    lapping: bool
    passing: Passing
    index: WordIndex = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "index", word_index(self.lexicon))

    def __reduce__(self) -> tuple[Any, ...]:
        # The index is large, and the lexicon is enough to build it again.
        return Rules, (self.lexicon, self.scoring, self.lapping, self.passing)


@attrs.frozen(repr=False, weakref_slot=False, match_args=False)
class State(Drawable):
    """A position. Get one from a game or `apply_move`; the constructor is private.

    Attributes:
        turn: Whose turn it is.
        first_line: Who made the game's first line on the main grid, if anyone has.
        passes: How many passes in a row were just played. It is always 0 unless
            passing is free.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import apply_move
        >>> state = apply_move(Pigpen().initial_state(), "BEIGE")
        >>> print(state.turn, state.next_grid, state.mark_at(1, "B"))
        O 5 X
    """

    # The nine mini-grids, each as one integer. See `_board.mini_grid`.
    _board: Board
    # The indices of the active grids, in the order that the next word visits them.
    _route: Route
    turn: Player
    first_line: Player | None
    passes: int
    _rules: Rules = attrs.field(hash=False)
    # A state has the game's customs too, so that no wrapper hides them from the tools.
    _word_customs: ClassVar[WordCustoms] = CUSTOMS

    @property
    def next_grid(self) -> int | None:
        """The grid, 1 to 9, where the next word starts; `None` if all are retired."""
        return GRIDS[self._route[0]] if self._route else None

    @property
    def active_grids(self) -> tuple[int, ...]:
        """The grids that are not retired, in rising order."""
        return tuple(GRIDS[index] for index in sorted(self._route))

    @property
    def grids(self) -> tuple[str, ...]:
        """The mini-grids 1 to 9, each as nine of `.XO` for the cells A to I."""
        return tuple(map(write_grid, self._board))

    @property
    def winning_lines(self) -> tuple[tuple[int, ...], ...]:
        """The three grids of each line on the main grid, whoever holds it."""
        x, o = claims(self._board)
        lines = sorted(lines_held(x) + lines_held(o))
        return tuple(tuple(GRIDS[index] for index in line) for line in lines)

    def lines_in(self, grid: int) -> tuple[tuple[str, ...], ...]:
        """Find the lines that won a mini-grid.

        Args:
            grid: 1 to 9.

        Returns:
            The three letters of each completed line.

        Raises:
            ArgumentError: There is no such grid.
        """
        x, o = _board.marks_in(self._mini_grid(grid))
        lines = lines_held(x) + lines_held(o)
        return tuple(tuple(LETTERS[cell] for cell in line) for line in lines)

    def owner(self, grid: int) -> Player | None:
        """Find out who won a mini-grid.

        Args:
            grid: 1 to 9.

        Returns:
            The winner, or `None` if the grid is active, or is full with no line.

        Raises:
            ArgumentError: There is no such grid.
        """
        return _board.owner_of(self._mini_grid(grid))

    def mark_at(self, grid: int, letter: str) -> Player | None:
        """Look at one cell.

        Args:
            grid: 1 to 9.
            letter: `"A"` to `"I"`.

        Returns:
            Who holds the cell, or `None` if it is free.

        Raises:
            ArgumentError: There is no such cell.
        """
        x, o = _board.marks_in(self._mini_grid(grid))
        return holder(x, o, index_of("letter", letter, tuple(LETTERS)))

    def _mini_grid(self, grid: int) -> int:
        check_choice("grid", grid, GRIDS)
        return self._board[grid - 1]

    def _status(self) -> Outcome | Player:
        return outcome(self) or self.turn

    def _cells_in_order(self, move: str) -> Sequence[str]:
        # Under house rules, a move need not be one that `placements` would take.
        if not move or move.strip(LETTERS):
            return ()
        _, _, queue = spell(self._board, self._route, self.turn, move)
        return list(map(cell_name, queue, move))

    def _diagram(self) -> Diagram:
        return diagram_of(self)

    def __repr__(self) -> str:
        return f"<pigpen.State {write_position(self)!r}>"


_Draft = draft_of(State)


def legal_moves(state: State) -> Sequence[str]:
    """List the moves that can be played.

    Args:
        state: The position.

    Returns:
        The words that fit, in alphabetical order, and then the pass if it is legal.
            The sequence behaves as a tuple does, but looks each word up only when it
            is asked for.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import legal_moves
        >>> moves = legal_moves(Pigpen().initial_state())
        >>> len(moves), moves[:2], "BEIGE" in moves
        (402, ('AAH', 'AAHED'), True)
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    if state.passes == 2:
        return ()
    rules, board, route = state._rules, state._board, state._route
    index = rules.index
    words = fitting_words(board, route, state.turn, index, rules.lapping)
    if not words:
        theirs = fitting_words(board, route, state.turn.opponent, index, rules.lapping)
        return (PASS,) if theirs else ()
    if rules.passing == "free":
        words |= index.pass_bit
    return Moves(index.moves, words)


def apply_move(state: State, move: str) -> State:
    """Play a word, or pass.

    Args:
        state: The position, which is left as it is.
        move: A word in any letter case, or `PASS`, which is `"--"`.

    Returns:
        The position after the move.

    Raises:
        IllegalMoveError: The move can't be played.
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import apply_move
        >>> state = apply_move(Pigpen().initial_state(), "BEIGE")
        >>> apply_move(state, "EDGE")
        Traceback (most recent call last):
        pencilgames.IllegalMoveError: EDGE needs E in grid 5, which X holds
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    rules, word = state._rules, move
    # Only a pass, an unknown or loosely typed word, or a game that two passes have
    # ended needs the slower reading.
    if type(move) is not str or move not in rules.index.words or state.passes == 2:
        word = _read_word_or_pass(state, move)
        if word == PASS:
            passes = state.passes + 1 if rules.passing == "free" else 0
            return attrs.evolve(state, turn=state.turn.opponent, passes=passes)

    placed, board, queue = spell(state._board, state._route, state.turn, word)
    lap_length = len(state._route)  # A lap is one letter in each active grid.
    if placed < len(word) or (placed > lap_length and not rules.lapping):
        raise _why_word_does_not_fit(state, move, word)

    # The next word starts in the grid where this one ended, unless that has retired.
    # What is left of the queue holds each active grid once. `spell` has put the last
    # grid at the back of it, so that one moves to the front.
    last = queue[placed - 1]
    route = queue[placed:] if board[last] in RETIRED else [last, *queue[placed:-1]]
    first_line = state.first_line
    # A line on the main grid can only appear when a grid retires.
    if len(route) < lap_length and not first_line:
        x, o = claims(board)
        first_line = X if HAS_LINE[x] else O if HAS_LINE[o] else None

    # This is State(board, route, ...), built in less time. See `draft_of`.
    after = _Draft()
    after._board, after._route = tuple(board), tuple(route)
    after.turn = O if state.turn is X else X
    after.first_line, after.passes, after._rules = first_line, 0, rules
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def spell(
    before: Board, route: Route, player: Player, word: str
) -> tuple[int, list[int], list[int]]:
    """Mark a word's letters until one finds its cell taken or no grid left.

    Returns how many letters were placed, the new board, and a queue of grids. Letter
    `n` goes to `queue[n]`. A grid that is still active after its letter joins the back
    of the queue again, so that a long word can come round to it.
    """
    board, queue, marks = list(before), list(route), MARKS[player]
    placed = 0
    for grid_index in queue:  # The queue grows as we go.
        grid, mark = board[grid_index], marks[word[placed]]
        if grid & mark:  # Either player's mark includes the cell's "occupied" bit.
            break
        board[grid_index] = grid = grid | mark
        if grid not in RETIRED:
            queue.append(grid_index)
        placed += 1
        if placed == len(word):
            break
    return placed, board, queue


def outcome(state: State) -> Outcome | None:
    """Find out whether the game is over.

    Args:
        state: The position.

    Returns:
        How the game ended, with both scores, or `None` while it goes on.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import PASS, apply_move, outcome
        >>> state = Pigpen(passing="free").initial_state()
        >>> print(outcome(apply_move(apply_move(state, PASS), PASS)))
        Draw 0-0
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    route = state._route
    # In most positions a short word fits, which three look-ups can show.
    if len(route) >= 3 and state.passes != 2:
        index, board = state._rules.index, state._board
        fitting = index.fitting
        if (
            index.short_words
            & fitting[0][board[route[0]] & FULL]
            & fitting[1][board[route[1]] & FULL]
            & fitting[2][board[route[2]] & FULL]
        ):
            return None
    if legal_moves(state):
        return None
    reason = "two-passes" if state.passes == 2 else "no-words"
    return _board.outcome_by_points(*scores(state), reason if route else "all-retired")


def scores(state: State, scoring: Scoring | None = None) -> tuple[int, int]:
    """Count the points so far.

    Args:
        state: The position, finished or not.
        scoring: How to count. The default is the variant that the state is played in.

    Returns:
        X's points, then O's.

    Raises:
        ArgumentError: The scoring is unknown, or the state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import scores
        >>> from pencilgames.records import Record
        >>> words = "BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID HE"
        >>> state = Record(Pigpen(), words.split()).state
        >>> scores(state), scores(state, "advanced")
        ((5, 4), (8, 9))
    """
    own = rules_of(state).scoring
    if scoring is not None:
        check_choice("scoring", scoring, _board.SCORINGS)
    points = _board.points_table(scoring or own)
    bonus = _board.FIRST_LINE_BONUS if (scoring or own) == "advanced" else 0
    (x, o), first = claims(state._board), state.first_line
    return points[x] + bonus * (first is X), points[o] + bonus * (first is O)


def placements(state: State, move: str) -> tuple[tuple[int, str], ...]:
    """Find the cells that a move would mark.

    Args:
        state: The position.
        move: A legal move.

    Returns:
        The grid and the letter of each cell, in the word's order. A pass has none.

    Raises:
        IllegalMoveError: The move can't be played.
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.pigpen import placements
        >>> placements(Pigpen().initial_state(), "CAB")
        ((1, 'C'), (2, 'A'), (3, 'B'))
    """
    apply_move(state, move)
    word = read_move(move)
    return () if word == PASS else follow(state, word)[0]


def follow(state: State, letters: str) -> tuple[tuple[tuple[int, str], ...], int]:
    """Return the cells that some letters need, and how many of them can be marked.

    Each cell is a grid and a letter. The cells stop early if no grid is left.
    """
    placed, _, queue = spell(state._board, state._route, state.turn, letters)
    route = queue if state._rules.lapping else state._route
    return tuple((GRIDS[at], letter) for at, letter in zip(route, letters)), placed


def diagram_of(state: State, *, with_score: bool = True) -> Diagram:
    """Build a position's diagram, with captions for the turn, lines and score."""
    result, turn, first_line = outcome(state), state.turn, state.first_line
    if result:
        captions = [f"{Outcome(result.winner)}: {_ENDINGS[result.reason]}."]
    elif legal_moves(state) == (PASS,):
        captions = [f"{turn} has no word and must pass ({PASS})."]
    else:
        numbers = " ".join(str(GRIDS[index]) for index in state._route)
        captions = [f"{turn} to move, through grids {numbers}."]
    if state.passes == 1 and not result:
        captions.append(f"{turn.opponent} passed; another pass ends the game.")
    for a, b, c in state.winning_lines:
        captions.append(f"{state.owner(a)} has the line {a}-{b}-{c}.")
    if with_score:
        x, o = scores(state)
        first = f" {first_line} made the first line." if first_line else ""
        captions.append(f"Score ({state._rules.scoring}): X {x}, O {o}.{first}")
    return diagram(state._board, None if result else state._route[0], captions)


def write_position(state: State) -> str:
    start, first_line = state.next_grid or "-", state.first_line or "-"
    return f"{'/'.join(state.grids)} {state.turn} {start} {first_line} {state.passes}"


def board_and_route(state: State) -> tuple[Board, Route]:
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    return state._board, state._route


def rules_of(state: State) -> Rules:
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    return state._rules


def require_same_rules(state: State, rules: Rules, game: object) -> State:
    """Return a state unchanged, or raise if it is of another game or other options."""
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    if state._rules is not rules and state._rules != rules:
        raise ArgumentError(f"this state is played under other rules than {game!r}")
    return state


def _read_word_or_pass(state: State, move: str) -> str:
    """Return the word or pass that a loosely typed move means, or raise an error."""
    moves = legal_moves(state)
    if not moves:
        raise game_over(move)
    word = read_move(move)
    if word == PASS:
        if PASS not in moves:
            word_that_fits = CUSTOMS.offered(moves)[0]
            message = (
                f"{state.turn} may not pass while a word fits, such as "
                f'{word_that_fits}: only passing="free" (--passing free) allows it'
            )
            raise IllegalMoveError(move, message, reason="pass-not-allowed")
    elif word not in state._rules.lexicon:
        message = f"{quote(word)} is not a word in this game's lexicon"
        raise IllegalMoveError(move, message, reason="not-a-word")
    return word


def _why_word_does_not_fit(state: State, move: str, word: str) -> IllegalMoveError:
    """Build the error that says why a word of the lexicon can't be played here."""
    if outcome(state):
        return game_over(move)
    cells, placed = follow(state, word)
    if placed < len(cells):
        grid, letter = cells[placed]
        owner = state.mark_at(grid, letter)
        whose = f"{owner} holds" if owner else "the word itself has just marked"
        message = f"{word} needs {letter} in grid {grid}, which {whose}"
        return IllegalMoveError(move, message, reason="cell-taken")
    if state._rules.lapping:
        cause = "as every grid is retired by then"
    else:
        cause = "and a word may not mark a grid twice"
    message = f"{word} has no grid left for its last {word[len(cells) :]}, {cause}"
    return IllegalMoveError(move, message, reason="no-grid-left")


def fitting_words(
    board: Board, route: Route, player: Player, index: WordIndex, may_lap: bool
) -> int:
    """Return the bit set of the words that a player could play on a board."""
    is_opening = board == EMPTY_BOARD
    if is_opening and may_lap in index.openings:
        return index.openings[may_lap]
    words = -1 if route else 0
    for fitting, grid in zip(index.fitting, route):
        words &= fitting[board[grid] & FULL]
    if lapping := words & index.longer_than[len(route)]:
        words ^= lapping
        if may_lap:
            words |= _fitting_after_first_lap(board, route, player, index, lapping)
    if is_opening:
        index.openings[may_lap] = words
    return words


def _fitting_after_first_lap(
    board: Board, route: Route, player: Player, index: WordIndex, words: int
) -> int:
    """Of the words whose first lap fits, return those that fit to their last letter."""
    if len(route) < 5:
        # Most words lap when so few grids are left. Dropping those that need a letter
        # which is taken in every grid leaves far fewer to spell out below.
        taken_everywhere = FULL
        for grid in route:
            taken_everywhere &= board[grid]
        for fitting in index.fitting[len(route) :]:
            words &= fitting[taken_everywhere]
    # The second lap skips the grids that the first retires, so no table can answer.
    digits = bytearray(f"{words:b}", "ascii")
    at = digits.find(b"1")
    while at >= 0:
        word = index.moves[len(digits) - 1 - at]
        if spell(board, route, player, word)[0] < len(word):
            digits[at] = ord("0")
        at = digits.find(b"1", at + 1)
    return int(digits, 2)
