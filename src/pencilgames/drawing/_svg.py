"""Drawing a board as SVG. Nothing is shown by colour alone."""

import itertools
from collections.abc import Sequence
from typing import TypeAlias
from xml.etree.ElementTree import Element, SubElement, tostring

from pencilgames._core.protocol import Player, X
from pencilgames._text.display import columns_filled, printable
from pencilgames.drawing._parts import Cell, Line, Panel, Theme
from pencilgames.drawing._text import PANELS_IN_A_ROW

Point: TypeAlias = tuple[float, float]

_CELL = 40
_GAP = 16
_HEADING = 22
_SENTENCE = 20
_FONT_SIZE = 13
# No font is at hand to measure, so a character is taken to be this wide.
_CHARACTER = 7.2
_MONOSPACE_CHARACTER = 8
# The width of each highlight's frame, and its dashes.
_FRAMES = {
    None: (0, "none"),
    "last": (1.5, "none"),
    "picked": (2, "1 4"),
    "blocked": (4, "none"),
}


class Picture:
    """An SVG document that is drawn from the top down, and grows to fit its parts."""

    def __init__(self, title: str, description: str, theme: Theme) -> None:
        self._theme = theme
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        SubElement(self._root, "title").text = printable(title)
        SubElement(self._root, "desc").text = printable(description)
        self._paper = _add(self._root, "rect", rx=8, fill=theme.paper)
        self._width = 2.0 * _GAP
        self._height = 0.0
        # For each cell's name: its centre, and the top left corner of its panel.
        self._places: dict[str, tuple[Point, Point]] = {}

    def document(self) -> str:
        width, height = self._width, self._height + _GAP / 2
        for element in (self._paper, self._root):
            _set(element, width=width, height=height)
        _set(self._root, viewBox=f"0 0 {width:g} {height:g}")
        _set(self._root, style="max-width:100%", stroke_linecap="round")
        _set(self._root, font_family="sans-serif", font_size=_FONT_SIZE)
        self._root.text = "\n"
        for child in self._root:
            child.tail = "\n"
        return tostring(self._root, encoding="unicode") + "\n"

    def draw_panels(self, panels: Sequence[Panel]) -> None:
        has_headings = any(panel.heading for panel in panels)
        width = max(map(_width_of, panels), default=0)
        for first in range(0, len(panels), PANELS_IN_A_ROW):
            band = panels[first : first + PANELS_IN_A_ROW]
            top = self._height + (_GAP / 2 + _HEADING if has_headings else _GAP)
            for column, panel in enumerate(band):
                self._draw_panel(panel, (_GAP + column * (width + _GAP), top))
            self._width = max(self._width, _GAP + len(band) * (width + _GAP))
            self._height = top + _CELL * max(len(panel.rows) for panel in band)

    def draw_sentences(self, sentences: Sequence[str], monospace: bool) -> None:
        self._height += _GAP / 2
        for sentence in sentences:
            at = _GAP, self._height + 14
            text = _text(self._root, at, sentence, self._theme.ink)
            if monospace:
                text.attrib |= {"font-family": "monospace", "xml:space": "preserve"}
            character = _MONOSPACE_CHARACTER if monospace else _CHARACTER
            length = round(character * columns_filled(printable(sentence)))
            self._width = max(self._width, length + 2 * _GAP)
            self._height += _SENTENCE

    def draw_line(self, line: Line) -> None:
        centres, panels = zip(*(self._places[name] for name in line.cells))
        colour = self._colour_of(line.player)
        ends = (centres[0], centres[-1])
        if line.style == "band":
            _set(_stroke(self._root, *ends, colour, 24), opacity=0.2)
            return
        if line.style == "framed":
            for x, y in centres:
                _box(self._root, (x - 17, y - 17), (34, 34), "none", colour, 3)
        # A stroke between two panels would cross cells that are no part of the line.
        if panels[0] == panels[-1]:
            _stroke(self._root, *ends, colour, 2.5)

    def _colour_of(self, player: Player | None) -> str:
        return self._theme.x if player is X else self._theme.o

    def _draw_panel(self, panel: Panel, corner: Point) -> None:
        theme = self._theme
        root = self._root
        x, y = corner
        width, height = _CELL * len(panel.rows[0]), _CELL * len(panel.rows)
        if panel.owner:
            fill = theme.x_panel if panel.owner is X else theme.o_panel
            edge = self._colour_of(panel.owner)
            thickness = 2.0
        elif panel.is_next:
            fill = theme.next_panel
            edge = theme.ink
            thickness = 3.5
        else:
            fill = theme.closed_panel if panel.is_closed else theme.paper
            edge = theme.ink
            thickness = 1
        _box(root, corner, (width, height), fill, edge, thickness)
        if panel.heading:
            _text(root, (x, y - 7), panel.heading, edge, font_weight="bold")
        for step in range(_CELL, width, _CELL):
            _stroke(root, (x + step, y), (x + step, y + height), theme.faint, 0.6)
        for step in range(_CELL, height, _CELL):
            _stroke(root, (x, y + step), (x + width, y + step), theme.faint, 0.6)
        for down, row in zip(itertools.count(y + _CELL / 2, _CELL), panel.rows):
            for along, cell in zip(itertools.count(x + _CELL / 2, _CELL), row):
                self._draw_cell(cell, (along, down))
                self._places[cell.name] = (along, down), corner

    def _draw_cell(self, cell: Cell, centre: Point) -> None:
        theme = self._theme
        x, y = centre
        # A page can tell from these which cell was clicked.
        number = len(self._places)
        name = printable(cell.name)
        group = _add(self._root, "g", data_cell=number, data_name=name)
        if cell.text == "#":
            _box(group, (x - 20, y - 20), (_CELL, _CELL), theme.faint, theme.faint, 0)
            if not cell.highlight:
                return
        fill = getattr(theme, cell.highlight) if cell.highlight else "none"
        thickness, dashes = _FRAMES[cell.highlight]
        frame = _box(group, (x - 19, y - 19), (38, 38), fill, theme.ink, thickness)
        _set(frame, stroke_dasharray=dashes, pointer_events="all")
        if cell.order:
            order = _text(group, (x + 17, y - 9), str(cell.order), theme.ink)
            _set(order, font_size=10, font_weight="bold", text_anchor="end")
        if cell.mark:
            if cell.label:
                _text(group, (x - 17, y - 7), cell.label, theme.ink, font_size=12)
            self._draw_mark(group, centre, cell)
        elif cell.label or cell.text not in ("", "."):
            text = cell.label or cell.text
            shown = _text(group, (x, y + 5), text, theme.faint, text_anchor="middle")
            length = _CHARACTER * columns_filled(printable(text))
            if length > _CELL - 4:
                _set(shown, font_size=round(_FONT_SIZE * (_CELL - 4) / length, 1))

    def _draw_mark(self, group: Element, centre: Point, cell: Cell) -> None:
        x, y = centre
        size = 10
        colour = self._colour_of(cell.mark)
        if cell.label:
            # The mark makes way, to leave the label readable in the corner.
            x, y = x + 2, y + 4
            size = 8
        if cell.mark is X:
            for rise in (size, -size):
                _stroke(group, (x - size, y - rise), (x + size, y + rise), colour, 3.5)
        else:
            circle = _add(group, "circle", cx=x, cy=y, r=size + 1, fill="none")
            _set(circle, stroke=colour, stroke_width=3.5)


def _width_of(panel: Panel) -> float:
    heading = _MONOSPACE_CHARACTER * columns_filled(printable(panel.heading))
    return max(_CELL * len(panel.rows[0]), heading)


def _set(element: Element, **attributes: str | float) -> Element:
    """Set attributes, with an underscore in a name standing for a hyphen."""
    for name, value in attributes.items():
        text = printable(value) if isinstance(value, str) else f"{value:g}"
        element.set(name.replace("_", "-"), text)
    return element


def _add(parent: Element, tag: str, **attributes: str | float) -> Element:
    return _set(SubElement(parent, tag), **attributes)


def _stroke(parent: Element, a: Point, b: Point, ink: str, width: float) -> Element:
    line = _add(parent, "line", x1=a[0], y1=a[1], x2=b[0], y2=b[1])
    return _set(line, stroke=ink, stroke_width=width)


def _box(
    parent: Element, corner: Point, size: Point, fill: str, edge: str, thickness: float
) -> Element:
    box = _add(parent, "rect", x=corner[0], y=corner[1], width=size[0], height=size[1])
    return _set(box, fill=fill, stroke=edge, stroke_width=thickness)


def _text(
    parent: Element, at: Point, text: str, colour: str, **style: str | float
) -> Element:
    element = _add(parent, "text", x=at[0], y=at[1], fill=colour, **style)
    element.text = printable(text)
    return element
