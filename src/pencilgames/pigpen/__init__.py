"""Pigpen tic-tac-toe: words spelt across nine mini-grids."""

from pencilgames.pigpen._board import PASS
from pencilgames.pigpen._game import Pigpen
from pencilgames.pigpen._grid_evaluation import GridEvaluation
from pencilgames.pigpen._lexicon import Lexicon
from pencilgames.pigpen._reconstruct import reconstruct
from pencilgames.pigpen._rules import (
    State,
    apply_move,
    legal_moves,
    outcome,
    placements,
    scores,
)
from pencilgames.pigpen._trace import Trace, trace

__all__ = [
    "PASS",
    "GridEvaluation",
    "Lexicon",
    "Pigpen",
    "State",
    "Trace",
    "apply_move",
    "legal_moves",
    "outcome",
    "placements",
    "reconstruct",
    "scores",
    "trace",
]
