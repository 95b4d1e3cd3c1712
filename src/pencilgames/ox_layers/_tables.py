"""The cube's geometry. Cells T1 to B9 are bits 0 to 26, nine to a layer."""

from collections.abc import Sequence

from pencilgames._base.grid import FULL, bits_of
from pencilgames.lines import winning_lines

LAYERS = ("T", "M", "B")
NAMES = tuple(f"{layer}{number}" for layer in LAYERS for number in range(1, 10))
CENTRE = NAMES.index("M5")
INDEX = {name: cell for cell, name in enumerate(NAMES) if cell != CENTRE}
CELLS = tuple(INDEX)

CUBE = bits_of(INDEX.values())
LAYER_BITS = {layer: CUBE & FULL << 9 * n for n, layer in enumerate(LAYERS)}
# The layer to which each cell's row sends the opponent.
SENDS_TO = tuple(LAYERS[cell % 9 // 3] for cell in range(27))

LINES = winning_lines((3, 3, 3), 3, exclude=[CENTRE])

# Every line has two bits of one integer, to count a player's marks in it. Adding
# three table entries, one for each layer, then counts all the lines at once.
ONES = bits_of(2 * number for number in range(len(LINES)))


def _counts_table(cells: Sequence[int]) -> tuple[int, ...]:
    table = [0]
    for cell in cells:
        through = bits_of(2 * n for n, line in enumerate(LINES) if cell in line)
        table += [counts + through for counts in table]
    return tuple(table)


_TOP, _MIDDLE, _BOTTOM = (_counts_table(range(n, n + 9)) for n in (0, 9, 18))


def line_counts(marks: int) -> int:
    """How many of `marks` lie in each line, two bits to a line."""
    return _TOP[marks & FULL] + _MIDDLE[marks >> 9 & FULL] + _BOTTOM[marks >> 18]
