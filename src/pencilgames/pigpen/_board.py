"""A Pigpen board as plain values, and its points.

A mini-grid is one integer. Its low nine bits are its occupied cells, and its high nine
are those that X holds. A board is nine mini-grids, indexed from 0. They are the
"spaces" of the main grid, and a player "claims" a space by winning its mini-grid.

A grid is "active" until it is won or full, and is then "retired". The "route" is the
active grids in the order that the next word visits them. A "lap" is one letter in each
of them, and a word "laps" if it is longer than that, and so comes back to a grid.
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
    """Pack the bit sets of X's cells and O's into one mini-grid."""
    return (x << 9) | x | o


def marks_in(grid: int) -> tuple[int, int]:
    """Return the bit sets of X's cells and O's in a mini-grid."""
    return grid >> 9, (grid & FULL) ^ (grid >> 9)


def owner_of(grid: int) -> Player | None:
    """Return the player who has won a mini-grid, if either has."""
    x, o = marks_in(grid)
    if HAS_LINE[x]:
        return X
    return O if HAS_LINE[o] else None


# What each letter adds to a mini-grid, for each player.
MARKS = {
    X: {letter: mini_grid(1 << cell, 0) for cell, letter in enumerate(LETTERS)},
    O: {letter: mini_grid(0, 1 << cell) for cell, letter in enumerate(LETTERS)},
}


def _retired_grids() -> frozenset[int]:
    """Return every value of a mini-grid that is won or full."""
    cells_in = subsets(range(9))
    retired = [mini_grid(x, FULL - x) for x in range(512)]  # These are the full ones.
    # A won grid is a set of cells with a line, and any marks of the loser's elsewhere.
    for winners_marks in range(512):
        if not HAS_LINE[winners_marks]:
            continue
        losers_marks = [0]
        for cell in cells_in[FULL - winners_marks]:
            losers_marks += [marks | 1 << cell for marks in losers_marks]
        # The loser's marks are packed inline, because this runs at every import.
        won_by_x = mini_grid(winners_marks, 0)
        won_by_o = mini_grid(0, winners_marks)
        retired += [won_by_x | marks for marks in losers_marks]
        retired += [won_by_o | marks | marks << 9 for marks in losers_marks]
    return frozenset(retired)


# Every value of a mini-grid that is won or full, and so takes no more marks.
RETIRED = _retired_grids()


def claims(board: Sequence[int]) -> tuple[int, int]:
    """Return the bit sets of the grids that X and O have won."""
    x = o = 0
    for index, grid in enumerate(board):
        if grid in RETIRED:
            x_marks, o_marks = marks_in(grid)
            if HAS_LINE[x_marks]:
                x |= 1 << index
            if HAS_LINE[o_marks]:
                o |= 1 << index
    return x, o


@functools.cache
def points_table(scoring: Scoring) -> list[int]:
    """List the points for each bit set of won grids, without the first line's bonus."""
    per_line = LINE_POINTS if scoring == "advanced" else 0
    points = []
    for won in range(512):
        lines = [line for line in LINE_BITS if won & line == line]
        points.append(won.bit_count() + per_line * len(lines))
    return points


def outcome_by_points(x: int, o: int, reason: str = "") -> Outcome:
    """Return the outcome of a game that ends with these scores for X and O."""
    winner = None
    if x != o:
        winner = X if x > o else O
    return Outcome(winner, reason=reason, scores=(x, o))
