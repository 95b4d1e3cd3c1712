"""What the built-in states share: drawing methods, and a fast way to build one."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import attrs

from pencilgames._core.checks import check_is_list
from pencilgames._core.protocol import Game, Outcome, Player
from pencilgames._grids.notation import fold_case
from pencilgames.drawing import Cell, Diagram


class Drawable:
    """A state that describes itself as a diagram, and so prints and draws itself."""

    __slots__ = ()

    def _diagram(self) -> Diagram:
        raise NotImplementedError

    def _status(self) -> Outcome | Player:
        """Return the outcome under the usual rules, or else the player to move."""
        raise NotImplementedError

    def _cells_in_order(self, move: str) -> Sequence[str]:
        """Name the cells that a move would mark, in a game where it marks several."""
        return ()

    def to_svg(self, *, highlight: Iterable[str | tuple[int, str]] = ()) -> str:
        """Draw the board. A notebook shows this picture by itself.

        Args:
            highlight: Cells to pick out, such as `"5"`, `"T5"`, or at Pigpen `(5,
                "E")`.

        Returns:
            A whole SVG document.

        Raises:
            ArgumentError: There is no such cell.
        """
        check_is_list("highlight", highlight, "cells")
        cells = map(_in_capitals, highlight)
        return self._diagram().with_highlights(cells).to_svg()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self._diagram().to_text()


def _in_capitals(cell: Any) -> Any:
    """Put a cell's name in upper case, whether it is a string or a grid and letter."""
    if isinstance(cell, tuple | list):
        return tuple(map(_in_capitals, cell))
    return fold_case(cell) if isinstance(cell, str) else cell


def in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    """Split nine cells into the three rows of a grid."""
    return [cells[first : first + 3] for first in (0, 3, 6)]


def diagram_in(game: Game[Any], state: Drawable) -> Diagram:
    """Return a state's diagram, with a caption that is true under this game's rules.

    The state knows only the usual rules, which a subclass may have changed.
    """
    status = game.outcome(state) or game.current_player(state)
    if status == state._status():
        return state._diagram()
    caption = f"{status}." if isinstance(status, Outcome) else f"{status} to move."
    return attrs.evolve(state._diagram(), caption=caption)


def cells_in_order(state: object, move: str) -> Sequence[str]:
    """Name the cells that a move would mark in turn, or none if the state can't say."""
    return state._cells_in_order(move) if isinstance(state, Drawable) else ()


def draft_of(frozen: Any) -> Callable[[], Any]:
    """Return a class that has a frozen state's slots, but is not frozen.

    A frozen attrs class sets each field through `object.__setattr__`, which costs more
    than all the rules of a move. So a game fills in a draft by plain assignment, and
    then freezes it by assigning its `__class__`.
    """
    return type("Draft", frozen.__bases__, {"__slots__": frozen.__slots__})
