"""Drawing a diagram as SVG.

A picture has its own opaque background, so that it reads the same on light and dark
pages. Whatever a colour says, a shape or a caption says too.
"""

from pencilgames._boards.diagram import Diagram, Line, Panel
from pencilgames._core.protocol import O, X

Point = tuple[float, float]

_CELL = 40
_SIDE = 3 * _CELL
_GAP = 16
_HEADING = 22
_CAPTION = 20

_PAPER = "#fffdf7"
_INK = "#22262b"
_FAINT = "#666b72"
_SHADE = "#e4e1d8"
_HIGHLIGHT = "#fff1b8"
_COLOURS = {X: "#b3261e", O: "#0b57a4"}


def to_svg(diagram: Diagram) -> str:
    """Draw a diagram as a whole SVG document."""
    return _Picture(diagram).document()


class _Picture:
    def __init__(self, diagram: Diagram) -> None:
        panels = diagram.panels
        self._diagram = diagram
        self._heading = _HEADING if any(panel.heading for panel in panels) else 0
        self._width = _GAP + min(len(panels), 3) * (_SIDE + _GAP)
        self._height = self._corner(len(panels) - 1)[1] + _SIDE + _GAP / 2
        self._shapes: list[str] = []
        for index, panel in enumerate(panels):
            self._draw_panel(index, panel)
        for line in diagram.lines:
            self._draw_line(line)

    def _draw_line(self, line: Line) -> None:
        points = [self._centre(panel, cell) for panel, cell in line.cells]
        colour = _COLOURS[line.player]
        if line.style == "band":
            band = _line(points[0], points[-1], colour, 24)
            self._shapes.append(f'<g opacity="0.28">{band}</g>')
            return
        if line.style == "framed":
            for x, y in points:
                self._shapes.append(_square((x - 17, y - 17), 34, "none", colour, 2.5))
        self._shapes.append(_line(points[0], points[-1], colour, 3))

    def document(self) -> str:
        title, captions = self._diagram.title, self._diagram.captions
        width, height = self._width, self._height + _CAPTION * len(captions) + _GAP / 2
        under = [
            _text((_GAP, self._height + _CAPTION * row + 14), caption, _INK)
            for row, caption in enumerate(captions)
        ]
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" '
                f'height="{height:g}" viewBox="0 0 {width:g} {height:g}" role="img" '
                'font-family="sans-serif" font-size="13" stroke-linecap="round">',
                f"<title>{title}. {' '.join(captions)}</title>",
                f'<rect width="{width:g}" height="{height:g}" rx="8" fill="{_PAPER}"/>',
                *self._shapes,
                *under,
                "</svg>\n",
            ]
        )

    def _corner(self, panel: int) -> Point:
        row, column = divmod(panel, 3)
        top = _GAP / 2 + self._heading if self._heading else _GAP
        return _GAP + column * (_SIDE + _GAP), top + row * (_SIDE + top)

    def _centre(self, panel: int, cell: int) -> Point:
        x, y = self._corner(panel)
        return x + (cell % 3 + 0.5) * _CELL, y + (cell // 3 + 0.5) * _CELL

    def _draw_panel(self, index: int, panel: Panel) -> None:
        x, y = self._corner(index)
        fill = _HIGHLIGHT if panel.is_next else _SHADE if panel.is_closed else _PAPER
        shapes = self._shapes
        shapes.append(_square((x, y), _SIDE, fill, _INK, 3.5 if panel.is_next else 1))
        if panel.heading:
            shapes.append(_text((x, y - 7), panel.heading, _INK, 'font-weight="bold"'))
        for step in (_CELL, 2 * _CELL):
            shapes.append(_line((x + step, y), (x + step, y + _SIDE), _FAINT, 0.6))
            shapes.append(_line((x, y + step), (x + _SIDE, y + step), _FAINT, 0.6))
        for cell, content in enumerate(panel.cells):
            if content != ".":
                shapes.append(_content(self._centre(index, cell), content))


def _content(centre: Point, content: str) -> str:
    x, y = centre
    if content == X:
        return "".join(
            _line((x - 10, y - rise), (x + 10, y + rise), _COLOURS[X], 3.5)
            for rise in (10, -10)
        )
    if content == O:
        return (
            f'<circle cx="{x:g}" cy="{y:g}" r="11" fill="none" '
            f'stroke="{_COLOURS[O]}" stroke-width="3.5"/>'
        )
    if content == "#":
        return _square((x - _CELL / 2, y - _CELL / 2), _CELL, _FAINT, _FAINT, 0)
    return _text((x, y + 5), content.upper(), _FAINT, 'text-anchor="middle"')


def _line(start: Point, end: Point, colour: str, width: float) -> str:
    return (
        f'<line x1="{start[0]:g}" y1="{start[1]:g}" x2="{end[0]:g}" y2="{end[1]:g}" '
        f'stroke="{colour}" stroke-width="{width}"/>'
    )


def _square(corner: Point, side: float, fill: str, edge: str, width: float) -> str:
    return (
        f'<rect x="{corner[0]:g}" y="{corner[1]:g}" width="{side}" height="{side}" '
        f'fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'
    )


def _text(at: Point, text: str, colour: str, style: str = "") -> str:
    return f'<text x="{at[0]:g}" y="{at[1]:g}" fill="{colour}" {style}>{text}</text>'
