"""Reading and writing O-X Layers moves and positions."""

from pencilgames._base import notation
from pencilgames._base.errors import IllegalMoveError, quote
from pencilgames._base.protocol import X
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import CUBE, INDEX, LINES, SENDS_TO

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


def format_state(state: State) -> str:
    layers = notation.write_grids(*state._x_and_o(), 3)
    layers = f"{layers[:_CENTRE_AT]}#{layers[_CENTRE_AT + 1 :]}"
    return f"{layers} {state.turn} {state.next_layer or '-'}"


def parse_state(text: str, first_move_sends: bool) -> State:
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
    regions = [0] if winner else _possible_regions(mine, theirs, first_move_sends)
    states = [State(mine, theirs, region, first_move_sends) for region in regions]
    by_layer = {state.next_layer or "-": state for state in states}
    if layer not in by_layer:
        fits = " or ".join(map(repr, sorted(by_layer)))
        message = f"no last move leads to {layer!r} on this board, only to {fits}"
        raise notation.field_error("required layer", message)
    return by_layer[layer]


def _possible_regions(mine: int, theirs: int, first_move_sends: bool) -> list[int]:
    """Where the mover was sent, for each mark that may have been the last."""
    if not theirs or not (mine or first_move_sends):
        return [CUBE]
    sent = [SENDS_TO[cell] for cell in INDEX.values() if theirs >> cell & 1]
    return [layer if layer & ~(mine | theirs) else CUBE for layer in sent]
