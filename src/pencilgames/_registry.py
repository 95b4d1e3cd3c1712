"""The one module that names the built-in games."""

from typing import Any

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.user_input import did_you_mean, letters_and_digits
from pencilgames.extras import FullGame
from pencilgames.ox_layers import OXLayers
from pencilgames.pigpen import Pigpen
from pencilgames.pigpen._lexicon import read_lexicon as read_lexicon
from pencilgames.tictactoe import TicTacToe

GAMES: dict[str, type[Pigpen | OXLayers | TicTacToe]] = {
    "pigpen": Pigpen,
    "ox-layers": OXLayers,
    "tictactoe": TicTacToe,
}


_OTHER_NAMES = {
    "pigpentictactoe": "pigpen",
    "oxlayer": "ox-layers",
    "classictictactoe": "tictactoe",
    "ticktacktoe": "tictactoe",
    "noughtsandcrosses": "tictactoe",
}


def standard_name(typed: object) -> str:
    """The name of the built-in game that is meant, however it is spelt."""
    text = typed if isinstance(typed, str) else ""
    names = {letters_and_digits(name): name for name in GAMES} | _OTHER_NAMES
    if letters_and_digits(text) not in names:
        raise ArgumentError(
            f"unknown game {quote(typed)}{did_you_mean(text, GAMES)}: "
            f"the game must be one of {', '.join(map(repr, GAMES))}"
        )
    return names[letters_and_digits(text)]


def option_names(name: str) -> list[str]:
    """The options that a built-in game takes."""
    return [field.name for field in attrs.fields(GAMES[name]) if field.init]


def make_game(name: str, /, **options: Any) -> FullGame[Any]:
    """Build a built-in game from its name and options.

    For each of them, `make_game(game.name, **game.options) == game`.

    Args:
        name: `"pigpen"`, `"ox-layers"` or `"tictactoe"`. Letter case, spaces and
            punctuation are ignored.
        **options: The keyword arguments of that game's class.

    Returns:
        The game.

    Raises:
        ArgumentError: A name or value is unknown. The message lists the right ones.

    Examples:
        >>> from pencilgames import make_game
        >>> make_game("ox-layers", first_move_sends=False)
        OXLayers(first_move_sends=False)
    """
    name = standard_name(name)
    known = option_names(name)
    for option in options:
        if option not in known:
            right = f"its options are {', '.join(known)}" if known else "it has none"
            raise ArgumentError(f"{name} has no option {quote(option)}: {right}")
    return GAMES[name](**options)
