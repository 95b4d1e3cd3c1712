"""What a picture of a Pigpen position shows."""

from pencilgames._core.protocol import Outcome, Player
from pencilgames._grids.states import in_rows
from pencilgames._grids.tables import holder, lines_held
from pencilgames.drawing import Cell, Diagram, Line, Panel
from pencilgames.pigpen import _board
from pencilgames.pigpen._board import (
    GRIDS,
    LETTERS,
    PASS,
    Position,
    Scoring,
    claims,
    marks_in,
)

_TITLE = "Pigpen tic-tac-toe"
_CENTRE = "E"
_ENDINGS = {
    "all-retired": "every grid is retired",
    "no-words": "no word fits",
    "two-passes": "both players passed",
}


def diagram(
    position: Position, result: Outcome | None, must_pass: bool, scoring: Scoring | None
) -> Diagram:
    """With no scoring, the score is left out."""
    board, route, turn, first_line, passes = position
    start = None if result else route[0]
    panels = [_panel(index, grid, index == start) for index, grid in enumerate(board)]

    if result:
        captions = [f"{Outcome(result.winner)}: {_ENDINGS[result.reason]}."]
    elif must_pass:
        captions = [f"{turn} has no word and must pass ({PASS})."]
    else:
        numbers = " ".join(str(GRIDS[index]) for index in route)
        captions = [f"{turn} to move, through grids {numbers}."]
    if passes == 1 and not result:
        captions.append(f"{turn.opponent} passed; another pass ends the game.")

    lines = [
        Line(player, [cell_name(index, LETTERS[cell]) for cell in cells])
        for index, grid in enumerate(board)
        for player, marks in zip(Player, marks_in(grid))
        for cells in lines_held(marks)
    ]
    main_lines = [
        (grids, player)
        for player, spaces in zip(Player, claims(board))
        for grids in lines_held(spaces)
    ]
    for grids, player in sorted(main_lines):
        centres = [cell_name(index, _CENTRE) for index in grids]
        lines.append(Line(player, centres, "band"))
        numbers = "-".join(str(GRIDS[index]) for index in grids)
        captions.append(f"{player} has the line {numbers}.")
    lines.sort(key=lambda line: line.cells[0][0])

    if scoring:
        x, o = _board.points(*claims(board), first_line, scoring)
        first = f" {first_line} made the first line." if first_line else ""
        captions.append(f"Score ({scoring}): X {x}, O {o}.{first}")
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
    flags = {"is_next": is_start, "is_closed": is_retired}
    return Panel(in_rows(cells), heading=f"{GRIDS[index]}{note}", owner=owner, **flags)
