"""A quick guess at who is ahead in O-X Layers.

All 36 lines are counted at once. Each line has two bits of one integer, which hold how
many marks a player has in it. A table for each layer gives that integer for any set of
the layer's cells, so three look-ups and two additions count the whole cube.
"""

from pencilgames._grids.tables import FULL, bits_of
from pencilgames.ox_layers._rules import CUBE, LINES, SENDS_TO, State, cell_sets

_WON = 1000.0
_WINS_NEXT_MOVE = _WON / 2
# A threat is a line with two marks of one player's and none of the other's. These are
# worths beside that of a line which a player has merely entered, which is 1.
_WORTH_OF_THREAT = 7.0
_WORTH_OF_SAFE_MOVE = 3


def _counts_table(first_cell: int) -> tuple[int, ...]:
    """Build a table from each bit set of a layer's cells to its count in every line.

    The counts are packed into one integer, with two bits for each line.
    """
    table = [0]
    for cell in range(first_cell, first_cell + 9):
        lines = [number for number, line in enumerate(LINES) if cell in line]
        one_in_each = bits_of(2 * number for number in lines)
        table += [counts + one_in_each for counts in table]
    return tuple(table)


def _cells_that_send_to(layer: str) -> int:
    """Return the bit set of the cells that send the opponent to a layer."""
    return bits_of(cell for cell, target in enumerate(SENDS_TO) if target == layer)


_TOP = _counts_table(0)
_MIDDLE = _counts_table(9)
_BOTTOM = _counts_table(18)
# The low bit of every line's count.
_LOW_BITS = bits_of(2 * number for number in range(len(LINES)))
# For each layer: its table, its first bit, and the cells that send to it.
_LAYERS = [
    (_TOP, 0, _cells_that_send_to("T")),
    (_MIDDLE, 9, _cells_that_send_to("M")),
    (_BOTTOM, 18, _cells_that_send_to("B")),
]


def evaluate(state: State) -> float:
    """Score a position for the mover, by threats, safe moves and lines entered."""
    mine, theirs, playable = cell_sets(state)
    if not playable:
        return -_WON
    # The look-ups are written out, because a search calls this at every leaf.
    my_counts = _TOP[mine & FULL] + _MIDDLE[mine >> 9 & FULL] + _BOTTOM[mine >> 18]
    their_counts = (
        _TOP[theirs & FULL] + _MIDDLE[theirs >> 9 & FULL] + _BOTTOM[theirs >> 18]
    )
    # No line has three marks yet, so a count's high bit means exactly two.
    my_twos = my_counts >> 1 & _LOW_BITS
    their_twos = their_counts >> 1 & _LOW_BITS
    my_threats = my_twos & ~their_counts
    their_threats = their_twos & ~my_counts
    if my_threats:
        lines_in_reach = (
            _TOP[playable & FULL]
            | _MIDDLE[playable >> 9 & FULL]
            | _BOTTOM[playable >> 18]
        )
        if my_threats & lines_in_reach:
            return _WINS_NEXT_MOVE
    safe = playable
    if their_threats:
        # It is not safe to send the opponent to a layer where they can make a line.
        free = CUBE - mine - theirs
        for table, shift, senders in _LAYERS:
            if their_threats & table[free >> shift & FULL]:
                safe &= ~senders
    threats = my_threats.bit_count() - their_threats.bit_count()
    # Lines that both players have entered are counted for both, and cancel out.
    entered = (my_counts & _LOW_BITS | my_twos).bit_count()
    entered -= (their_counts & _LOW_BITS | their_twos).bit_count()
    return _WORTH_OF_THREAT * threats + _WORTH_OF_SAFE_MOVE * safe.bit_count() + entered
