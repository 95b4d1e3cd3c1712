"""What searching and learning programs ask of O-X Layers besides its rules."""

from pencilgames._base.grid import bits_of, permute, plane
from pencilgames._base.protocol import X
from pencilgames.extras import Planes
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import (
    CUBE,
    INDEX,
    LAYER_BITS,
    NAMES,
    ONES,
    SENDS_TO,
    line_counts,
)

_WON = 1000.0
# Each layer's cells, and the cells that send to it.
_LAYERS = [
    (cells, bits_of(cell for cell in range(27) if SENDS_TO[cell] == layer))
    for layer, cells in LAYER_BITS.items()
]
# Where each cell goes. Rows can only flip with the layers that they send to.
_SYMMETRIES = [
    [9 * layer + 3 * row + column for layer in down for row in down for column in along]
    for down in ((0, 1, 2), (2, 1, 0))
    for along in ((0, 1, 2), (2, 1, 0))
]


def evaluate(state: State) -> float:
    if not state._open:
        return -_WON
    mine, theirs = line_counts(state._mine), line_counts(state._theirs)
    # Nobody has three, so a count's low bit means one mark and its high bit two.
    my_ones, my_twos = mine & ONES, mine >> 1 & ONES
    their_ones, their_twos = theirs & ONES, theirs >> 1 & ONES
    my_threats, their_threats = my_twos & ~their_ones, their_twos & ~my_ones
    if my_threats & line_counts(state._open):
        return _WON / 2
    # A threat in a layer bars the opponent from the row that sends there.
    free = CUBE - state._mine - state._theirs
    safe = state._open
    for layer, senders in _LAYERS:
        if their_threats & line_counts(free & layer):
            safe &= ~senders
    threats = my_threats.bit_count() - their_threats.bit_count()
    my_starts = (my_ones & ~(their_ones | their_twos)).bit_count()
    their_starts = (their_ones & ~(my_ones | my_twos)).bit_count()
    return 8.0 * threats + 3 * safe.bit_count() + my_starts - their_starts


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
