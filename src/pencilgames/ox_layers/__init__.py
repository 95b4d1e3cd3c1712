"""O-X Layers: a 3x3x3 cube in which your row picks your opponent's layer."""

from pencilgames.ox_layers._game import OXLayers
from pencilgames.ox_layers._rules import State, apply_move, legal_moves, outcome

__all__ = ["OXLayers", "State", "apply_move", "legal_moves", "outcome"]
