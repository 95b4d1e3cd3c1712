"""Classic tic-tac-toe: the smallest example of the protocol."""

from pencilgames.tictactoe._game import TicTacToe
from pencilgames.tictactoe._rules import apply_move, legal_moves, outcome
from pencilgames.tictactoe._state import State

__all__ = ["State", "TicTacToe", "apply_move", "legal_moves", "outcome"]
