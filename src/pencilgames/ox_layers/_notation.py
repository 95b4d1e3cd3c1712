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

_CENTRE_AT = len("........./....")
_TYPED_CELL = re.compile(r"(?P<layer>[TMB]|TOP|MIDDLE|BOTTOM)[ -]{0,3}(?P<number>\d)")


def read_typed_move(text: object) -> str:
    """Read a cell such as "T5", which may also be written "T 5", "T-5" or "top 5"."""
    found = _TYPED_CELL.fullmatch(notation.move_text(text))
    return read_move(found["layer"][0] + found["number"] if found else text)


def read_position(text: str, first_move_sends: bool) -> State:
    fields = "layers", "turn", "required layer"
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
    """Map each layer that the last move could have sent to, to its free cells."""
    if (CUBE - free).bit_count() <= (0 if first_sends else 1):
        return {"-": free}
    sent = {SENDS_TO[cell] for cell in INDEX.values() if last_mover >> cell & 1}
    room = {layer: free & LAYER_BITS[layer] for layer in sent}
    return {layer if cells else "-": cells or free for layer, cells in room.items()}
