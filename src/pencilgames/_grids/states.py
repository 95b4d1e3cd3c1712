"""What the built-in states share: their drawing methods, and a fast way to build."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._drawing import svg
from pencilgames._drawing.diagram import Diagram, Marker, MarkerKind, to_text


class Drawable:
    """A state that describes itself as a diagram, and so prints and draws itself."""

    __slots__ = ()

    def _diagram(self) -> Diagram:
        raise NotImplementedError

    def _locate(self, cell: Any) -> tuple[int, int]:
        """Return a cell's panel and its place there, or raise `ArgumentError`."""
        raise NotImplementedError

    def _cells_of(self, move: str) -> Sequence[Any]:
        return [move]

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
        return svg.to_svg(with_markers(self._diagram(), self, highlight, "highlight"))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return to_text(self._diagram())


def with_markers(
    diagram: Diagram, state: Drawable, cells: Iterable[Any], kind: MarkerKind
) -> Diagram:
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise ArgumentError(f"highlight must be a list of cells, not {quote(cells)}")
    places = list(map(state._locate, cells))
    is_numbered = kind == "last" and len(places) > 1
    markers = [Marker(*at, kind, n * is_numbered) for n, at in enumerate(places, 1)]
    return diagram._replace(markers=[*diagram.markers, *markers])


def diagram_after(states: Sequence[Drawable], moves: Sequence[str]) -> Diagram:
    """Describe the last of a game's states, with the move that led to it."""
    diagram = states[-1]._diagram()
    if not moves:
        return diagram
    diagram = diagram._replace(captions=[f"Last move: {moves[-1]}.", *diagram.captions])
    return with_markers(diagram, states[-1], states[-2]._cells_of(moves[-1]), "last")


def draft_of(frozen: Any) -> Callable[[], Any]:
    """Return a class that has a frozen state's slots, but is not frozen.

    A frozen attrs class sets each field through `object.__setattr__`, which costs more
    than all the rules of a move. So a game fills in a draft by plain assignment, and
    then freezes it by assigning its `__class__`.
    """
    return type("Draft", frozen.__bases__, {"__slots__": frozen.__slots__})
