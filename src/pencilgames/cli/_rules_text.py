"""The rules in words, for a person at the prompt."""

import textwrap
from typing import Any

from pencilgames._core.abilities import has_built_in_rules
from pencilgames._core.protocol import Game
from pencilgames.ox_layers import OXLayers
from pencilgames.pigpen import PASS, Pigpen

_PIGPEN = """\
A word puts one mark in each grid in turn: from grid 1, BAD takes b in grid 1,
a in 2 and d in 3. The cells must be free. The next word starts where it ended.
Three in a line win a grid. When no word fits, whoever has more {prize} wins."""
_OX_LAYERS = """\
Three grids are stacked into a cube with no centre: top, middle and bottom.
Your row picks your opponent's layer: 1-3 send them to T, 4-6 to M, 7-9 to B.
Three in a straight line win, within a layer or through all three."""


def summary(game: Game[Any]) -> str:
    """Up to three lines on how a move lands and who wins, for one of our games."""
    if not has_built_in_rules(game):
        return ""
    if isinstance(game, Pigpen):
        return _PIGPEN.format(prize="grids" if game.scoring == "basic" else "points")
    if isinstance(game, OXLayers):
        return _OX_LAYERS
    return "Take turns to mark a free cell. Three in a line win."


def in_full(game: Game[Any]) -> str:
    if not (short := summary(game)):
        return "This game's rules are its own. Type moves to see what can be played."
    rest = []
    if isinstance(game, Pigpen):
        rest = _pigpen(game)
    elif isinstance(game, OXLayers):
        free = "move" if game.first_move_sends else "two moves"
        rest = [
            f"The first {free} may go anywhere, and so may a player who is sent to a "
            "full layer. Where you have no choice of layer, just type the number.",
            "A line through the layers goes straight down, as T1 M1 B1, or slantwise, "
            "as T1 M2 B3 or T1 M4 B7. No line passes through the missing centre, M5.",
        ]
    return "\n".join([short, *(textwrap.fill(each, 79) for each in rest)])


def _pigpen(game: Pigpen) -> list[str]:
    lap = "may come back to a grid" if game.lapping else "may not mark a grid twice"
    passing = f"You may always pass with {PASS}, and two passes in a row end the game."
    if game.passing == "forced":
        passing = (
            "You must play a word if one fits, however rare: type moves to list them. "
            f"If only your opponent has a word, you must pass: type {PASS}."
        )
    lines = " The game's first line of three won grids scores 5, and each later one 3."
    return [
        "A word has two or more of the letters A to I, and may be played more than "
        "once. After BAD, the next word starts in grid 3. The board shows the last "
        "move in brackets.",
        f"After grid 9 comes grid 1, and a long word {lap}. A grid that is won or full "
        "is retired at once, and words skip it.",
        passing,
        "The game ends when neither player has a word. Each won grid scores 1."
        f"{lines if game.scoring == 'advanced' else ''} Equal points are a draw.",
    ]
