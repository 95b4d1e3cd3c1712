"""A quick guess at who is ahead in O-X Layers.

All 36 lines are counted at once. Each line has two bits of one integer, which hold how
many marks a player has in it. A table for each layer gives that integer for any set of
the layer's cells, so three look-ups and two additions count the whole cube.
"""

from pencilgames._grids.tables import FULL, bits_of
from pencilgames.ox_layers._rules import CUBE, LAYERS, LINES, SENDS_TO, State, cell_sets

_WON = 1000.0


def _counts_table(first_cell: int) -> tuple[int, ...]:
    """For each set of one layer's cells, how many lie in each line."""
    table = [0]
    for cell in range(first_cell, first_cell + 9):
        through = bits_of(2 * n for n, line in enumerate(LINES) if cell in line)
        table += [counts + through for counts in table]
    return tuple(table)


_TOP, _MIDDLE, _BOTTOM = map(_counts_table, (0, 9, 18))
_LOW_BITS = bits_of(2 * number for number in range(len(LINES)))
# For each layer: its table, its first bit, and the cells that send to it.
_LAYERS = [
    (table, 9 * n, bits_of(cell for cell in range(27) if SENDS_TO[cell] == LAYERS[n]))
    for n, table in enumerate((_TOP, _MIDDLE, _BOTTOM))
]


def evaluate(state: State) -> float:
    a, b, safe = cell_sets(state)
    if not safe:
        return -_WON
    mine = _TOP[a & FULL] + _MIDDLE[a >> 9 & FULL] + _BOTTOM[a >> 18]
    theirs = _TOP[b & FULL] + _MIDDLE[b >> 9 & FULL] + _BOTTOM[b >> 18]
    # No line has three marks yet, so a count's high bit means exactly two.
    my_twos, their_twos = mine >> 1 & _LOW_BITS, theirs >> 1 & _LOW_BITS
    my_threats, their_threats = my_twos & ~theirs, their_twos & ~mine
    if my_threats and my_threats & (
        _TOP[safe & FULL] | _MIDDLE[safe >> 9 & FULL] | _BOTTOM[safe >> 18]
    ):
        return _WON / 2
    if their_threats:
        # It is not safe to send the opponent to a layer where they can make a line.
        free = CUBE - a - b
        for table, shift, senders in _LAYERS:
            if their_threats & table[free >> shift & FULL]:
                safe &= ~senders
    threats = my_threats.bit_count() - their_threats.bit_count()
    # Lines that both players have entered are counted for both, and cancel out.
    entered = (mine & _LOW_BITS | my_twos).bit_count()
    entered -= (theirs & _LOW_BITS | their_twos).bit_count()
    return 7.0 * threats + 3 * safe.bit_count() + entered
