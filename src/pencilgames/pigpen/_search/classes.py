"""Mini-grids that play alike, merged into numbered classes.

All that matters about a mini-grid is which cells are free, and what marking each would
lead to. A "class" is an equivalence class of mini-grids that agree in both, and the
search knows a mini-grid only by its class's number. A class is always seen from the
side of the player to move, who is called the mover. Each table here is indexed by it.
"""

import functools

from pencilgames._grids.tables import FULL, HAS_LINE

# The retired classes come first, so that one comparison tests for them all.
DRAWN, WON, LOST = range(3)
FIRST_ACTIVE = 3

# For each class: the class after the mover marks each cell, or None if it is taken.
AFTER: list[tuple[int | None, ...]] = [()] * FIRST_ACTIVE
# For each class: the mover's marks and the opponent's in one of its mini-grids.
EXAMPLE = [(0, 0)] * FIRST_ACTIVE

# The number of each active class, by the classes that either player's marks lead to.
_by_successors: dict[object, int] = {}


@functools.cache
def class_of(mine: int, theirs: int) -> int:
    """Return the class of a mini-grid, given the mover's cells and the opponent's.

    A class that has not been seen before is added to `AFTER` and `EXAMPLE`.
    """
    taken = mine | theirs
    if HAS_LINE[mine]:
        return WON
    if HAS_LINE[theirs]:
        return LOST
    if taken == FULL:
        return DRAWN

    after_my_mark: list[int | None] = [None] * 9
    free_cells = [cell for cell in range(9) if not taken >> cell & 1]
    for cell in free_cells:
        after_my_mark[cell] = class_of(mine | 1 << cell, theirs)
    after_their_mark = [class_of(mine, theirs | 1 << cell) for cell in free_cells]

    successors = (tuple(after_my_mark), tuple(after_their_mark))
    if successors not in _by_successors:
        _by_successors[successors] = len(AFTER)
        AFTER.append(tuple(after_my_mark))
        EXAMPLE.append((mine, theirs))
    return _by_successors[successors]


# Every mini-grid follows from the empty one, so this call numbers all the classes.
class_of(0, 0)
_ACTIVE = EXAMPLE[FIRST_ACTIVE:]
COUNT = len(AFTER)
# The class of the same mini-grid, seen from the other player's side.
FLIPPED = [DRAWN, LOST, WON] + [class_of(theirs, mine) for mine, theirs in _ACTIVE]
# The bit set of the cells that can't be marked, and the number of cells that can.
TAKEN = [FULL] * FIRST_ACTIVE + [mine | theirs for mine, theirs in _ACTIVE]
FREE = [9 - cells.bit_count() for cells in TAKEN]
# Whether the mover still has an open line, and whether the opponent has.
CAN_WIN = [False] * FIRST_ACTIVE + [HAS_LINE[FULL - theirs] for _, theirs in _ACTIVE]
CAN_LOSE = [CAN_WIN[flipped] for flipped in FLIPPED]
