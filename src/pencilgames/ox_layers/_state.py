"""An O-X Layers position."""

import attrs

from pencilgames._base.grid import holder, lines_held
from pencilgames._base.notation import index_of
from pencilgames._base.protocol import O, Player, X
from pencilgames.ox_layers._tables import LINES, NAMES


@attrs.frozen(repr=False, weakref_slot=False)
class State:
    """A position. Get one from a game or `apply_move`; the constructor is private.

    Attributes:
        next_layer: `"T"`, `"M"` or `"B"`; `None` for a free choice or a finished game.
    """

    # Bit sets of the cells held by the player to move, and by the other player.
    _mine: int
    _theirs: int
    # The cells that the mover may take: none once the game is won.
    _open: int = attrs.field(hash=False)
    next_layer: str | None
    _first_move_sends: bool = attrs.field(hash=False)

    @property
    def turn(self) -> Player:
        """Whose turn it is."""
        return X if self._mine.bit_count() == self._theirs.bit_count() else O

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each completed line."""
        return tuple(
            tuple(NAMES[cell] for cell in line)
            for line in lines_held(self._theirs, LINES)
        )

    def mark_at(self, cell: str) -> Player | None:
        """Return who holds a cell, `"T1"` to `"B9"`. Nobody ever holds `"M5"`."""
        return holder(*self._x_and_o(), index_of("cell", cell, NAMES))

    def _x_and_o(self) -> tuple[int, int]:
        marks = self._mine, self._theirs
        return marks if self.turn is X else marks[::-1]

    # Drawing and notation are built on this class, so they are imported late.

    def to_svg(self) -> str:
        """Return the board as an SVG document."""
        from pencilgames.ox_layers._drawing import as_svg

        return as_svg(self)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        from pencilgames.ox_layers._drawing import as_text

        return as_text(self)

    def __repr__(self) -> str:
        from pencilgames.ox_layers._notation import format_state

        return f"<ox_layers.State {format_state(self)!r}>"
