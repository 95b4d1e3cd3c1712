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
    """A move as typed, stripped and in upper case."""
    return fold_case(check_is_string(move))


def parse_with(read_move: Callable[[object], str], text: str) -> str:
    """Read a typed or pasted move outside any position, so a fault is of notation."""
    try:
        if isinstance(text, str) and not (text.isalnum() and text.isascii()):
            return read_move(unwrap_move(text) or text)
        return read_move(text)
    except IllegalMoveError as error:
        raise NotationError(str(error)) from None


def field_error(field: str, message: str) -> NotationError:
    """The error for one field of a position."""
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
    return bits_of(at for at, each in enumerate(cells) if each == mark)


@functools.cache
def grid_text(x: int, o: int) -> str:
    """Write X's and O's cells in one grid as nine characters."""
    return "".join(holder(x, o, cell) or "." for cell in range(9))


def find_winner(
    field: str, x: int, o: int, lines: Sequence[tuple[int, ...]] = LINES
) -> Player | None:
    """Who has a line on a board where play stops at the first one."""
    x_lines, o_lines = lines_held(x, lines), lines_held(o, lines)
    if x_lines and o_lines:
        raise field_error(field, "X and O both have a line")
    held = x_lines or o_lines
    if not held:
        return None
    winner = X if x_lines else O
    if not set(held[0]).intersection(*held):
        raise field_error(field, f"{winner} has lines that no single move completes")
    return winner


def check_alternation(
    field: str, x: int, o: int, turn: str, winner: Player | None
) -> None:
    """Check the marks of a game in which X and O take turns to place one."""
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
    """Find the cell that an accessor was asked about, in any letter case."""
    name = fold_case(name) if isinstance(name, str) else name
    check_choice(what, name, names)
    return names.index(name)
