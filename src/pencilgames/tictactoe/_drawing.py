"""Tic-tac-toe boards for people to read."""

from pencilgames._base.diagrams import Panel, Picture, text_board
from pencilgames.tictactoe._rules import outcome
from pencilgames.tictactoe._state import CELLS, State


def as_text(state: State) -> str:
    return text_board(_panels(state), _captions(state))


def as_svg(state: State) -> str:
    picture = Picture(_panels(state), across=1)
    for line in state.winning_lines:
        picture.strike(state.turn.opponent, [(0, CELLS.index(cell)) for cell in line])
    return picture.svg("Tic-tac-toe", _captions(state))


def _panels(state: State) -> list[Panel]:
    return [Panel("", [state.mark_at(cell) or cell for cell in CELLS])]


def _captions(state: State) -> list[str]:
    result = outcome(state)
    return [f"{result}." if result else f"{state.turn} to move."]
