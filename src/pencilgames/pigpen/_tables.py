"""The board's geometry.

A mini-grid is one integer: nine bits for its occupied cells, then nine for those that
X holds. A board is nine mini-grids, indexed from 0.
"""

from collections.abc import Sequence

from pencilgames._base.grid import FULL, HAS_LINE, LINE_BITS, subsets
from pencilgames._base.protocol import O, X

PASS = "--"
"""The move that passes the turn."""

LETTERS = "ABCDEFGHI"
GRIDS = tuple(range(1, 10))
EMPTY_BOARD = (0,) * 9
# A longer word would need more cells than the board has.
MAX_WORD_LENGTH = 81


def mini_grid(x: int, o: int) -> int:
    return x | o | x << 9


def marks_in(grid: int) -> tuple[int, int]:
    """X's cells and O's."""
    return grid >> 9, grid & FULL ^ grid >> 9


# What each letter adds to a mini-grid, for each player.
MARKS = {
    X: {letter: mini_grid(1 << cell, 0) for cell, letter in enumerate(LETTERS)},
    O: {letter: mini_grid(0, 1 << cell) for cell, letter in enumerate(LETTERS)},
}


def _retired_grids() -> frozenset[int]:
    cells_in = subsets(range(9))
    retired = [mini_grid(x, FULL - x) for x in range(512)]
    for line_and_more in filter(HAS_LINE.__getitem__, range(512)):
        won_by_x, won_by_o = mini_grid(line_and_more, 0), mini_grid(0, line_and_more)
        losers_marks = [0]
        for cell in cells_in[FULL - line_and_more]:
            losers_marks += [marks | 1 << cell for marks in losers_marks]
        retired += [won_by_x | marks for marks in losers_marks]
        retired += [won_by_o | marks | marks << 9 for marks in losers_marks]
    return frozenset(retired)


RETIRED = _retired_grids()


def claims(board: Sequence[int]) -> tuple[int, int]:
    """The sets of grids that X and O have won."""
    x = o = 0
    for index, grid in enumerate(board):
        if grid in RETIRED:
            x_marks, o_marks = marks_in(grid)
            x |= HAS_LINE[x_marks] << index
            o |= HAS_LINE[o_marks] << index
    return x, o


def count_lines(spaces: int) -> int:
    """How many main-grid lines these spaces make."""
    return sum(spaces & line == line for line in LINE_BITS) if HAS_LINE[spaces] else 0
