"""Tables for a 3x3 grid held as a set of nine bits, in reading order from bit 0."""

import functools
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from pencilgames._core.protocol import O, Player, X
from pencilgames.lines import winning_lines

T = TypeVar("T")

FULL = 0b111_111_111
LINES = winning_lines((3, 3), 3)
# Where each cell goes under the four quarter turns, and the mirror image of each.
_TURNS = ("012345678", "258147036", "876543210", "630741852")
_MIRROR_IMAGES = ("210543876", "036147258", "678345012", "852741630")
SYMMETRIES = [
    [int(cell) for cell in destinations] for destinations in _TURNS + _MIRROR_IMAGES
]


def bits_of(cells: Iterable[int]) -> int:
    """Return the bit set that holds these cell indices."""
    return sum(1 << cell for cell in cells)


def subsets(items: Iterable[T]) -> tuple[tuple[T, ...], ...]:
    """Build a table from each bit set to the items that it picks, in order."""
    table: list[tuple[T, ...]] = [()]
    for item in items:
        table += [(*chosen, item) for chosen in table]
    return tuple(table)


LINE_BITS = tuple(map(bits_of, LINES))
# Whether each bit set contains a line. This runs at every import, and a list is faster
# to build than a generator for `any`.
HAS_LINE = tuple(
    bool([line for line in LINE_BITS if marks & line == line]) for marks in range(512)
)


def lines_held(
    marks: int, lines: Sequence[tuple[int, ...]] = LINES
) -> list[tuple[int, ...]]:
    """List the lines whose cells are all in the bit set `marks`."""
    return [line for line in lines if all(marks >> cell & 1 for cell in line)]


def marks_in_open_lines(marks: int, blockers: int) -> list[int]:
    """Count a player's marks in each line that has none of the opponent's."""
    return [(marks & line).bit_count() for line in LINE_BITS if not blockers & line]


def holder(x: int, o: int, cell: int) -> Player | None:
    """Return the player who holds the cell with this index, given their bit sets."""
    if x >> cell & 1:
        return X
    return O if o >> cell & 1 else None


def permute(marks: int, destinations: Sequence[int]) -> int:
    """Return a bit set with each mark moved from `cell` to `destinations[cell]`."""
    return bits_of(to for cell, to in enumerate(destinations) if marks >> cell & 1)


class PlaneBuilder(NamedTuple):
    """Tables from which an observation is put together, as tuples or as bytes.

    Attributes:
        rows: For each set of nine bits, its nine zeros and ones.
        join: Makes a plane of rows, or an observation of planes.
        squares: For each set of nine bits, a plane of three rows of three.
        whole_rows: For each set of nine bits, nine rows that each repeat one bit.
    """

    rows: Sequence[Any]
    join: Callable[[Iterable[Any]], Any]
    squares: Sequence[Any]
    whole_rows: Sequence[Any]


@functools.cache
def plane_builder(kind: type[tuple[Any, ...]] | type[bytes]) -> PlaneBuilder:
    """Build the tables for observations that are nested tuples, or flat bytes."""
    rows = [kind(bits >> cell & 1 for cell in range(9)) for bits in range(512)]
    join: Callable[[Iterable[Any]], Any] = b"".join if kind is bytes else tuple
    squares = [join((row[:3], row[3:6], row[6:])) for row in rows]
    zeros = rows[0]
    ones = rows[FULL]
    whole_rows = [join(ones if bit else zeros for bit in row) for row in rows]
    return PlaneBuilder(rows, join, squares, whole_rows)
