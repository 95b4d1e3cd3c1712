"""What searching and learning programs ask of tic-tac-toe besides its rules."""

from pencilgames._base.grid import HAS_LINE, LINE_BITS, permute, plane
from pencilgames._base.protocol import X
from pencilgames.extras import Planes
from pencilgames.tictactoe._state import CELLS, State

_WON = 100.0
# Where each cell goes: four quarter turns, and the mirror image of each.
_SYMMETRIES = [
    [int(cell) for cell in destinations]
    for destinations in (
        *("012345678", "258147036", "876543210", "630741852"),
        *("210543876", "036147258", "678345012", "852741630"),
    )
]


def evaluate(state: State) -> float:
    if HAS_LINE[state._theirs]:
        return -_WON
    mine, theirs = (
        _open_lines(state._mine, state._theirs),
        _open_lines(state._theirs, state._mine),
    )
    if 2 in mine:
        return _WON / 2
    return float(sum(n * n for n in mine) - sum(n * n for n in theirs))


def _open_lines(marks: int, blockers: int) -> list[int]:
    """How many marks lie in each line that is not blocked."""
    return [(marks & line).bit_count() for line in LINE_BITS if not blockers & line]


def observe(state: State) -> Planes:
    x_to_move = -1 if state.turn is X else 0
    return tuple(plane(bits, 3, 3) for bits in (state._mine, state._theirs, x_to_move))


def symmetries(state: State) -> tuple[tuple[State, dict[str, str]], ...]:
    return tuple(
        (
            State(permute(state._mine, to), permute(state._theirs, to)),
            {cell: CELLS[index] for cell, index in zip(CELLS, to, strict=True)},
        )
        for to in _SYMMETRIES
    )
