"""The panels and lines in a picture of a Pigpen board."""

from pencilgames._core.protocol import Player
from pencilgames._grids.states import in_rows
from pencilgames._grids.tables import holder, lines_held
from pencilgames.drawing import Cell, Diagram, Line, Panel
from pencilgames.pigpen import _board
from pencilgames.pigpen._board import GRIDS, LETTERS, Board, claims, marks_in

_TITLE = "Pigpen tic-tac-toe"
_CENTRE = "E"


def diagram(board: Board, start: int | None, captions: list[str]) -> Diagram:
    """Build a board's diagram. `start` is the index of the next word's first grid."""
    panels = [_panel(index, grid, index == start) for index, grid in enumerate(board)]
    caption, *notes = captions
    lines = _lines(board)
    return Diagram(panels, caption=caption, notes=notes, lines=lines, title=_TITLE)


def cell_name(grid_index: int, letter: str) -> str:
    """Return a cell's name in a diagram, such as "5,E"."""
    return f"{GRIDS[grid_index]},{letter}"


def _lines(board: Board) -> list[Line]:
    """List the completed lines of the mini-grids and of the main grid."""
    lines = []
    for index, grid in enumerate(board):
        for player, marks in zip(Player, marks_in(grid)):
            for cells in lines_held(marks):
                names = [cell_name(index, LETTERS[cell]) for cell in cells]
                lines.append(Line(player, names))
    for player, spaces in zip(Player, claims(board)):
        for grids in lines_held(spaces):
            centres = [cell_name(index, _CENTRE) for index in grids]
            lines.append(Line(player, centres, "band"))
    return sorted(lines, key=_first_grid)


def _first_grid(line: Line) -> str:
    """Return the number of the grid in which a line starts, as text."""
    grid, _, _ = line.cells[0].partition(",")
    return grid


def _panel(index: int, grid: int, is_start: bool) -> Panel:
    """Build one mini-grid's panel, under a heading such as "3 won by X"."""
    is_retired = grid in _board.RETIRED
    owner = _board.owner_of(grid)
    if owner:
        note = f" won by {owner}"
    elif is_retired:
        note = " full"
    elif is_start:
        note = " start"
    else:
        note = ""
    x, o = marks_in(grid)
    cells = []
    for cell, letter in enumerate(LETTERS):
        # Small letters stand apart from the capital X and O.
        if_free = "." if is_retired else letter.lower()
        text = holder(x, o, cell) or if_free
        cells.append(Cell(cell_name(index, letter), text, label=letter))
    return Panel(
        in_rows(cells),
        heading=f"{GRIDS[index]}{note}",
        owner=owner,
        is_next=is_start,
        is_closed=is_retired,
    )
