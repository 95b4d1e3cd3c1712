"""The drawing methods that every built-in state has."""

from pencilgames._boards import svg
from pencilgames._boards.diagram import Diagram, to_text


class Drawable:
    """A state that describes itself as a diagram, and so prints and draws itself."""

    __slots__ = ()

    def _diagram(self) -> Diagram:
        raise NotImplementedError

    def to_svg(self) -> str:
        """Draw the board. A notebook shows this picture by itself.

        Returns:
            A whole SVG document.
        """
        return svg.to_svg(self._diagram())

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return to_text(self._diagram())
