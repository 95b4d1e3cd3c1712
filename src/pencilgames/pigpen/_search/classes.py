"""Mini-grids that play alike, merged into numbered classes.

All that matters about a mini-grid is which cells are free, and what marking each would
lead to. A class is always seen from the side of the player to move.
"""

import functools

from pencilgames._grids.tables import FULL, HAS_LINE

# The retired classes come first, so that one comparison tests for them all.
DRAWN, WON, LOST = range(3)
FIRST_ACTIVE = 3

# For each class: the class after the mover marks each cell, or None if it is taken.
AFTER: list[tuple[int | None, ...]] = [(), (), ()]
# The mover's marks and the opponent's in one mini-grid of the class.
EXAMPLE = [(0, 0)] * 3

_by_future: dict[object, int] = {}


@functools.cache
def class_of(mine: int, theirs: int) -> int:
    if HAS_LINE[mine] or HAS_LINE[theirs] or mine | theirs == FULL:
        return WON if HAS_LINE[mine] else LOST if HAS_LINE[theirs] else DRAWN
    free = [0 if (mine | theirs) >> cell & 1 else 1 << cell for cell in range(9)]
    if_mine = tuple([class_of(mine | bit, theirs) if bit else None for bit in free])
    if_theirs = tuple([class_of(mine, theirs | bit) for bit in free if bit])
    found = _by_future.setdefault((if_mine, if_theirs), len(AFTER))
    if found == len(AFTER):
        AFTER.append(if_mine)
        EXAMPLE.append((mine, theirs))
    return found


class_of(0, 0)
_ACTIVE = EXAMPLE[FIRST_ACTIVE:]
COUNT = len(AFTER)
# The same mini-grid, seen from the other player's side.
FLIPPED = [DRAWN, LOST, WON, *(class_of(theirs, mine) for mine, theirs in _ACTIVE)]
TAKEN = [FULL] * 3 + [mine | theirs for mine, theirs in _ACTIVE]
FREE = [9 - cells.bit_count() for cells in TAKEN]
# Whether the mover still has an open line, and whether the opponent has.
CAN_WIN = [False] * 3 + [HAS_LINE[FULL - theirs] for _, theirs in _ACTIVE]
CAN_LOSE = [CAN_WIN[each] for each in FLIPPED]
