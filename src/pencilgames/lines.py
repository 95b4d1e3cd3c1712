"""The straight lines of a board with any number of dimensions."""

import itertools
import math
from collections.abc import Iterable, Sequence

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError

__all__ = ["winning_lines"]


def winning_lines(
    shape: Sequence[int], length: int, *, exclude: Iterable[int] = ()
) -> tuple[tuple[int, ...], ...]:
    """Return every straight run of `length` cells, diagonals included.

    Args:
        shape: The size of the board along each axis.
        length: How many cells make a line.
        exclude: Cells that don't exist. No line passes through one.

    Returns:
        The lines in sorted order, each a rising tuple of row-major indices.

    Raises:
        ArgumentError: A size or the length is below 1, or an excluded cell is off the
            board.

    Examples:
        >>> from pencilgames.lines import winning_lines
        >>> winning_lines((3, 3), 3)[:2]
        ((0, 1, 2), (0, 3, 6))
        >>> len(winning_lines((4, 4, 4), 4))
        76
    """
    if not isinstance(shape, Sequence) or not shape:
        raise ArgumentError("shape must give a size for each axis, such as (3, 3)")
    for size in shape:
        check_count("each size in shape", size)
    check_count("length", length)
    missing = set(exclude)
    cells = range(math.prod(shape))
    if not all(cell in cells for cell in missing):
        raise ArgumentError(f"exclude must hold cell indices from 0 to {cells[-1]}")

    strides = [math.prod(shape[axis + 1 :]) for axis in range(len(shape))]
    runs_by_axis = [_runs(size, length, stride) for size, stride in zip(shape, strides)]
    lines = set()
    for runs in itertools.product(*runs_by_axis):
        # A cell's index is the sum of its offsets along the axes.
        line = {sum(offsets) for offsets in zip(*runs)}
        # A run that stays put along every axis is only one cell.
        if len(line) == length and not line & missing:
            lines.add(tuple(sorted(line)))
    return tuple(sorted(lines))


def _runs(size: int, length: int, stride: int) -> list[list[int]]:
    """List the ways that a line can stay put, rise or fall along one axis.

    Each way is a list of the offsets that the axis adds to the line's cell indices.
    """
    offsets = [index * stride for index in range(size)]
    rising = [offsets[start : start + length] for start in range(size - length + 1)]
    level = [[offset] * length for offset in offsets]
    return level + rising + [run[::-1] for run in rising]
