"""Pigpen boards for people to read."""

from pencilgames._base.diagrams import Panel, Picture, text_board
from pencilgames.pigpen._rules import legal_moves, outcome, scores
from pencilgames.pigpen._state import State
from pencilgames.pigpen._tables import GRIDS, LETTERS, PASS

_ENDINGS = {
    "all-retired": "every grid is retired",
    "no-words": "no word fits",
    "two-passes": "both players passed",
}


def as_text(state: State) -> str:
    return text_board(_panels(state), _captions(state))


def as_svg(state: State) -> str:
    picture = Picture(_panels(state), across=3)
    for grid in GRIDS:
        if owner := state.owner(grid):
            for line in state.lines_in(grid):
                picture.strike(owner, [(grid - 1, LETTERS.index(c)) for c in line])
            for grids in state.winning_lines:
                if grids[0] == grid:
                    picture.band(owner, [each - 1 for each in grids])
    return picture.svg("Pigpen tic-tac-toe", _captions(state))


def _panels(state: State) -> list[Panel]:
    start = None if outcome(state) else state.next_grid
    return [_panel(state, grid, grid == start) for grid in GRIDS]


def _panel(state: State, grid: int, is_start: bool) -> Panel:
    retired = grid not in state.active_grids
    if owner := state.owner(grid):
        heading = f"{grid} won by {owner}"
    else:
        heading = (
            f"{grid} full" if retired else f"{grid} start" if is_start else f"{grid}"
        )
    # Small letters stand apart from the capital X and O.
    cells = [
        state.mark_at(grid, letter) or ("." if retired else letter.lower())
        for letter in LETTERS
    ]
    return Panel(heading, cells, is_next=is_start, is_closed=retired)


def _captions(state: State) -> list[str]:
    if result := outcome(state):
        captions = [f"{result}: {_ENDINGS[result.reason]}."]
    elif legal_moves(state) == (PASS,):
        captions = [f"{state.turn} has no word and must pass ({PASS})."]
    else:
        route = " ".join(str(GRIDS[index]) for index in state._route)
        captions = [f"{state.turn} to move, through grids {route}."]
    if state.passes == 1 and not result:
        captions.append(f"{state.turn.opponent} passed; another pass ends the game.")
    for line in state.winning_lines:
        joined = "-".join(map(str, line))
        captions.append(f"{state.owner(line[0])} has the line {joined}.")
    x, o = scores(state)
    first = f" {state.first_line} made the first line." if state.first_line else ""
    return [*captions, f"Score ({state._rules.scoring}): X {x}, O {o}.{first}"]
