"""Connect Four: drop marks into columns, and be the first to get four in a line."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import pencilgames as pg
from pencilgames.drawing import Diagram
from pencilgames.lines import winning_lines


class State(NamedTuple):
    """A state must be immutable, hashable and picklable, as a tuple is."""

    cells: str  # One of ".XO" for each cell, row by row from the top.
    winner: pg.Player | None = None


@cache
def lines_through(rows: int, columns: int) -> list[list[tuple[int, ...]]]:
    """For each cell, the lines of four that it is in."""
    lines = winning_lines((rows, columns), 4)
    return [[line for line in lines if at in line] for at in range(rows * columns)]


@dataclass(frozen=True)
class ConnectFour(pg.Game[State]):
    rows: int = 6
    columns: int = 7

    def __post_init__(self) -> None:
        if not all(type(n) is int and 4 <= n <= 9 for n in (self.rows, self.columns)):
            raise pg.ArgumentError("rows and columns must be whole numbers from 4 to 9")

    def initial_state(self) -> State:
        return State("." * self.rows * self.columns)

    def current_player(self, state: State) -> pg.Player:
        is_x = state.cells.count("X") == state.cells.count("O")
        return pg.Player.X if is_x else pg.Player.O

    def legal_moves(self, state: State) -> list[str]:
        top_row = "" if state.winner else state.cells[: self.columns]
        return [str(number) for number, cell in enumerate(top_row, 1) if cell == "."]

    def apply_move(self, state: State, move: str) -> State:
        if move not in self.legal_moves(state):
            message = f"{move!r} is not a column with room in it"
            raise pg.IllegalMoveError(move, message, reason="no-room")
        player, column = self.current_player(state), int(move) - 1
        row = state.cells[column :: self.columns].rindex(".")
        at = row * self.columns + column
        cells = state.cells[:at] + player + state.cells[at + 1 :]
        for a, b, c, d in lines_through(self.rows, self.columns)[at]:
            if cells[a] == cells[b] == cells[c] == cells[d]:
                return State(cells, player)
        return State(cells)

    def outcome(self, state: State) -> pg.Outcome | None:
        if state.winner:
            return pg.Outcome(state.winner, reason="line")
        return None if "." in state.cells else pg.Outcome(None, reason="full-board")

    # Those five methods are all that a game needs. The rest are optional extras.

    @property
    def name(self) -> str:
        """It must equal the name of the entry point in pyproject.toml."""
        return "connect-four"

    @property
    def options(self) -> dict[str, int]:
        """A record keeps these, and passes them to the class when it is read."""
        return {"rows": self.rows, "columns": self.columns}

    def evaluate(self, state: State) -> float:
        """Guess the mover's lead. A cell is worth more the more lines it is in."""
        mover = self.current_player(state)
        worth = lines_through(self.rows, self.columns)
        return sum(
            len(lines) if cell == mover else -len(lines)
            for cell, lines in zip(state.cells, worth)
            if cell != "."
        )

    def diagram(self, state: State) -> Diagram:
        """This gives the game its text boards, pictures and replays."""
        starts = range(0, len(state.cells), self.columns)
        rows = [state.cells[start : start + self.columns] for start in starts]
        numbers = "123456789"[: self.columns]
        outcome = self.outcome(state)
        caption = f"{outcome}." if outcome else f"{self.current_player(state)} to move."
        return Diagram.from_rows([*rows, numbers], caption=caption)
