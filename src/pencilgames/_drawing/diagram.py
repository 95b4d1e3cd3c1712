"""What a board shows, as plain data, and the same board as text."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pencilgames._core.protocol import Player

MarkerKind: TypeAlias = Literal["last", "highlight", "blocked"]

_PANEL_WIDTH = 13
_COLOUR_CODES = {"X": "1;31", "O": "1;36"}
_REVERSED = ";7"


class Panel(NamedTuple):
    """One 3x3 grid. A cell is a player's mark, a label, `"."` or `"#"`."""

    heading: str
    cells: Sequence[str]
    is_next: bool = False
    is_closed: bool = False
    owner: Player | None = None
    # The names of the cells, if a picture should show them beside the marks too.
    labels: Sequence[str] = ()


class Line(NamedTuple):
    """A winning line, through cells that are each given as (panel, cell).

    A `"strike"` is a thin line, `"framed"` also puts a frame round each of its cells,
    and a `"band"` is a broad line that stands for whole panels.
    """

    player: Player
    cells: Sequence[tuple[int, int]]
    style: Literal["strike", "framed", "band"] = "strike"


class Marker(NamedTuple):
    """A cell that is picked out. Its order in a word counts from 1, or is 0."""

    panel: int
    cell: int
    kind: MarkerKind
    order: int = 0


class Diagram(NamedTuple):
    """A whole board: its panels, three to a row, and the sentences under them."""

    title: str
    panels: Sequence[Panel]
    captions: Sequence[str]
    lines: Sequence[Line]
    markers: Sequence[Marker] = ()


def to_text(diagram: Diagram, colour: bool = False) -> str:
    """Draw a diagram in ASCII, with brackets round the cells that are picked out."""
    panels, width = diagram.panels, _PANEL_WIDTH
    picked = {(each.panel, each.cell) for each in diagram.markers}

    def draw_cell(panel: int, cell: int) -> str:
        content, is_picked = panels[panel].cells[cell], (panel, cell) in picked
        text = f"[{content}]" if is_picked else f" {content} "
        if colour and content in _COLOUR_CODES:
            return f"\x1b[{_COLOUR_CODES[content]}{_REVERSED * is_picked}m{text}\x1b[0m"
        return text

    rows = []
    for start in range(0, len(panels), 3):
        band = panels[start : start + 3]
        headings = [f" {p.heading} " if p.heading else "" for p in band]
        rows.append(_join("+", [f"-{each}".ljust(width, "-") for each in headings]))
        for first in (0, 3, 6):
            cells = [
                "".join(draw_cell(panel, cell) for cell in range(first, first + 3))
                for panel in range(start, start + len(band))
            ]
            rows.append(_join("|", [f"  {each}  " for each in cells]))
    rows.append(_join("+", ["-" * width] * min(len(panels), 3)))
    return "\n".join([*rows, *diagram.captions])


def _join(edge: str, parts: Iterable[str]) -> str:
    return edge + edge.join(parts) + edge
