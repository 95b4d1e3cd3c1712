"""Reading and writing O-X Layers moves and positions."""

from collections.abc import Sequence

from pencilgames._core.errors import IllegalMoveError, quote
from pencilgames._core.protocol import Player, X
from pencilgames._grids import notation
from pencilgames._grids.tables import FULL
from pencilgames.ox_layers._board import CUBE, INDEX, LAYER_BITS, LINES, SENDS_TO

_CENTRE_AT = len("........./....")


def read_move(move: object) -> str:
    cell = notation.move_text(move)
    if cell == "M5":
        message = "M5 is the centre of the cube, which does not exist"
        raise IllegalMoveError(move, message, reason="missing-centre")
    if cell not in INDEX:
        message = (
            f"{quote(move)} is not a cell: "
            "give a layer (T, M or B) and a number from 1 to 9, such as T5"
        )
        raise IllegalMoveError(move, message, reason="unreadable")
    return cell


def read_typed_move(text: object) -> str:
    cell = notation.move_text(text)
    has_gap = len(cell) in (3, 4) and not cell[1:-1].strip(" -")
    return read_move(cell[0] + cell[-1] if has_gap else text)


def write_layers(x: int, o: int) -> tuple[str, ...]:
    top, middle, bottom = (
        notation.grid_text(x >> n & FULL, o >> n & FULL) for n in (0, 9, 18)
    )
    return top, f"{middle[:4]}#{middle[5:]}", bottom


def write_position(layers: Sequence[str], turn: Player, next_layer: str | None) -> str:
    return f"{'/'.join(layers)} {turn} {next_layer or '-'}"


def read_position(
    text: str, first_move_sends: bool
) -> tuple[int, int, int, str | None]:
    """Return the cells of the mover, of the opponent and in play, and the layer."""
    layers, turn, layer = notation.split_fields(
        text, ("layers", "turn", "required layer")
    )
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
    return mine, theirs, choices[layer], None if layer == "-" else layer


def _possible_layers(
    last_mover: int, free: int, first_move_sends: bool
) -> dict[str, int]:
    """Map each layer that the last move could have sent to, to its free cells."""
    if (CUBE - free).bit_count() <= (0 if first_move_sends else 1):
        return {"-": free}
    sent = {SENDS_TO[cell] for cell in INDEX.values() if last_mover >> cell & 1}
    room = {layer: free & LAYER_BITS[layer] for layer in sent}
    return {layer if cells else "-": cells or free for layer, cells in room.items()}
