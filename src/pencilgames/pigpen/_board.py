"""A Pigpen board as plain values, and its points.

A mini-grid is one integer. Its low nine bits are its occupied cells, and its high nine
are those that X holds. A board is nine mini-grids, indexed from 0.
"""

import functools
from collections.abc import Sequence
from typing import Literal, TypeAlias

from pencilgames._core.protocol import O, Outcome, Player, X
from pencilgames._grids.tables import FULL, HAS_LINE, LINE_BITS, subsets

PASS = "--"
"""The move that passes the turn."""

LETTERS = "ABCDEFGHI"
GRIDS = tuple(range(1, 10))
EMPTY_BOARD = (0,) * 9
# A longer word would need more cells than the board has.
MAX_WORD_LENGTH = 81

Scoring: TypeAlias = Literal["basic", "advanced"]
SCORINGS: tuple[Scoring, ...] = ("basic", "advanced")
LINE_POINTS = 3
FIRST_LINE_BONUS = 2

Board: TypeAlias = tuple[int, ...]
# The indices of the active grids, in the order that the next word visits them.
Route: TypeAlias = tuple[int, ...]


def mini_grid(x: int, o: int) -> int:
    return (x << 9) | x | o


def marks_in(grid: int) -> tuple[int, int]:
    """X's cells and O's."""
    return grid >> 9, (grid & FULL) ^ (grid >> 9)


def owner_of(grid: int) -> Player | None:
    x, o = marks_in(grid)
    return X if HAS_LINE[x] else O if HAS_LINE[o] else None


# What each letter adds to a mini-grid, for each player.
MARKS = {
    X: {letter: mini_grid(1 << cell, 0) for cell, letter in enumerate(LETTERS)},
    O: {letter: mini_grid(0, 1 << cell) for cell, letter in enumerate(LETTERS)},
}


def _retired_grids() -> frozenset[int]:
    cells_in = subsets(range(9))
    retired = [mini_grid(x, FULL - x) for x in range(512)]  # These are the full ones.
    # A won grid is a set of cells with a line, and any marks of the loser's elsewhere.
    for line_and_more in filter(HAS_LINE.__getitem__, range(512)):
        won_by_x, won_by_o = mini_grid(line_and_more, 0), mini_grid(0, line_and_more)
        losers_marks = [0]
        for cell in cells_in[FULL - line_and_more]:
            losers_marks += [marks | 1 << cell for marks in losers_marks]
        retired += [won_by_x | marks for marks in losers_marks]
        retired += [won_by_o | marks | marks << 9 for marks in losers_marks]
    return frozenset(retired)


# Every value of a mini-grid that is won or full, and so takes no more marks.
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


@functools.cache
def points_table(scoring: Scoring) -> list[int]:
    """The points for each set of won grids, without the bonus for the first line."""
    per_line = LINE_POINTS if scoring == "advanced" else 0
    return [
        won.bit_count() + per_line * sum(won & line == line for line in LINE_BITS)
        for won in range(512)
    ]


def outcome_by_points(x: int, o: int, reason: str = "") -> Outcome:
    """The outcome of a game that ends with these scores."""
    return Outcome(X if x > o else O if o > x else None, reason=reason, scores=(x, o))
