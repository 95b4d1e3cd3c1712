"""The rules of tic-tac-toe, as pure functions."""

from pencilgames._base.drafts import draft_of
from pencilgames._base.errors import IllegalMoveError, foreign_state, game_over
from pencilgames._base.grid import FULL, HAS_LINE, subsets
from pencilgames._base.protocol import O, Outcome, X
from pencilgames.tictactoe._notation import read_move
from pencilgames.tictactoe._state import CELLS, State

_BIT = {cell: 1 << index for index, cell in enumerate(CELLS)}
_CELLS_IN = subsets(CELLS)
_WIN_AGAINST = {X: Outcome(O, reason="line"), O: Outcome(X, reason="line")}
_DRAW = Outcome(None, reason="full-board")
_Draft = draft_of(State)


def legal_moves(state: State) -> tuple[str, ...]:
    """Return the free cells in reading order, or none once the game is over."""
    if not isinstance(state, State):
        raise foreign_state(state, "tic-tac-toe")
    if HAS_LINE[state._theirs]:
        return ()
    return _CELLS_IN[FULL - state._mine - state._theirs]


def apply_move(state: State, move: str) -> State:
    """Return the state after the mover marks a cell, or raise `IllegalMoveError`."""
    if not isinstance(state, State):
        raise foreign_state(state, "tic-tac-toe")
    try:
        cell = _BIT[move]
    except (KeyError, TypeError):
        cell = 0
    mine, theirs = state._mine, state._theirs
    if not cell or cell & (mine | theirs) or HAS_LINE[theirs]:
        cell = _BIT[_check_slowly(state, move)]

    # This is State(theirs, mine | cell), built in half the time.
    after = _Draft()
    after._mine, after._theirs = theirs, mine | cell
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def outcome(state: State) -> Outcome | None:
    """Return how the game ended, or `None` while it goes on."""
    if not isinstance(state, State):
        raise foreign_state(state, "tic-tac-toe")
    if HAS_LINE[state._theirs]:
        return _WIN_AGAINST[state.turn]
    return _DRAW if state._mine | state._theirs == FULL else None


def _check_slowly(state: State, move: str) -> str:
    """Return the cell that a loosely typed move means, or say what is wrong."""
    if outcome(state):
        raise game_over(move)
    cell = read_move(move)
    if owner := state.mark_at(cell):
        message = f"cell {cell} is taken: {owner} holds it"
        raise IllegalMoveError(move, message, reason="cell-taken")
    return cell
