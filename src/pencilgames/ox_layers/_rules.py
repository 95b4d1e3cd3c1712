"""The O-X Layers cube, a position on it, and the rules as pure functions.

Cells T1 to B9 are bits 0 to 26 of an integer, nine to a layer.
"""

from collections.abc import Sequence

import attrs

from pencilgames._core.errors import IllegalMoveError, foreign_state, game_over, quote
from pencilgames._core.protocol import O, Outcome, Player, X
from pencilgames._grids import notation
from pencilgames._grids.notation import grid_text
from pencilgames._grids.states import Drawable, draft_of, in_rows
from pencilgames._grids.tables import (
    FULL,
    bits_of,
    holder,
    lines_held,
    permute,
    subsets,
)
from pencilgames.drawing import Cell, Diagram, Line, Panel
from pencilgames.lines import winning_lines

LAYERS = ("T", "M", "B")
NAMES = tuple(f"{layer}{number}" for layer in LAYERS for number in range(1, 10))
CENTRE = NAMES.index("M5")
INDEX = {name: cell for cell, name in enumerate(NAMES) if cell != CENTRE}

CUBE = bits_of(INDEX.values())
LAYER_BITS = {layer: CUBE & FULL << 9 * n for n, layer in enumerate(LAYERS)}
# The layer to which each cell's row sends the opponent.
SENDS_TO = tuple(LAYERS[cell % 9 // 3] for cell in range(27))

LINES = winning_lines((3, 3, 3), 3, exclude=[CENTRE])
# Where each cell goes under each symmetry. The rows can only be flipped together with
# the layers, because a row names the layer that it sends to.
SYMMETRIES = [
    [9 * layer + 3 * row + column for layer in down for row in down for column in along]
    for down in ((0, 1, 2), (2, 1, 0))
    for along in ((0, 1, 2), (2, 1, 0))
]


TITLE = "O-X Layers"
# The index of each layer's first cell.
_FIRSTS = (0, 9, 18)
_HEADINGS = {"T": "T top", "M": "M middle", "B": "B bottom"}
# For each move: its bit, the layer that it sends to, that layer's cells, and the pairs
# of cells that make a line with it.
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
    for first in _FIRSTS
    for cells, names in enumerate(subsets(NAMES[first : first + 9]))
}
_WIN_AGAINST = {X: Outcome(O, reason="line"), O: Outcome(X, reason="line")}


@attrs.frozen(repr=False, weakref_slot=False, match_args=False)
class State(Drawable):
    """A position. Get one from a game or `apply_move`; the constructor is private.

    Attributes:
        next_layer: The layer that the next move must be in: `"T"`, `"M"` or `"B"`. It
            is `None` when the choice is free or the game is over.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.ox_layers import apply_move
        >>> state = apply_move(OXLayers().initial_state(), "T5")
        >>> print(state.turn, state.next_layer, state.mark_at("T5"))
        O M X
    """

    # The cells of the player to move, and those of the player who moved last.
    _mine: int
    _theirs: int
    # The cells that the mover may take. There are none once the game is won.
    _playable: int = attrs.field(hash=False)
    next_layer: str | None
    _first_move_sends: bool = attrs.field(hash=False)

    @property
    def turn(self) -> Player:
        """Whose turn it is."""
        return X if self._mine.bit_count() == self._theirs.bit_count() else O

    @property
    def grids(self) -> tuple[str, ...]:
        """The layers T, M and B, each as nine of `.XO`, with `#` at M5."""
        x, o = self._x_and_o()
        top, middle, bottom = (grid_text(x >> n & FULL, o >> n & FULL) for n in _FIRSTS)
        return top, f"{middle[:4]}#{middle[5:]}", bottom

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each completed line."""
        lines = lines_held(self._theirs, LINES)
        return tuple(tuple(NAMES[cell] for cell in line) for line in lines)

    def mark_at(self, cell: str) -> Player | None:
        """Look at one cell.

        Args:
            cell: `"T1"` to `"B9"`.

        Returns:
            Who holds the cell, or `None` if it is free. Nobody ever holds `"M5"`.

        Raises:
            ArgumentError: There is no such cell.
        """
        return holder(*self._x_and_o(), notation.index_of("cell", cell, NAMES))

    def _x_and_o(self) -> tuple[int, int]:
        marks = self._mine, self._theirs
        return marks if self.turn is X else marks[::-1]

    def _status(self) -> Outcome | Player:
        return outcome(self) or self.turn

    def _diagram(self) -> Diagram:
        cells = [
            Cell(name, self.mark_at(name) or (name[1] if name in INDEX else "#"))
            for name in NAMES
        ]
        panels = []
        for layer, first in zip(LAYERS, _FIRSTS):
            rows, is_next = in_rows(cells[first : first + 9]), layer == self.next_layer
            heading = f"{layer} next" if is_next else _HEADINGS[layer]
            panels.append(Panel(rows, heading=heading, is_next=is_next))
        lines = [Line(self.turn.opponent, at, "framed") for at in self.winning_lines]
        caption, *notes = self._captions()
        return Diagram(panels, caption=caption, notes=notes, lines=lines, title=TITLE)

    def _captions(self) -> list[str]:
        if result := outcome(self):
            lines = " and ".join("-".join(line) for line in self.winning_lines)
            return [f"{result} with {lines}."]
        where = f"layer {self.next_layer}" if self.next_layer else "any layer"
        captions = [f"{self.turn} to move in {where}."]
        if self._theirs or self._first_move_sends:
            captions.append("Cells 1-3 send the reply to T, 4-6 to M, 7-9 to B.")
        return captions

    def __repr__(self) -> str:
        return f"<ox_layers.State {write_position(self)!r}>"


_Draft = draft_of(State)


def legal_moves(state: State) -> tuple[str, ...]:
    """List the moves that can be played.

    Args:
        state: The position.

    Returns:
        The cells that the player to move may take, in the order T1 to B9. There are
            none once the game is over.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.ox_layers import apply_move, legal_moves
        >>> legal_moves(apply_move(OXLayers().initial_state(), "T5"))
        ('M1', 'M2', 'M3', 'M4', 'M6', 'M7', 'M8', 'M9')
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    if state.next_layer or not state._playable:
        return _CELLS_IN[state._playable]
    top, middle, bottom = LAYER_BITS.values()
    free = state._playable
    return _CELLS_IN[free & top] + _CELLS_IN[free & middle] + _CELLS_IN[free & bottom]


def apply_move(state: State, move: str) -> State:
    """Mark a cell for the player to move.

    Args:
        state: The position, which is left as it is.
        move: A layer and a cell, such as `"T5"`, in any letter case.

    Returns:
        The position after the move.

    Raises:
        IllegalMoveError: The move can't be played.
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.ox_layers import apply_move
        >>> apply_move(OXLayers().initial_state(), "T5")
        <ox_layers.State '....X..../....#..../......... O M'>
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    layer: str | None
    try:
        cell, layer, layer_cells, pairs = _MOVES[move]
    except (KeyError, TypeError):
        cell = 0
    if not cell & state._playable:
        cell, layer, layer_cells, pairs = _MOVES[_checked_move(state, move)]

    marks = state._mine + cell
    free = CUBE - marks - state._theirs
    playable = free & layer_cells
    # The reply is free if its layer is full, or if the first move doesn't send.
    if not playable or not (state._theirs or state._first_move_sends):
        layer, playable = None, free
    for pair in pairs:
        if marks & pair == pair:
            layer, playable = None, 0

    after = _Draft()
    after._mine, after._theirs, after._playable = state._theirs, marks, playable
    after.next_layer, after._first_move_sends = layer, state._first_move_sends
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def outcome(state: State) -> Outcome | None:
    """Find out whether the game is over.

    Args:
        state: The position.

    Returns:
        Who won, or `None` while the game goes on. There are no draws.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.ox_layers import outcome
        >>> print(outcome(OXLayers().parse_state("X..O..O../X...#..../X........ O -")))
        X wins
    """
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    return None if state._playable else _WIN_AGAINST[state.turn]


def cell_sets(state: State) -> tuple[int, int, int]:
    """Return the mover's cells, the opponent's, and those that the mover may take."""
    return require_state(state)._mine, state._theirs, state._playable


def image_of(state: State, to: Sequence[int]) -> tuple[State, dict[str, str]]:
    """Return a state's image under a symmetry, and where each move goes.

    The symmetry moves the cell with index `n` to `to[n]`.
    """
    mine, theirs, playable = (permute(each, to) for each in cell_sets(state))
    moves = {name: NAMES[to[at]] for name, at in INDEX.items()}
    layer = state.next_layer and moves[state.next_layer + "1"][0]
    return State(mine, theirs, playable, layer, state._first_move_sends), moves


def _checked_move(state: State, move: str) -> str:
    """Return the cell that a loosely typed move means, or raise if it is illegal."""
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


def read_move(move: object) -> str:
    cell = notation.move_text(move)
    if cell == "M5":
        message = "M5 is the centre of the cube, which does not exist"
        raise IllegalMoveError(move, message, reason="missing-centre")
    if cell not in INDEX:
        cure = "give a layer (T, M or B) and a number from 1 to 9, such as T5"
        message = f"{quote(move)} is not a cell: {cure}"
        raise IllegalMoveError(move, message, reason="unreadable")
    return cell


def write_position(state: State) -> str:
    return f"{'/'.join(state.grids)} {state.turn} {state.next_layer or '-'}"


def require_state(state: State) -> State:
    if not isinstance(state, State):
        raise foreign_state(state, TITLE)
    return state
