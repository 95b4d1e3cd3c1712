"""Rules for Pigpen tic-tac-toe, O-X Layers and classic tic-tac-toe.

This module has the protocol and the errors. It also has `__version__` and the three
game classes, `Pigpen`, `OXLayers` and `TicTacToe`.
"""

from pencilgames import drawing, extras, lines, ox_layers, pigpen, tictactoe
from pencilgames._core.errors import (
    ArgumentError,
    IllegalMoveError,
    NotationError,
    PencilGamesError,
)
from pencilgames._core.protocol import Bot, Game, Outcome, Player
from pencilgames._registry import make_game
from pencilgames.ox_layers import OXLayers
from pencilgames.pigpen import Pigpen
from pencilgames.tictactoe import TicTacToe

__version__ = "0.5.0"

__all__ = [
    "ArgumentError",
    "Bot",
    "Game",
    "IllegalMoveError",
    "NotationError",
    "OXLayers",
    "Outcome",
    "PencilGamesError",
    "Pigpen",
    "Player",
    "TicTacToe",
    "drawing",
    "extras",
    "lines",
    "make_game",
    "ox_layers",
    "pigpen",
    "tictactoe",
]
