"""Drawing a board as text."""

import itertools
from collections.abc import Iterable, Sequence

from pencilgames._text.display import columns_filled, padded, printable
from pencilgames.drawing._parts import Cell, Panel

PANELS_IN_A_ROW = 3
_MARGIN = "  "
_COLOUR_CODES = {"X": "1;31", "O": "1;36"}
_REVERSED = ";7"


def board_text(
    panels: Sequence[Panel], sentences: Iterable[str], *, colour: bool = False
) -> str:
    """Draw the panels as text in ASCII frames, with the sentences under them.

    A highlighted cell has brackets round it.
    """
    cells = [cell for panel in panels for row in panel.rows for cell in row]
    cell_width = max((columns_filled(printable(c.text)) for c in cells), default=0)
    width = max((_width_of(panel, cell_width) for panel in panels), default=0)

    def draw_row(row: Sequence[Cell]) -> str:
        drawn = "".join(_draw_cell(cell, cell_width, colour) for cell in row)
        used = len(_MARGIN) + len(row) * (cell_width + 2)
        return _MARGIN + drawn + " " * (width - used)

    lines = []
    for first in range(0, len(panels), PANELS_IN_A_ROW):
        band = panels[first : first + PANELS_IN_A_ROW]
        headings = [_heading_of(panel) for panel in band]
        lines.append(_join("+", [padded(each, width, "-") for each in headings]))
        for rows in itertools.zip_longest(*(each.rows for each in band), fillvalue=()):
            lines.append(_join("|", map(draw_row, rows)))
    if panels:
        lines.append(_join("+", ["-" * width] * min(len(panels), PANELS_IN_A_ROW)))
    return "\n".join([*lines, *map(printable, sentences)])


def _heading_of(panel: Panel) -> str:
    return f"- {printable(panel.heading)} " if panel.heading else ""


def _width_of(panel: Panel, cell_width: int) -> int:
    cells = 2 * len(_MARGIN) + len(panel.rows[0]) * (cell_width + 2)
    return max(cells, columns_filled(_heading_of(panel)))


def _draw_cell(cell: Cell, width: int, colour: bool) -> str:
    content = padded(printable(cell.text), width, " ")
    text = f"[{content}]" if cell.highlight else f" {content} "
    if colour and cell.mark:
        code = _COLOUR_CODES[cell.mark]
        if cell.highlight:
            code += _REVERSED
        return f"\x1b[{code}m{text}\x1b[0m"
    return text


def _join(edge: str, parts: Iterable[str]) -> str:
    return edge + edge.join(parts) + edge
