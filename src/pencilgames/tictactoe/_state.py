"""A tic-tac-toe position."""

import attrs

from pencilgames._base.grid import holder, lines_held
from pencilgames._base.notation import index_of
from pencilgames._base.protocol import O, Player, X

CELLS = tuple("123456789")


@attrs.frozen(repr=False, weakref_slot=False)
class State:
    """A position. Get one from a game or `apply_move`; the constructor is private."""

    # Bit sets of the cells held by the player to move, and by the other player.
    _mine: int
    _theirs: int

    @property
    def turn(self) -> Player:
        """Whose turn it is."""
        return X if self._mine.bit_count() == self._theirs.bit_count() else O

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each completed line."""
        return tuple(
            tuple(CELLS[cell] for cell in line) for line in lines_held(self._theirs)
        )

    def mark_at(self, cell: str) -> Player | None:
        """Return who holds a cell, `"1"` to `"9"`."""
        return holder(*self._x_and_o(), index_of("cell", cell, CELLS))

    def _x_and_o(self) -> tuple[int, int]:
        marks = self._mine, self._theirs
        return marks if self.turn is X else marks[::-1]

    # Drawing and notation are built on this class, so they are imported late.

    def to_svg(self) -> str:
        """Return the board as an SVG document."""
        from pencilgames.tictactoe._drawing import as_svg

        return as_svg(self)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        from pencilgames.tictactoe._drawing import as_text

        return as_text(self)

    def __repr__(self) -> str:
        from pencilgames.tictactoe._notation import format_state

        return f"<tictactoe.State {format_state(self)!r}>"
