"""The rules of O-X Layers, as pure functions."""

from pencilgames._base.errors import IllegalMoveError, foreign_state, game_over
from pencilgames._base.grid import FULL, bits_of, subsets
from pencilgames._base.protocol import O, Outcome, X
from pencilgames.ox_layers._notation import read_move
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import CUBE, INDEX, LINES, NAMES, SENDS_TO

# For each move: its bit, the layer that it sends to, and the lines through it.
_MOVES = {
    name: (1 << cell, SENDS_TO[cell], [bits_of(ln) for ln in LINES if cell in ln])
    for name, cell in INDEX.items()
}
_TOP, _MIDDLE, _BOTTOM = (subsets(NAMES[n : n + 9]) for n in (0, 9, 18))
_WIN_AGAINST = {X: Outcome(O, reason="line"), O: Outcome(X, reason="line")}


def legal_moves(state: State) -> tuple[str, ...]:
    """Return the cells open to the mover, in the order T1 to B9."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    free = state._region & ~(state._mine | state._theirs)
    return _TOP[free & FULL] + _MIDDLE[free >> 9 & FULL] + _BOTTOM[free >> 18]


def apply_move(state: State, move: str) -> State:
    """Return the state after the mover marks a cell, or raise `IllegalMoveError`."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    try:
        cell, region, lines = _MOVES[move]
    except (KeyError, TypeError):
        cell = 0
    taken = state._mine | state._theirs
    if not cell & state._region or cell & taken:
        cell, region, lines = _MOVES[_check_slowly(state, move)]

    if (taken | cell) & region == region or not (taken or state._first_move_sends):
        region = CUBE
    marks = state._mine | cell
    for line in lines:
        if marks & line == line:
            region = 0
    return State(state._theirs, marks, region, state._first_move_sends)


def outcome(state: State) -> Outcome | None:
    """Return who won, or `None` while the game goes on. There are no draws."""
    if not isinstance(state, State):
        raise foreign_state(state, "O-X Layers")
    return None if state._region else _WIN_AGAINST[state.turn]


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
