"""The rules of O-X Layers, as pure functions."""

from pencilgames._base.drafts import draft_of
from pencilgames._base.errors import IllegalMoveError, foreign_state, game_over
from pencilgames._base.grid import bits_of, subsets
from pencilgames._base.protocol import O, Outcome, X
from pencilgames.ox_layers._notation import read_move
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import (
    CUBE,
    INDEX,
    LAYER_BITS,
    LINES,
    NAMES,
    SENDS_TO,
)

# For each move: its bit, the layer that it sends to and that layer's cells, and the
# pairs of cells that make a line with it.
_MOVES = {
    name: (
        1 << cell,
        SENDS_TO[cell],
        LAYER_BITS[SENDS_TO[cell]],
        tuple(bits_of(line) - (1 << cell) for line in LINES if cell in line),
    )
    for name, cell in INDEX.items()
}
# The names of each set of cells that lies within one layer.
_CELLS_IN = {
    cells << first: names
    for first in (0, 9, 18)
    for cells, names in enumerate(subsets(NAMES[first : first + 9]))
}
_Draft = draft_of(State)
_WIN_AGAINST = {X: Outcome(O, reason="line"), O: Outcome(X, reason="line")}


def legal_moves(state: State) -> tuple[str, ...]:
    """Return the cells open to the mover, in the order T1 to B9."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    if state.next_layer or not state._open:
        return _CELLS_IN[state._open]
    top, middle, bottom = LAYER_BITS.values()
    free = state._open
    return _CELLS_IN[free & top] + _CELLS_IN[free & middle] + _CELLS_IN[free & bottom]


def apply_move(state: State, move: str) -> State:
    """Return the state after the mover marks a cell, or raise `IllegalMoveError`."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    layer: str | None
    try:
        cell, layer, region, pairs = _MOVES[move]
    except (KeyError, TypeError):
        cell = 0
    if not cell & state._open:
        cell, layer, region, pairs = _MOVES[_check_slowly(state, move)]

    marks = state._mine + cell
    free = CUBE - marks - state._theirs
    open_cells = free & region
    if not open_cells or not (state._theirs or state._first_move_sends):
        layer, open_cells = None, free
    for pair in pairs:
        if marks & pair == pair:
            layer, open_cells = None, 0

    after = _Draft()
    after._mine, after._theirs, after._open = state._theirs, marks, open_cells
    after.next_layer, after._first_move_sends = layer, state._first_move_sends
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def outcome(state: State) -> Outcome | None:
    """Return who won, or `None` while the game goes on. There are no draws."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    return None if state._open else _WIN_AGAINST[state.turn]


def _check_slowly(state: State, move: str) -> str:
    """Return the cell that a loosely typed move means, or say what is wrong."""
    if outcome(state):
        raise game_over(move)
    cell = read_move(move)
    layer = state.next_layer
    if layer and not cell.startswith(layer):
        message = f"{cell} is in the wrong layer: {state.turn} must play in {layer}"
        raise IllegalMoveError(move, message, reason="wrong-layer")
    if owner := state.mark_at(cell):
        message = f"{cell} is taken: {owner} holds it"
        raise IllegalMoveError(move, message, reason="cell-taken")
    return cell
