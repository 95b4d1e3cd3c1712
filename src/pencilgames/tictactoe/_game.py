"""Tic-tac-toe bound to the protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from pencilgames._base.errors import foreign_state
from pencilgames._base.notation import parse_with
from pencilgames._base.protocol import Game, Player
from pencilgames.extras import Planes
from pencilgames.tictactoe import _extras, _notation, _rules
from pencilgames.tictactoe._state import CELLS, State

_START = State(0, 0)


@attrs.frozen
class TicTacToe(Game[State]):
    """Classic tic-tac-toe. It has no options, and meets `extras.FullGame`."""

    @property
    def name(self) -> str:
        """`"tictactoe"`."""
        return "tictactoe"

    @property
    def options(self) -> dict[str, Any]:
        """An empty dict."""
        return {}

    def initial_state(self) -> State:
        """Return the empty grid, with X to move."""
        return _START

    def current_player(self, state: State, /) -> Player:
        """Return whose turn it is."""
        return self._own(state).turn

    # A state carries its rules, so the pure functions serve as they are.
    legal_moves = staticmethod(_rules.legal_moves)
    """The function `tictactoe.legal_moves`."""
    apply_move = staticmethod(_rules.apply_move)
    """The function `tictactoe.apply_move`."""
    outcome = staticmethod(_rules.outcome)
    """The function `tictactoe.outcome`."""

    def parse_move(self, text: str, /) -> str:
        """Return the cell that `text` names, or raise `NotationError`."""
        return parse_with(_notation.read_move, text)

    def format_state(self, state: State, /) -> str:
        """Return the position as one line: the grid and the turn."""
        return _notation.format_state(self._own(state))

    def parse_state(self, text: str, /) -> State:
        """Return the state that `format_state` wrote, or raise `NotationError`."""
        return _notation.parse_state(text)

    def evaluate(self, state: State, /) -> float:
        """Guess the mover's lead from the lines that each player can still make."""
        return _extras.evaluate(self._own(state))

    def all_moves(self) -> tuple[str, ...]:
        """Return the nine cells in reading order."""
        return CELLS

    def observe(self, state: State, /) -> Planes:
        """Return 3 planes of 3 rows by 3 columns, from the mover's side."""
        return _extras.observe(self._own(state))

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Return the eight turns and mirror images, each with its map of moves."""
        return _extras.symmetries(self._own(state))

    def _own(self, state: State) -> State:
        if not isinstance(state, State):
            raise foreign_state(state, "tic-tac-toe")
        return state
