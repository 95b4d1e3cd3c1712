"""The planes of an observation, which the manual's page on Pigpen describes."""

import functools
from typing import Any

from pencilgames._core.protocol import X
from pencilgames._grids.tables import FULL, HAS_LINE, PlaneBuilder, bits_of
from pencilgames.pigpen._rules import State, board_and_route


def observe(state: State, builder: PlaneBuilder) -> Any:
    """Build the eleven planes of zeros and ones that describe a position.

    A training loop spends most of its time here. So this binds local names, and unpacks
    each mini-grid inline instead of calling `marks_in` and `claims`.
    """
    board, route = board_and_route(state)
    rows = builder.rows
    join = builder.join
    whole_rows = builder.whole_rows
    turn = state.turn
    first_line = state.first_line

    x_rows = []
    o_rows = []
    for grid in board:
        x = grid >> 9
        x_rows.append(rows[x])
        o_rows.append(rows[(grid & FULL) ^ x])
    retired, active = _retired_and_active(route)
    x_won = o_won = 0
    for index in retired:
        x = board[index] >> 9
        if HAS_LINE[x]:
            x_won |= 1 << index
        if HAS_LINE[(board[index] & FULL) ^ x]:
            o_won |= 1 << index

    mine, theirs = (x_rows, o_rows) if turn is X else (o_rows, x_rows)
    won, lost = (x_won, o_won) if turn is X else (o_won, x_won)
    zeros = whole_rows[0]
    ones = whole_rows[FULL]
    return join(
        (
            join(mine),
            join(theirs),
            whole_rows[won],
            whole_rows[lost],
            whole_rows[active],
            whole_rows[1 << route[0]] if route else zeros,
            ones if first_line is turn else zeros,
            ones if first_line and first_line is not turn else zeros,
            ones if state.passes else zeros,
            ones if state.passes > 1 else zeros,
            ones if turn is X else zeros,
        )
    )


@functools.cache
def _retired_and_active(route: tuple[int, ...]) -> tuple[list[int], int]:
    """Return the indices of the retired grids, and the bit set of the active ones."""
    retired = [index for index in range(9) if index not in route]
    return retired, bits_of(route)
