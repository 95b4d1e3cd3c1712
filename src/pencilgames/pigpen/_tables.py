"""The board's geometry.

A player's marks are one set of 81 bits, nine to a mini-grid. A mini-grid is known by
its offset in that set: 0 for grid 1, 9 for grid 2, and so on.
"""

from pencilgames._base.grid import FULL, HAS_LINE, LINE_BITS

PASS = "--"
"""The move that passes the turn."""

LETTERS = "ABCDEFGHI"
CELL_BIT = {letter: 1 << cell for cell, letter in enumerate(LETTERS)}
OFFSETS = tuple(range(0, 81, 9))
GRIDS = tuple(range(1, 10))
# A longer word would need more cells than the board has.
MAX_WORD_LENGTH = 81


def grid_number(offset: int) -> int:
    return offset // 9 + 1


def claims(marks: int) -> int:
    """The main-grid spaces that these marks have won, as a set of nine bits."""
    claimed = 0
    for space, offset in enumerate(OFFSETS):
        if HAS_LINE[marks >> offset & FULL]:
            claimed |= 1 << space
    return claimed


def count_lines(spaces: int) -> int:
    """How many main-grid lines these spaces make."""
    return sum(spaces & line == line for line in LINE_BITS) if HAS_LINE[spaces] else 0
