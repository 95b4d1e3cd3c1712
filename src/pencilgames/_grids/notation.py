"""The parts of move and position notation that the games share."""

import functools
from collections.abc import Callable, Sequence

from pencilgames._core.checks import check_choice, check_is_string
from pencilgames._core.errors import IllegalMoveError, NotationError, quote
from pencilgames._core.protocol import O, Player, X
from pencilgames._grids.tables import LINES, bits_of, holder, lines_held
from pencilgames._text.typed import unwrap_move, unwrap_position

MAX_POSITION_LENGTH = 1000


def fold_case(text: str) -> str:
    """Strip and upper-case text, without turning another script into ASCII."""
    text = text.strip()
    return text.upper() if text.isascii() else text


def move_text(move: object) -> str:
    """Return a move stripped and in upper case, or raise if it is not a string."""
    return fold_case(check_is_string(move))


def parse_with(read_move: Callable[[object], str], text: str) -> str:
    """Parse a typed or pasted move with a game's `read_move`, without playing it.

    There is no position for it to be illegal in, so any fault is a `NotationError`.
    """
    try:
        # Plain letters and digits have nothing round them to take off.
        if isinstance(text, str) and not (text.isalnum() and text.isascii()):
            return read_move(unwrap_move(text) or text)
        return read_move(text)
    except IllegalMoveError as error:
        raise NotationError(str(error)) from None


def field_error(field: str, message: str) -> NotationError:
    """Build the error for a fault in one field of a position's text."""
    return NotationError(f"{field}: {message}")


def split_fields(text: object, names: Sequence[str]) -> list[str]:
    """Split a position into one upper-case string for each named field."""
    if not isinstance(text, str):
        raise field_error("position", f"expected a string, not {quote(text)}")
    if len(text) > MAX_POSITION_LENGTH:
        raise field_error("position", f"longer than {MAX_POSITION_LENGTH} characters")
    fields = [fold_case(field) for field in unwrap_position(text).split()]
    if len(fields) != len(names):
        wanted = f"{len(names)} fields ({', '.join(names)})"
        raise field_error("position", f"expected {wanted}, found {len(fields)}")
    return fields


def read_choice(field: str, text: str, choices: str) -> str:
    """Read a field that is one of the characters in `choices`."""
    if len(text) != 1 or text not in choices:
        listed = ", ".join(choices)
        raise field_error(field, f"expected one of {listed}, not {quote(text)}")
    return text


def read_grids(field: str, text: str, count: int) -> tuple[int, int]:
    """Read grids joined by slashes as X's and O's bit sets."""
    grids = text.split("/")
    if len(grids) != count:
        raise field_error(field, f"expected {count} joined by '/', found {len(grids)}")
    for grid in grids:
        if len(grid) != 9 or grid.strip(".XO"):
            raise field_error(field, f"{quote(grid)} is not nine characters of .XO")
    cells = "".join(grids)
    return cells_with(X, cells), cells_with(O, cells)


def cells_with(mark: str, cells: str) -> int:
    """Return the bit set of the places where a text of `.XO` has this mark."""
    return bits_of(index for index, cell in enumerate(cells) if cell == mark)


@functools.cache
def grid_text(x: int, o: int) -> str:
    """Write X's and O's cells in one grid as nine characters."""
    return "".join(holder(x, o, cell) or "." for cell in range(9))


def find_winner(
    field: str, x: int, o: int, lines: Sequence[tuple[int, ...]] = LINES
) -> Player | None:
    """Return the player who has a line, if either has, given X's and O's bit sets.

    Play stops at the first line, so lines that no one move could make are an error.
    """
    x_lines = lines_held(x, lines)
    o_lines = lines_held(o, lines)
    if x_lines and o_lines:
        raise field_error(field, "X and O both have a line")
    held = x_lines or o_lines
    if not held:
        return None
    winner = X if x_lines else O
    cells_in_every_line = set(held[0]).intersection(*held)
    if not cells_in_every_line:
        raise field_error(field, f"{winner} has lines that no single move completes")
    return winner


def check_alternation(
    field: str, x: int, o: int, turn: str, winner: Player | None
) -> None:
    """Raise `NotationError` unless alternate turns could give these marks and turn.

    `x` and `o` are bit sets of marks. An error about the marks names `field`, and one
    about whose turn it is names the turn.
    """
    counts = f"X has {x.bit_count()} marks and O has {o.bit_count()}"
    lead = x.bit_count() - o.bit_count()
    if lead not in (0, 1):
        raise field_error(field, f"{counts}, which taking turns can't give")
    mover = O if lead else X
    if read_choice("turn", turn, "XO") != mover:
        raise field_error("turn", f"{counts}, so it is {mover}'s turn")
    if winner is mover:
        raise field_error(field, f"{mover.opponent} moved after {mover} had won")


def index_of(what: str, name: object, names: Sequence[str]) -> int:
    """Return a name's index in `names`, ignoring its letter case.

    An unknown name is an `ArgumentError`, whose message calls the argument `what`.
    """
    if isinstance(name, str):
        name = fold_case(name)
    check_choice(what, name, names)
    return names.index(name)
