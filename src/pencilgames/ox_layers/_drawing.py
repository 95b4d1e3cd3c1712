"""O-X Layers boards for people to read."""

from pencilgames._base.diagrams import Panel, Picture, text_board
from pencilgames.ox_layers._rules import outcome
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import INDEX, LAYERS

_HEADINGS = {"T": "T top", "M": "M middle", "B": "B bottom"}


def as_text(state: State) -> str:
    return text_board(_panels(state), _captions(state))


def as_svg(state: State) -> str:
    picture = Picture(_panels(state), across=3)
    for line in state.winning_lines:
        cells = [divmod(INDEX[cell], 9) for cell in line]
        picture.box(state.turn.opponent, cells)
        picture.strike(state.turn.opponent, cells)
    return picture.svg("O-X Layers", _captions(state))


def _panels(state: State) -> list[Panel]:
    return [
        Panel(
            f"{layer} next" if layer == state.next_layer else _HEADINGS[layer],
            [_cell(state, layer, number) for number in "123456789"],
            is_next=layer == state.next_layer,
        )
        for layer in LAYERS
    ]


def _cell(state: State, layer: str, number: str) -> str:
    if layer + number not in INDEX:
        return "#"
    return state.mark_at(layer + number) or number


def _captions(state: State) -> list[str]:
    if result := outcome(state):
        lines = " and ".join("-".join(line) for line in state.winning_lines)
        return [f"{result} with {lines}."]
    where = f"layer {state.next_layer}" if state.next_layer else "any layer"
    captions = [f"{state.turn} to move in {where}."]
    if state._theirs or state._first_move_sends:
        captions.append("Cells 1-3 send the reply to T, 4-6 to M, 7-9 to B.")
    return captions
