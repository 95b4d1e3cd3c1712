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
    """Picture a board on which the next word starts in the grid with this index."""
    panels = [_panel(index, grid, index == start) for index, grid in enumerate(board)]
    lines = [
        Line(player, [cell_name(index, LETTERS[cell]) for cell in cells])
        for index, grid in enumerate(board)
        for player, marks in zip(Player, marks_in(grid))
        for cells in lines_held(marks)
    ]
    lines += [
        Line(player, [cell_name(index, _CENTRE) for index in grids], "band")
        for player, spaces in zip(Player, claims(board))
        for grids in lines_held(spaces)
    ]
    lines.sort(key=lambda line: line.cells[0][0])
    caption, *notes = captions
    return Diagram(panels, caption=caption, notes=notes, lines=lines, title=_TITLE)


def cell_name(grid_index: int, letter: str) -> str:
    return f"{GRIDS[grid_index]},{letter}"


def _panel(index: int, grid: int, is_start: bool) -> Panel:
    is_retired = grid in _board.RETIRED
    if owner := _board.owner_of(grid):
        note = f" won by {owner}"
    else:
        note = " full" if is_retired else " start" if is_start else ""
    cells = []
    for cell, letter in enumerate(LETTERS):
        # Small letters stand apart from the capital X and O.
        text = holder(*marks_in(grid), cell) or ("." if is_retired else letter.lower())
        cells.append(Cell(cell_name(index, letter), text, label=letter))
    return Panel(
        in_rows(cells),
        heading=f"{GRIDS[index]}{note}",
        owner=owner,
        is_next=is_start,
        is_closed=is_retired,
    )
