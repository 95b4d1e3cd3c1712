"""Reading and writing Pigpen moves and positions."""

import functools

from pencilgames._core.errors import IllegalMoveError, quote
from pencilgames._core.protocol import O, Player, X
from pencilgames._grids import notation
from pencilgames._grids.notation import field_error, read_choice
from pencilgames._grids.tables import FULL, HAS_LINE
from pencilgames.pigpen import _board
from pencilgames.pigpen._board import GRIDS, LETTERS, PASS, RETIRED, Board, Route

_FIELDS = ("grids", "turn", "start grid", "first line", "passes")


def read_move(move: object) -> str:
    """Return a move as the pass or an upper-case word, which is not looked up."""
    word = notation.move_text(move)
    if word == PASS:
        return word
    if not word.isalpha():
        message = f"{quote(move)} is not a move: give one word, or {PASS} to pass"
        raise IllegalMoveError(move, message, reason="unreadable")
    if stray := word.lstrip(LETTERS + LETTERS.lower()):
        message = f"{quote(word)} has {quote(stray[0])}, a letter outside A to I"
        raise IllegalMoveError(move, message, reason="bad-letter")
    if len(word) == 1:
        message = f"{quote(word)} is not a word: a word has two or more letters"
        raise IllegalMoveError(move, message, reason="not-a-word")
    return word


def read_typed_move(text: object) -> str:
    """Read a move as `read_move` does, but also take the word "pass" for the pass."""
    return PASS if notation.move_text(text) == "PASS" else read_move(text)


@functools.cache
def write_grid(grid: int) -> str:
    """Write a mini-grid as nine characters of `.XO`."""
    x, o = _board.marks_in(grid)
    return notation.grid_text(x, o)


def read_position(
    text: str, passing_is_free: bool
) -> tuple[Board, Route, Player, Player | None, int]:
    """Parse and check a position, and return a `State`'s fields except its rules."""
    grids, turn, start, first, count = notation.split_fields(text, _FIELDS)
    x, o = notation.read_grids("grids", grids, 9)
    board = tuple(_read_grid(number, x, o) for number in GRIDS)
    route = _read_route(start, board)
    mover = Player(read_choice("turn", turn, "XO"))
    first_line = _read_first_line(first, board)
    passes = int(read_choice("passes", count, "012"))
    _check_turns(x, o, route, mover, passes, passing_is_free)
    return board, route, mover, first_line, passes


def _read_grid(number: int, x: int, o: int) -> int:
    """Check and return one mini-grid, given X's and O's cells on the whole board."""
    first_bit = 9 * (number - 1)
    x_marks = (x >> first_bit) & FULL
    o_marks = (o >> first_bit) & FULL
    # This refuses lines that no game could have made.
    notation.find_winner(f"grids: grid {number}", x_marks, o_marks)
    return _board.mini_grid(x_marks, o_marks)


def _read_route(start: str, board: Board) -> Route:
    """Check the "start grid" field, and return the active grids in order from it."""
    active = [index for index, grid in enumerate(board) if grid not in RETIRED]
    if read_choice("start grid", start, "123456789-") == "-":
        if active:
            raise field_error("start grid", "'-' is for when every grid is retired")
        return ()
    start_index = int(start) - 1
    if start_index not in active:
        raise field_error("start grid", f"grid {start} is retired")
    first = active.index(start_index)
    return (*active[first:], *active[:first])


def _read_first_line(text: str, board: Board) -> Player | None:
    """Check the "first line" field against the board, and return its player, if any."""
    claims = zip(Player, _board.claims(board))
    owners = [player for player, won in claims if HAS_LINE[won]]
    if read_choice("first line", text, "XO-") == "-":
        if owners:
            raise field_error("first line", f"'-', but {owners[0]} has a line of grids")
        return None
    if text not in owners:
        raise field_error("first line", f"{text} has no line on the main grid")
    return Player(text)


def _check_turns(
    x: int, o: int, route: Route, turn: Player, passes: int, passing_is_free: bool
) -> None:
    """Check that turns of two or more letters, and passes, could give these marks."""
    for player, marks in ((X, x), (O, o)):
        if marks.bit_count() == 1:
            raise field_error("grids", f"{player} has one mark, but a word makes two")
    if o and not x and not passing_is_free:
        raise field_error("grids", "O has marks and X has none, but X moves first")
    if passes and not passing_is_free:
        raise field_error("passes", "must be 0 unless passing is free")
    if passes and not route:
        raise field_error("passes", "nobody can pass once every grid is retired")
    if not x | o:
        if route[0] != 0:
            raise field_error("start grid", "the first word starts in grid 1")
        if turn is not (O if passes == 1 else X):
            raise field_error("turn", "X moves first on an empty board")
