"""Drawing a diagram as SVG.

A picture has its own opaque background, so that it reads the same on light and dark
pages. Whatever a colour says, a shape or a caption says too.
"""

from pencilgames._core.protocol import O, X
from pencilgames._core.text import printable
from pencilgames._drawing.diagram import Diagram, Line, Marker, Panel

Point = tuple[float, float]

_CELL = 40
_SIDE = 3 * _CELL
_GAP = 16
_HEADING = 22
_CAPTION = 20

_PAPER = "#fffdf7"
_INK = "#22262b"
_FAINT = "#5c6168"
_SHADE = "#e4e1d8"
_NEXT = "#fff6d1"
_COLOURS = {X: "#b3261e", O: "#0b57a4"}
_TINTS = {X: "#f9d5cc", O: "#d9eafb"}
# The fill, the width of the frame and its dashes.
_MARKERS = {
    "last": ("#ffd84d", 1.5, "none"),
    "highlight": ("#a8ecc5", 2, "1 4"),
    "blocked": ("#ff9d8f", 4, "none"),
}


def to_svg(diagram: Diagram) -> str:
    """Draw a diagram as a whole SVG document."""
    return _Picture(diagram).document()


def text_to_svg(text: str) -> str:
    """Set any text in a fixed-width font, for a state that can't draw itself."""
    lines = text.splitlines() or [""]
    style = 'font-family="monospace" xml:space="preserve"'
    shapes = [
        _text((_GAP, _GAP + 14 + 16 * row), line, _INK, style)
        for row, line in enumerate(lines)
    ]
    size = 2 * _GAP + 8 * max(map(len, lines)), 2 * _GAP + 16 * len(lines)
    return _document(size, "The position", shapes)


class _Picture:
    def __init__(self, diagram: Diagram) -> None:
        panels = diagram.panels
        self._diagram = diagram
        self._heading = _HEADING if any(panel.heading for panel in panels) else 0
        self._markers = {(each.panel, each.cell): each for each in diagram.markers}
        self._shapes: list[str] = []
        for index, panel in enumerate(panels):
            self._draw_panel(index, panel)
        for line in diagram.lines:
            self._draw_line(line)

    def document(self) -> str:
        title, panels, captions, *_ = self._diagram
        top = self._corner(len(panels) - 1)[1] + _SIDE + _GAP / 2
        under = [
            _text((_GAP, top + _CAPTION * row + 14), caption, _INK)
            for row, caption in enumerate(captions)
        ]
        width = _GAP + min(len(panels), 3) * (_SIDE + _GAP)
        size = width, top + _CAPTION * len(captions) + _GAP / 2
        return _document(size, f"{title}. {' '.join(captions)}", self._shapes + under)

    def _corner(self, panel: int) -> Point:
        row, column = divmod(panel, 3)
        top = _GAP / 2 + self._heading if self._heading else _GAP
        return _GAP + column * (_SIDE + _GAP), top + row * (_SIDE + top)

    def _centre(self, panel: int, cell: int) -> Point:
        x, y = self._corner(panel)
        return x + (cell % 3 + 0.5) * _CELL, y + (cell // 3 + 0.5) * _CELL

    def _draw_panel(self, index: int, panel: Panel) -> None:
        x, y = self._corner(index)
        fill = _NEXT if panel.is_next else _SHADE if panel.is_closed else _PAPER
        edge, width = _INK, 3.5 if panel.is_next else 1
        if panel.owner:
            fill, edge, width = _TINTS[panel.owner], _COLOURS[panel.owner], 2
        shapes = self._shapes
        shapes.append(_square((x, y), _SIDE, fill, edge, width))
        if panel.heading:
            shapes.append(_text((x, y - 7), panel.heading, edge, 'font-weight="bold"'))
        for step in (_CELL, 2 * _CELL):
            shapes.append(_line((x + step, y), (x + step, y + _SIDE), _FAINT, 0.6))
            shapes.append(_line((x, y + step), (x + _SIDE, y + step), _FAINT, 0.6))
        for cell, content in enumerate(panel.cells):
            label = panel.labels[cell] if panel.labels else ""
            centre, marker = self._centre(index, cell), self._markers.get((index, cell))
            # A page can tell from this which cell was clicked.
            inside = _cell(centre, content, label, marker)
            shapes.append(f'<g data-cell="{9 * index + cell}">{inside}</g>')
            if content in (X, O):
                shapes.append(_mark(centre, content, bool(label)))

    def _draw_line(self, line: Line) -> None:
        points = [self._centre(panel, cell) for panel, cell in line.cells]
        colour = _COLOURS[line.player]
        if line.style == "band":
            band = _line(points[0], points[-1], colour, 24)
            self._shapes.append(f'<g opacity="0.2">{band}</g>')
            return
        if line.style == "framed":
            for x, y in points:
                self._shapes.append(_square((x - 17, y - 17), 34, "none", colour, 3))
        # A stroke between two panels would cross cells that are no part of the line.
        if line.cells[0][0] == line.cells[-1][0]:
            self._shapes.append(_line(points[0], points[-1], colour, 2.5))


def _cell(centre: Point, content: str, label: str, marker: Marker | None) -> str:
    x, y = centre
    if content == "#":
        return _square((x - _CELL / 2, y - _CELL / 2), _CELL, _FAINT, _FAINT, 0)
    fill, width, dashes = _MARKERS[marker.kind] if marker else ("none", 0, "none")
    style = f'stroke-dasharray="{dashes}" pointer-events="all"'
    shapes = [_square((x - 19, y - 19), 38, fill, _INK, width, style)]
    if marker and marker.order:
        style = 'font-size="10" font-weight="bold" text-anchor="end"'
        shapes.append(_text((x + 17, y - 9), str(marker.order), _INK, style))
    if content not in (X, O):
        text = label or content.strip(".").upper()
        shapes.append(_text((x, y + 5), text, _FAINT, 'text-anchor="middle"'))
    elif label:
        shapes.append(_text((x - 17, y - 7), label, _INK, 'font-size="12"'))
    return "".join(shapes)


def _mark(centre: Point, player: str, has_label: bool) -> str:
    (x, y), size = centre, 10
    if has_label:
        # The mark makes way, to leave its cell's letter readable in the corner.
        x, y, size = x + 2, y + 4, 8
    if player == X:
        ends = [((x - size, y - rise), (x + size, y + rise)) for rise in (size, -size)]
        return "".join(_line(*each, _COLOURS[X], 3.5) for each in ends)
    circle = f'<circle cx="{x:g}" cy="{y:g}" r="{size + 1}" fill="none"'
    return f'{circle} stroke="{_COLOURS[O]}" stroke-width="3.5"/>'


def _document(size: Point, title: str, shapes: list[str]) -> str:
    width, height = size
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" '
            f'height="{height:g}" viewBox="0 0 {width:g} {height:g}" role="img" '
            'style="max-width:100%;height:auto" '
            'font-family="sans-serif" font-size="13" stroke-linecap="round">',
            f"<title>{_escaped(title)}</title>",
            f'<rect width="{width:g}" height="{height:g}" rx="8" fill="{_PAPER}"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def _line(start: Point, end: Point, colour: str, width: float) -> str:
    return (
        f'<line x1="{start[0]:g}" y1="{start[1]:g}" x2="{end[0]:g}" y2="{end[1]:g}" '
        f'stroke="{colour}" stroke-width="{width}"/>'
    )


def _square(
    corner: Point, side: float, fill: str, edge: str, width: float, style: str = ""
) -> str:
    return (
        f'<rect x="{corner[0]:g}" y="{corner[1]:g}" width="{side}" height="{side}" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{width}" {style}/>'
    )


def _text(at: Point, text: str, colour: str, style: str = "") -> str:
    place = f'x="{at[0]:g}" y="{at[1]:g}"'
    return f'<text {place} fill="{colour}" {style}>{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return (
        printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    )
