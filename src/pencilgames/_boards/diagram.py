"""What a board shows, as plain data, and the same board as text."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from pencilgames._core.protocol import Player

_PANEL_WIDTH = 13


class Panel(NamedTuple):
    """One 3x3 grid. A cell is a player's mark, a label, `"."` or `"#"`."""

    heading: str
    cells: Sequence[str]
    is_next: bool = False
    is_closed: bool = False


class Line(NamedTuple):
    """A winning line, through cells that are each given as (panel, cell).

    A `"strike"` is a thin line, `"framed"` also puts a frame round each of its cells,
    and a `"band"` is a broad line that stands for whole panels.
    """

    player: Player
    cells: Sequence[tuple[int, int]]
    style: Literal["strike", "framed", "band"] = "strike"


class Diagram(NamedTuple):
    """A whole board: its panels, three to a row, and the sentences under them."""

    title: str
    panels: Sequence[Panel]
    captions: Sequence[str]
    lines: Sequence[Line]


def to_text(diagram: Diagram) -> str:
    """Draw a diagram in ASCII."""
    panels, width = diagram.panels, _PANEL_WIDTH
    rows = []
    for start in range(0, len(panels), 3):
        band = panels[start : start + 3]
        headings = [f" {p.heading} " if p.heading else "" for p in band]
        rows.append(_join("+", [f"-{each}".ljust(width, "-") for each in headings]))
        for first in (0, 3, 6):
            cells = ["  ".join(panel.cells[first : first + 3]) for panel in band]
            rows.append(_join("|", [each.center(width) for each in cells]))
    rows.append(_join("+", ["-" * width] * min(len(panels), 3)))
    return "\n".join([*rows, *diagram.captions])


def _join(edge: str, parts: Iterable[str]) -> str:
    return edge + edge.join(parts) + edge
