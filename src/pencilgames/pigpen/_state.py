"""A Pigpen position, and the options that it is played under."""

from typing import Literal, TypeAlias

import attrs

from pencilgames._base.errors import check_choice
from pencilgames._base.grid import HAS_LINE, holder, lines_held
from pencilgames._base.notation import index_of
from pencilgames._base.protocol import O, Player, X
from pencilgames.pigpen._lexicon import Lexicon
from pencilgames.pigpen._tables import GRIDS, LETTERS, claims, marks_in

Scoring: TypeAlias = Literal["basic", "advanced"]
Passing: TypeAlias = Literal["forced", "free"]


@attrs.frozen
class Rules:
    lexicon: Lexicon
    scoring: Scoring
    lapping: bool
    passing: Passing


@attrs.frozen(repr=False, weakref_slot=False)
class State:
    """A position. Get one from a game or `apply_move`; the constructor is private.

    Attributes:
        turn: Whose turn it is.
        first_line: Who made the game's first line on the main grid.
        passes: How many passes in a row were just played, if passing is free.
    """

    _board: tuple[int, ...]
    # The indices of the active grids, in the order that the next word visits them.
    _route: tuple[int, ...]
    turn: Player
    first_line: Player | None
    passes: int
    _rules: Rules = attrs.field(hash=False)

    @property
    def next_grid(self) -> int | None:
        """The grid, 1 to 9, where the next word starts; `None` if all are retired."""
        return GRIDS[self._route[0]] if self._route else None

    @property
    def active_grids(self) -> tuple[int, ...]:
        """The grids that are not retired, in rising order."""
        return tuple(GRIDS[index] for index in sorted(self._route))

    @property
    def winning_lines(self) -> tuple[tuple[int, ...], ...]:
        """The three grids of each line on the main grid, whoever holds it."""
        x, o = claims(self._board)
        lines = sorted(lines_held(x) + lines_held(o))
        return tuple(tuple(GRIDS[index] for index in line) for line in lines)

    def lines_in(self, grid: int) -> tuple[tuple[str, ...], ...]:
        """Return the letters of each completed line in a mini-grid."""
        x, o = self._marks_in(grid)
        lines = lines_held(x) + lines_held(o)
        return tuple(tuple(LETTERS[cell] for cell in line) for line in lines)

    def owner(self, grid: int) -> Player | None:
        """Return who won a mini-grid: nobody if it is active, or full with no line."""
        x, o = self._marks_in(grid)
        return X if HAS_LINE[x] else O if HAS_LINE[o] else None

    def mark_at(self, grid: int, letter: str) -> Player | None:
        """Return who holds a cell, by its grid (1 to 9) and letter (A to I)."""
        return holder(*self._marks_in(grid), index_of("letter", letter, tuple(LETTERS)))

    def _marks_in(self, grid: int) -> tuple[int, int]:
        check_choice("grid", grid, GRIDS)
        return marks_in(self._board[grid - 1])

    def _x_and_o(self) -> tuple[int, int]:
        x = o = 0
        for x_marks, o_marks in map(marks_in, reversed(self._board)):
            x, o = x << 9 | x_marks, o << 9 | o_marks
        return x, o

    # Drawing and notation are built on this class, so they are imported late.

    def to_svg(self) -> str:
        """Return the board as an SVG document."""
        from pencilgames.pigpen._drawing import as_svg

        return as_svg(self)

    _repr_svg_ = to_svg

    def __str__(self) -> str:
        from pencilgames.pigpen._drawing import as_text

        return as_text(self)

    def __repr__(self) -> str:
        from pencilgames.pigpen._notation import format_state

        return f"<pigpen.State {format_state(self)!r}>"
