"""What searching and learning programs ask of O-X Layers besides its rules."""

from pencilgames._base.grid import FULL, bits_of, permute, plane
from pencilgames._base.protocol import X
from pencilgames.extras import Planes
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import CUBE, INDEX, LAYERS, LINES, NAMES, SENDS_TO

_WON = 1000.0
# Where each cell goes. Rows can only flip with the layers that they send to.
_SYMMETRIES = [
    [9 * layer + 3 * row + column for layer in down for row in down for column in along]
    for down in ((0, 1, 2), (2, 1, 0))
    for along in ((0, 1, 2), (2, 1, 0))
]


def _counts_table(first_cell: int) -> tuple[int, ...]:
    """For each set of one layer's cells, how many lie in each line."""
    table = [0]
    for cell in range(first_cell, first_cell + 9):
        through = bits_of(2 * n for n, line in enumerate(LINES) if cell in line)
        table += [counts + through for counts in table]
    return tuple(table)


# Every line has two bits of one integer, to count a player's marks in it. Adding
# three table entries, one for each layer, then counts all the lines at once.
_TOP, _MIDDLE, _BOTTOM = map(_counts_table, (0, 9, 18))
_LOW_BITS = bits_of(2 * number for number in range(len(LINES)))
# For each layer: its table, its first bit, and the cells that send to it.
_LAYERS = [
    (table, 9 * n, bits_of(cell for cell in range(27) if SENDS_TO[cell] == LAYERS[n]))
    for n, table in enumerate((_TOP, _MIDDLE, _BOTTOM))
]


def evaluate(state: State) -> float:
    a, b, safe = state._mine, state._theirs, state._open
    if not safe:
        return -_WON
    mine = _TOP[a & FULL] + _MIDDLE[a >> 9 & FULL] + _BOTTOM[a >> 18]
    theirs = _TOP[b & FULL] + _MIDDLE[b >> 9 & FULL] + _BOTTOM[b >> 18]
    # Nobody has three, so a count's low bit means one mark and its high bit two.
    my_twos, their_twos = mine >> 1 & _LOW_BITS, theirs >> 1 & _LOW_BITS
    my_threats, their_threats = my_twos & ~theirs, their_twos & ~mine
    if my_threats and my_threats & (
        _TOP[safe & FULL] | _MIDDLE[safe >> 9 & FULL] | _BOTTOM[safe >> 18]
    ):
        return _WON / 2
    if their_threats:
        # A threat in a layer bars the mover from the row that sends there.
        free = CUBE - a - b
        for table, shift, senders in _LAYERS:
            if their_threats & table[free >> shift & FULL]:
                safe &= ~senders
    threats = my_threats.bit_count() - their_threats.bit_count()
    # Lines that both players have entered are counted for both, and cancel out.
    entered = (mine & _LOW_BITS | my_twos).bit_count()
    entered -= (theirs & _LOW_BITS | their_twos).bit_count()
    return 7.0 * threats + 3 * safe.bit_count() + entered


def observe(state: State) -> Planes:
    x_to_move = -1 if state.turn is X else 0
    planes = state._mine, state._theirs, state._open, x_to_move
    return tuple(plane(bits, 3, 9) for bits in planes)


def symmetries(state: State) -> tuple[tuple[State, dict[str, str]], ...]:
    return tuple(
        (
            State(
                permute(state._mine, to),
                permute(state._theirs, to),
                permute(state._open, to),
                state.next_layer and NAMES[to[INDEX[state.next_layer + "1"]]][0],
                state._first_move_sends,
            ),
            {name: NAMES[to[cell]] for name, cell in INDEX.items()},
        )
        for to in _SYMMETRIES
    )
