"""What a picture of a Pigpen position shows."""

from pencilgames._core.protocol import Outcome, Player
from pencilgames._drawing.diagram import Diagram, Line, Panel
from pencilgames._grids.tables import holder, lines_held
from pencilgames.pigpen import _board
from pencilgames.pigpen._board import GRIDS, LETTERS, PASS, claims, marks_in

_CENTRE = 4
_ENDINGS = {
    "all-retired": "every grid is retired",
    "no-words": "no word fits",
    "two-passes": "both players passed",
}


def diagram(
    position: _board.Position,
    scoring: _board.Scoring,
    result: Outcome | None,
    must_pass: bool,
    with_score: bool,
) -> Diagram:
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
        Line(player, [(index, cell) for cell in cells])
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
        lines.append(Line(player, [(index, _CENTRE) for index in grids], "band"))
        numbers = "-".join(str(GRIDS[index]) for index in grids)
        captions.append(f"{player} has the line {numbers}.")
    lines.sort(key=lambda line: line.cells[0][0])

    if with_score:
        x, o = _board.points(*claims(board), first_line, scoring)
        first = f" {first_line} made the first line." if first_line else ""
        captions.append(f"Score ({scoring}): X {x}, O {o}.{first}")
    return Diagram("Pigpen tic-tac-toe", panels, captions, lines)


def _panel(index: int, grid: int, is_start: bool) -> Panel:
    is_retired = grid in _board.RETIRED
    if owner := _board.owner_of(grid):
        note = f" won by {owner}"
    else:
        note = " full" if is_retired else " start" if is_start else ""
    # Small letters stand apart from the capital X and O.
    cells = [
        holder(*marks_in(grid), cell) or ("." if is_retired else letter.lower())
        for cell, letter in enumerate(LETTERS)
    ]
    return Panel(
        f"{GRIDS[index]}{note}",
        cells,
        is_next=is_start,
        is_closed=is_retired,
        owner=owner,
        labels=LETTERS,
    )
