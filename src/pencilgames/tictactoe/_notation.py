"""Reading and writing tic-tac-toe moves and positions."""

from pencilgames._base import notation
from pencilgames._base.errors import IllegalMoveError, quote
from pencilgames._base.protocol import X
from pencilgames.tictactoe._state import CELLS, State


def read_move(move: object) -> str:
    cell = notation.move_text(move)
    if cell not in CELLS:
        message = f"{quote(move)} is not a cell: give a number from 1 to 9"
        raise IllegalMoveError(move, message, reason="unreadable")
    return cell


def format_state(state: State) -> str:
    return f"{notation.write_grids(*state._x_and_o(), 1)} {state.turn}"


def parse_state(text: str) -> State:
    grid, turn = notation.split_fields(text, ("grid", "turn"))
    x, o = notation.read_grids("grid", grid, 1)
    notation.check_alternation("grid", x, o, turn, notation.find_winner("grid", x, o))
    return State(x, o) if turn == X else State(o, x)
