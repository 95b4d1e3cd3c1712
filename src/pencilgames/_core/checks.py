"""Checks on the arguments of public functions. Most raise `ArgumentError`."""

from collections.abc import Collection

from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a value that is not one of the choices, and list them."""
    # The type test keeps 1 from passing as True.
    if not any(isinstance(value, type(each)) and value == each for each in choices):
        listed = ", ".join(map(repr, choices))
        raise ArgumentError(f"{name} must be one of {listed}, not {quote(value)}")


def check_count(name: str, value: object, least: int = 1) -> None:
    """Refuse anything but a whole number from `least` up."""
    if isinstance(value, bool) or not isinstance(value, int) or value < least:
        raise ArgumentError(
            f"{name} must be a whole number, {least} or more, not {quote(value)}"
        )


def check_seconds(name: str, value: object) -> None:
    """Refuse anything but a finite time above zero."""
    if (
        isinstance(value, bool)
        or not isinstance(value, int | float)
        or not 0 < value < float("inf")
    ):
        raise ArgumentError(
            f"{name} must be a finite number above zero, not {quote(value)}"
        )


def check_seed(seed: object) -> None:
    """Refuse anything but a whole number or `None`."""
    if seed is not None and type(seed) is not int:
        raise ArgumentError(f"seed must be a whole number, not {quote(seed)}")


def check_is_text(**values: object) -> None:
    """Refuse any of these that is not a string."""
    for name, value in values.items():
        if not isinstance(value, str):
            raise ArgumentError(f"{name} must be a string, not {quote(value)}")


def check_is_callable(name: str, value: object) -> None:
    """Refuse a class, or anything that can't be called."""
    if isinstance(value, type) or not callable(value):
        raise ArgumentError(
            f"{name} must be callable, and no class, not {quote(value)}"
        )


def check_is_game(game: object) -> None:
    """Refuse a game's class, or anything else that is plainly not a game."""
    if isinstance(game, type) or not hasattr(game, "apply_move"):
        raise ArgumentError(f"expected a game, such as Pigpen(), not {quote(game)}")


def check_is_bot(name: str, bot: object) -> None:
    """Refuse a bot's class, or anything that can't be called."""
    if isinstance(bot, type):
        raise ArgumentError(f"the bot {quote(name)} is a class: pass {bot.__name__}()")
    if not callable(bot):
        raise ArgumentError(f"the bot {quote(name)} must be callable, not {quote(bot)}")


def check_is_string(move: object) -> str:
    """Return a move, or raise `IllegalMoveError` if it is not even a string."""
    if not isinstance(move, str):
        message = f"a move must be a string, not {quote(move)}"
        raise IllegalMoveError(move, message, reason="not-a-string")
    return move
