"""Rules for Pigpen tic-tac-toe, O-X Layers and classic tic-tac-toe.

This module has the protocol and the errors. It also has `__version__` and the three
game classes, `Pigpen`, `OXLayers` and `TicTacToe`. The tools' modules, such as `bots`
and `records`, are its attributes too, and each is loaded when it is first used.
"""

import importlib
from typing import TYPE_CHECKING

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

# The tools are left out of `__all__`, so that `import *` doesn't load them all.
_TOOLS = (
    "adapters",
    "analysis",
    "arena",
    "bots",
    "cli",
    "puzzles",
    "records",
    "solver",
    "testing",
)

if TYPE_CHECKING:
    from pencilgames import adapters as adapters
    from pencilgames import analysis as analysis
    from pencilgames import arena as arena
    from pencilgames import bots as bots
    from pencilgames import cli as cli
    from pencilgames import puzzles as puzzles
    from pencilgames import records as records
    from pencilgames import solver as solver
    from pencilgames import testing as testing
else:
    # A type checker that saw this function would accept any misspelt name.
    def __getattr__(name: str) -> object:
        if name in _TOOLS:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *_TOOLS})
