"""Reading the O-X Layers moves and positions that people type."""

import re

from pencilgames._core.protocol import X
from pencilgames._grids import notation
from pencilgames.ox_layers._rules import (
    CUBE,
    INDEX,
    LAYER_BITS,
    LINES,
    SENDS_TO,
    State,
    read_move,
)

# Where the missing centre, M5, comes in the text of the three layers.
_CENTRE_AT = len("........./....")
_TYPED_CELL = re.compile(r"(?P<layer>[TMB]|TOP|MIDDLE|BOTTOM)[ -]{0,3}(?P<number>\d)")


def read_typed_move(text: object) -> str:
    """Read a cell such as "T5", which may also be written "T 5", "T-5" or "top 5"."""
    found = _TYPED_CELL.fullmatch(notation.move_text(text))
    if not found:
        return read_move(text)
    initial = found["layer"][0]
    return read_move(initial + found["number"])


def read_position(text: str, first_move_sends: bool) -> State:
    """Parse a position, and check that its marks, turn and layer agree."""
    fields = ("layers", "turn", "required layer")
    layers, turn, layer = notation.split_fields(text, fields)
    x, o = notation.read_grids("layers", layers.replace("#", ".", 1), 3)
    if layers[_CENTRE_AT] != "#":
        raise notation.field_error("layers", "M5 does not exist, and must be '#'")
    winner = notation.find_winner("layers", x, o, LINES)
    notation.check_alternation("layers", x, o, turn, winner)
    notation.read_choice("required layer", layer, "TMB-")

    mine, theirs = (x, o) if turn == X else (o, x)
    free = CUBE - x - o
    choices = {"-": 0} if winner else _possible_layers(theirs, free, first_move_sends)
    if layer not in choices:
        fits = " or ".join(map(repr, sorted(choices)))
        message = f"no last move leads to {layer!r} on this board, only to {fits}"
        raise notation.field_error("required layer", message)
    required = None if layer == "-" else layer
    return State(mine, theirs, choices[layer], required, first_move_sends)


def _possible_layers(last_mover: int, free: int, first_sends: bool) -> dict[str, int]:
    """Map each layer that the last move could have sent to, to its playable cells.

    `last_mover` is the bit set of that player's cells. The key "-" is a free choice.
    """
    moves_played = (CUBE - free).bit_count()
    if moves_played == 0 or (moves_played == 1 and not first_sends):
        return {"-": free}
    sent_to = {SENDS_TO[cell] for cell in INDEX.values() if last_mover >> cell & 1}
    choices = {}
    for layer in sent_to:
        if cells := free & LAYER_BITS[layer]:
            choices[layer] = cells
        else:  # A player who is sent to a full layer may go anywhere.
            choices["-"] = free
    return choices
