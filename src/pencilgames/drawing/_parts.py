"""The parts of a diagram, and the colours that they are drawn in."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

import attrs

from pencilgames._core.checks import check_choice, check_is_text
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import O, Player, X, as_player, as_player_or_none

Highlight: TypeAlias = Literal["picked", "last", "blocked"]
HIGHLIGHTS = ("picked", "last", "blocked")
_MARKS = {"X": X, "O": O}


@attrs.frozen
class Cell:
    """One square of a board. Each argument is also an attribute.

    Args:
        name: What picks it out. No two cells of a diagram have the same name.
        text: What it shows. A picture draws `"X"` and `"O"` as marks, `"."` as an
            empty square and `"#"` as a solid one. Any other text is written out.
        label: Text that a picture always shows in the cell, beside a mark if need be.
        highlight: `"last"` if the last move changed it, `"picked"`, `"blocked"` or
            `None`.
        order: Its place among the cells of the last move, counting from 1, or 0.

    Raises:
        ArgumentError: The name or a text is not a string, or the highlight is unknown.

    Examples:
        >>> from pencilgames.drawing import Cell
        >>> print(Cell("a1", "X").mark, Cell("a2", ".").mark)
        X None
    """

    name: str
    text: str
    label: str = attrs.field(default="", kw_only=True)
    highlight: Highlight | None = attrs.field(default=None, kw_only=True)
    order: int = attrs.field(default=0, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_is_text(name=self.name, text=self.text, label=self.label)
        if self.highlight is not None:
            check_choice("highlight", self.highlight, HIGHLIGHTS)

    @property
    def mark(self) -> Player | None:
        """The player whose mark is in the cell, if there is one."""
        return _MARKS.get(self.text)


def _as_rows(rows: Iterable[Iterable[Cell]]) -> tuple[tuple[Cell, ...], ...]:
    listed = tuple(map(tuple, rows))
    lengths = sorted(set(map(len, listed)))
    if len(lengths) != 1 or lengths == [0]:
        raise ArgumentError(
            f"a board needs rows that all have one length above zero, not {lengths}"
        )
    if not all(isinstance(cell, Cell) for row in listed for cell in row):
        raise ArgumentError("a panel holds Cells; Diagram.from_rows takes plain text")
    return listed


@attrs.frozen
class Panel:
    """A rectangle of cells. Each argument is also an attribute.

    Args:
        rows: The cells, with the top row first.
        heading: Text to show above it.
        is_next: Whether the next move is played, or starts, here.
        is_closed: Whether it takes no more marks.
        owner: The player who has won it, if there is one.

    Raises:
        ArgumentError: There are no cells, or the rows differ in length.

    Examples:
        >>> from pencilgames import OXLayers
        >>> game = OXLayers()
        >>> top = game.diagram(game.initial_state()).panels[0]
        >>> top.heading, [cell.name for cell in top.rows[0]]
        ('T top', ['T1', 'T2', 'T3'])
    """

    rows: tuple[tuple[Cell, ...], ...] = attrs.field(converter=_as_rows)
    heading: str = attrs.field(default="", kw_only=True)
    is_next: bool = attrs.field(default=False, kw_only=True)
    is_closed: bool = attrs.field(default=False, kw_only=True)
    owner: Player | None = attrs.field(
        default=None, kw_only=True, converter=as_player_or_none
    )

    def __attrs_post_init__(self) -> None:
        check_is_text(heading=self.heading)


def as_strings(texts: Iterable[str]) -> tuple[str, ...]:
    listed = tuple(texts)
    if isinstance(texts, str) or not all(isinstance(each, str) for each in listed):
        raise ArgumentError("cells and notes must each be a list of strings")
    return listed


@attrs.frozen
class Line:
    """A winning line. Each argument is also an attribute.

    Args:
        player: Whose line it is.
        cells: The names of its cells, from one end to the other.
        style: `"strike"` is a thin stroke. `"framed"` also frames each cell, which
            suits a line that crosses panels. `"band"` is a broad stroke, for a line of
            whole panels.

    Raises:
        ArgumentError: The player or the style is unknown, or there are no cells.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> game.diagram(game.parse_state("XXXOO.... O")).lines[0].cells
        ('1', '2', '3')
    """

    player: Player = attrs.field(converter=as_player)
    cells: tuple[str, ...] = attrs.field(converter=as_strings)
    style: Literal["strike", "framed", "band"] = "strike"

    def __attrs_post_init__(self) -> None:
        check_choice("style", self.style, ("strike", "framed", "band"))
        if not self.cells:
            raise ArgumentError("a line needs at least one cell")


@attrs.frozen(kw_only=True)
class Theme:
    """The colours of a picture, in any form that SVG takes. The defaults are `LIGHT`.

    Each argument is also an attribute.

    Args:
        paper: The background.
        ink: Captions, headings and frames.
        faint: The lines between cells, and the text in them.
        x: X's marks and lines.
        o: O's marks and lines.
        x_panel: A panel that X has won.
        o_panel: A panel that O has won.
        next_panel: The panel of the next move.
        closed_panel: A closed panel that nobody has won.
        last: A cell that the last move changed.
        picked: A cell that is picked out.
        blocked: A cell that blocks a move.

    Raises:
        ArgumentError: A colour is not a string.

    Examples:
        >>> from pencilgames.drawing import Diagram, Theme
        >>> "teal" in Diagram.from_rows(["XO"]).to_svg(theme=Theme(x="teal"))
        True
    """

    paper: str = "#fffdf7"
    ink: str = "#22262b"
    faint: str = "#5c6168"
    x: str = "#b3261e"
    o: str = "#0b57a4"
    x_panel: str = "#f9d5cc"
    o_panel: str = "#d9eafb"
    next_panel: str = "#fff6d1"
    closed_panel: str = "#e4e1d8"
    last: str = "#ffd84d"
    picked: str = "#a8ecc5"
    blocked: str = "#ff9d8f"

    def __attrs_post_init__(self) -> None:
        check_is_text(**attrs.asdict(self))


LIGHT: Theme = Theme()
"""Dark ink on pale paper, which is the default."""

DARK: Theme = Theme(
    paper="#1b1e23",
    ink="#e9ebee",
    faint="#aab0b9",
    x="#ff9a8f",
    o="#8cc4ff",
    x_panel="#4b2522",
    o_panel="#1c3652",
    next_panel="#37341f",
    closed_panel="#30343b",
    last="#5e4d0c",
    picked="#14503a",
    blocked="#7a2a20",
)
"""Pale ink on dark paper."""
