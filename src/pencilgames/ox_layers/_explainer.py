"""The rules of O-X Layers, in words for a person at the terminal."""

from collections.abc import Sequence

from pencilgames._core.explainer import Explainer
from pencilgames._text.typed import plain_characters, unwrap_move
from pencilgames.ox_layers._rules import State

_SUMMARY = """\
Three grids are stacked into a cube with no centre: top, middle and bottom.
Your row picks your opponent's layer: 1-3 send them to T, 4-6 to M, 7-9 to B.
Three in a straight line win, within a layer or through all three."""


class OXLayersExplainer(Explainer[State]):
    """Explains O-X Layers under one setting of its option."""

    def __init__(self, first_move_sends: bool) -> None:
        self._first_move_sends = first_move_sends

    def example_move(self, legal: Sequence[str]) -> str:
        return "a layer and a cell, such as T5"

    def in_full(self, typed: str, legal: Sequence[str]) -> str:
        """Put the layer before a bare cell number, if there is no choice of layer."""
        cell = unwrap_move(typed)
        layers = {move[0] for move in legal}
        if not cell.isdecimal() or len(layers) != 1:
            return typed
        # Text round the cell, such as a move number, is kept so that it can be checked.
        before, _, after = plain_characters(typed).rpartition(cell)
        return before + layers.pop() + cell + after

    def summary(self) -> str:
        return _SUMMARY

    def further_rules(self) -> list[str]:
        free = "move" if self._first_move_sends else "two moves"
        return [
            f"The first {free} may go anywhere, and so may a player who is sent to a "
            "full layer. Where you have no choice of layer, just type the number.",
            "A line through the layers goes straight down, as T1 M1 B1, or slantwise, "
            "as T1 M2 B3 or T1 M4 B7. No line passes through the missing centre, M5.",
        ]
