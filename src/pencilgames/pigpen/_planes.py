"""The planes of an observation, which the manual's page on Pigpen describes."""

import functools
from typing import Any

from pencilgames._core.protocol import X
from pencilgames._grids.tables import FULL, HAS_LINE, PlaneBuilder, bits_of
from pencilgames.pigpen._rules import State, board_and_route


def observe(state: State, builder: PlaneBuilder) -> Any:
    """A training loop asks for little else, so this makes one pass over the board."""
    board, route = board_and_route(state)
    rows, join, whole_rows = builder.rows, builder.join, builder.whole_rows
    turn, first_line = state.turn, state.first_line
    xs, os = [], []
    for grid in board:
        xs.append(rows[x := grid >> 9])
        os.append(rows[grid & FULL ^ x])
    retired, active = _retired_and_active(route)
    x_won = o_won = 0
    for at in retired:
        x_won |= HAS_LINE[x := board[at] >> 9] << at
        o_won |= HAS_LINE[board[at] & FULL ^ x] << at
    mine, theirs = (xs, os) if turn is X else (os, xs)
    won, lost = (x_won, o_won) if turn is X else (o_won, x_won)
    no, yes = whole_rows[0], whole_rows[FULL]
    return join(
        (
            join(mine),
            join(theirs),
            whole_rows[won],
            whole_rows[lost],
            whole_rows[active],
            whole_rows[1 << route[0]] if route else no,
            yes if first_line is turn else no,
            yes if first_line and first_line is not turn else no,
            yes if state.passes else no,
            yes if state.passes > 1 else no,
            yes if turn is X else no,
        )
    )


@functools.cache
def _retired_and_active(route: tuple[int, ...]) -> tuple[list[int], int]:
    """The grids that are not on a route, and the set of those that are."""
    return [at for at in range(9) if at not in route], bits_of(route)
