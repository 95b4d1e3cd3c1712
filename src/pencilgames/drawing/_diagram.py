"""A whole board as plain data."""

import itertools
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self

import attrs

from pencilgames._core.checks import (
    check_choice,
    check_is_list,
    check_is_text,
    check_type,
)
from pencilgames._core.errors import ArgumentError, quote
from pencilgames.drawing._parts import (
    HIGHLIGHTS,
    LIGHT,
    Cell,
    Highlight,
    Line,
    Panel,
    Theme,
    as_strings,
)
from pencilgames.drawing._text import board_text


def _as_panels(panels: Iterable[Panel]) -> tuple[Panel, ...]:
    listed = tuple(panels)
    if not all(isinstance(panel, Panel) for panel in listed):
        raise ArgumentError("a diagram holds Panels; Diagram.from_rows takes text")
    return listed


def _as_lines(lines: Iterable[Line]) -> tuple[Line, ...]:
    return tuple(lines)


@attrs.frozen
class Diagram:
    """A board and the sentences under it. Each argument is also an attribute.

    Every string in it stays text, in a terminal and in a picture.

    Args:
        panels: The parts of the board, which are drawn three to a row.
        caption: Whose turn it is, or how the game ended.
        notes: More sentences to show under the caption, such as the score.
        last_move: The move that led here, if it is known.
        lines: The winning lines, which only pictures show.
        title: The name of the game, which a screen reader says first.

    Raises:
        ArgumentError: Two cells have one name, or a line names no cell of the board.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.records import Record
        >>> diagram = Record(TicTacToe(), ["5"]).diagram()
        >>> diagram.caption, diagram.panels[0].rows[1][1].highlight
        ('O to move.', 'last')
    """

    panels: tuple[Panel, ...] = attrs.field(converter=_as_panels)
    caption: str = attrs.field(default="", kw_only=True)
    notes: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=as_strings)
    last_move: str | None = attrs.field(default=None, kw_only=True)
    lines: tuple[Line, ...] = attrs.field(default=(), kw_only=True, converter=_as_lines)
    title: str = attrs.field(default="The position", kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_is_text(caption=self.caption, title=self.title)
        names = [cell.name for cell in cells_of(self)]
        if len(set(names)) < len(names):
            raise ArgumentError("each cell of a diagram needs a name of its own")
        _check_names([name for line in self.lines for name in line.cells], self)

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]], *, caption: str = "") -> Self:
        """Describe any rectangular board.

        Args:
            rows: The rows from the top down. Each is a string with a character for
                each cell, or a list with the text of each. A cell is named by its row
                and its column, counting from 0, as in `"0,3"`.
            caption: Whose turn it is, or how the game ended.

        Returns:
            A diagram with one panel.

        Raises:
            ArgumentError: There are no cells, or the rows differ in length.

        Examples:
            >>> from pencilgames.drawing import Diagram
            >>> print(Diagram.from_rows(["X..O", ".X.."], caption="O to move."))
            +----------------+
            |   X  .  .  O   |
            |   .  X  .  .   |
            +----------------+
            O to move.
        """
        check_is_list("rows", rows, "rows")
        listed = list(rows)
        for row in listed:
            check_type("each row", row, Iterable, "a string or a list")
        cells = [
            [Cell(f"{down},{along}", text) for along, text in enumerate(row)]
            for down, row in enumerate(listed)
        ]
        return cls([Panel(cells)], caption=caption)

    def with_highlights(
        self, cells: Iterable[str | tuple[object, ...]], kind: Highlight = "picked"
    ) -> Self:
        """Pick some cells out. Text shows them in brackets, and a picture in colour.

        Args:
            cells: The cells' names. A tuple stands for its parts joined by commas, so
                `(5, "E")` is Pigpen's cell `"5,E"`.
            kind: `"picked"`, `"last"` or `"blocked"`.

        Returns:
            A new diagram.

        Raises:
            ArgumentError: There is no such cell, or no such kind.
        """
        check_choice("kind", kind, HIGHLIGHTS)
        check_is_list("cells", cells, "cells")
        names = [
            ",".join(map(str, each)) if isinstance(each, tuple | list) else each
            for each in cells
        ]
        _check_names(names, self)
        return self._with_marks(dict.fromkeys(names, (kind, 0)))

    def _with_marks(self, marks: Mapping[str, tuple[Highlight, int]]) -> Self:
        """Copy the diagram, giving each named cell a highlight and an order number."""

        def marked(cell: Cell) -> Cell:
            if cell.name not in marks:
                return cell
            highlight, order = marks[cell.name]
            return attrs.evolve(cell, highlight=highlight, order=order)

        panels = [
            attrs.evolve(panel, rows=[map(marked, row) for row in panel.rows])
            for panel in self.panels
        ]
        return attrs.evolve(self, panels=panels)

    def to_dict(self) -> dict[str, Any]:
        """Describe the board for a front end.

        Returns:
            Plain JSON values, with a key for each attribute of the diagram and of its
                parts. A cell has its `mark` too.
        """
        return dict(_plain(self))

    def to_text(self) -> str:
        """Draw the board for a terminal.

        Returns:
            The panels and the sentences, with any control codes escaped.
        """
        return board_text(self.panels, sentences_of(self))

    def to_svg(self, *, theme: Theme = LIGHT) -> str:
        """Draw the board as a picture, with an opaque background of its own.

        Args:
            theme: The colours.

        Returns:
            A whole SVG document. The group of each cell has its name as `data-name`,
                and the `<desc>` tells a screen reader where the marks are.

        Raises:
            ArgumentError: `theme` is not a `Theme`.
        """
        from pencilgames.drawing._svg import Picture  # ElementTree is slow to import.

        check_type("theme", theme, Theme, "a drawing.Theme")
        sentences = sentences_of(self)
        title = f"{self.title}. {' '.join(sentences)}"
        picture = Picture(title, description_of(self), theme)
        picture.draw_panels(self.panels)
        for line in self.lines:
            picture.draw_line(line)
        # With no panels, the sentences are themselves a board that is drawn in text.
        picture.draw_sentences(sentences, monospace=not self.panels)
        return picture.document()

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __str__(self) -> str:
        return self.to_text()


def cells_of(diagram: Diagram) -> list[Cell]:
    return [cell for panel in diagram.panels for row in panel.rows for cell in row]


def sentences_of(diagram: Diagram) -> list[str]:
    """Return the lines under the board: the last move, the caption and the notes."""
    last = [] if diagram.last_move is None else [f"Last move: {diagram.last_move}."]
    texts = [diagram.caption, *diagram.notes] if diagram.caption else diagram.notes
    return last + [line.expandtabs() for text in texts for line in text.split("\n")]


def description_of(diagram: Diagram) -> str:
    """Return sentences that say where each panel's marks are, for a screen reader."""
    sentences = []
    for panel in diagram.panels:
        places: defaultdict[str, list[str]] = defaultdict(list)
        for cell in itertools.chain.from_iterable(panel.rows):
            if not _is_empty(cell) and cell.text != "#":
                places[cell.text].append(cell.name)
        in_order = sorted(places.items(), reverse=True)
        marks = [f"{text} at {' and '.join(names)}" for text, names in in_order]
        heading = f"{panel.heading}: " if panel.heading else ""
        sentences.append(f"{heading}{'; '.join(marks) or 'no marks'}.")
    return " ".join(sentences or sentences_of(diagram))


def _is_empty(cell: Cell) -> bool:
    """Whether a cell is empty.

    An empty cell may still show a dot, its label, its name or its number, as T4 shows
    4.
    """
    number = cell.name[1:] if cell.name[:1].isupper() else cell.name
    blanks = {each.casefold() for each in ("", ".", cell.label, cell.name, number)}
    return not cell.mark and cell.text.strip().casefold() in blanks


def with_last_move(
    before: Diagram, after: Diagram, move: str, in_order: Sequence[str] = ()
) -> Diagram:
    """Return the diagram `after` a move, with the cells that it changed highlighted.

    If the move changed several cells, and they are those of `in_order`, they are
    numbered in that order.
    """
    earlier = {cell.name: (cell.text, cell.label) for cell in cells_of(before)}
    # A cell that stays empty may be shown otherwise, as when its panel has closed.
    empty = {cell.name for cell in cells_of(before) if _is_empty(cell)}
    changed = {
        cell.name: cell.highlight or "last"
        for cell in cells_of(after)
        if (cell.text, cell.label) != earlier.get(cell.name)
        and not (cell.name in empty and _is_empty(cell))
    }
    is_numbered = len(changed) > 1 and set(changed) == set(in_order)
    orders = {name: in_order.index(name) + 1 for name in changed if is_numbered}
    marks = {name: (kind, orders.get(name, 0)) for name, kind in changed.items()}
    return attrs.evolve(after._with_marks(marks), last_move=move)


def _check_names(names: Iterable[object], diagram: Diagram) -> None:
    known = dict.fromkeys(cell.name for cell in cells_of(diagram))
    for name in names:
        if not (isinstance(name, str) and name in known):
            first = next(iter(known), None)
            such = f": its cells have names such as {quote(first)}" if known else ""
            raise ArgumentError(f"the board has no cell {quote(name)}{such}")


def _plain(value: Any) -> Any:
    if isinstance(value, Cell | Line | Panel | Diagram):
        names = list(attrs.fields_dict(type(value)))
        if isinstance(value, Cell):
            names.append("mark")
        return {name: _plain(getattr(value, name)) for name in names}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value  # A Player is a string too.
