"""Checks on the arguments of public functions. Most raise `ArgumentError`."""

from collections.abc import Callable, Collection, Iterable
from math import inf
from types import UnionType

from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote


def check_that(name: str, value: object, is_right: bool, what: str) -> None:
    """Raise `ArgumentError` unless `is_right`, saying `what` the argument must be."""
    if not is_right:
        raise _refusal(name, value, what)


def _refusal(name: str, value: object, what: str) -> ArgumentError:
    return ArgumentError(f"{name} must be {what}, not {quote(value)}")


def check_type(name: str, value: object, kind: type | UnionType, what: str) -> None:
    if not isinstance(value, kind):
        raise _refusal(name, value, what)


def check_is_list(name: str, value: object, items: str) -> None:
    """Refuse an argument that is not iterable, or that is a single string."""
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    check_that(name, value, is_list, f"a list of {items}")


def check_given(check: Callable[[str, object], None], **values: object) -> None:
    """Run a check on each of these keyword arguments that is not `None`."""
    for name, value in values.items():
        if value is not None:
            check(name, value)


def check_choice(name: str, value: object, choices: Collection[object]) -> None:
    """Refuse a value that is not one of the choices, and list them."""
    # The type test keeps 1 from passing as True.
    if not any(isinstance(value, type(each)) and value == each for each in choices):
        listed = ", ".join(map(repr, choices))
        raise _refusal(name, value, f"one of {listed}")


def check_count(name: str, value: object, least: int = 1) -> None:
    """Refuse anything but a whole number from `least` up."""
    if not (isinstance(value, int) and type(value) is not bool and value >= least):
        raise _refusal(name, value, f"a whole number, {least} or more")


def check_seconds(name: str, value: object) -> None:
    """Refuse anything but a finite time above zero."""
    is_right = isinstance(value, int | float) and value is not True and 0 < value < inf
    check_that(name, value, is_right, "a finite number above zero")


def check_seed(seed: object) -> None:
    """Refuse anything but a whole number or `None`."""
    check_that("seed", seed, seed is None or type(seed) is int, "a whole number")


def check_is_text(**values: object) -> None:
    """Refuse any of these keyword arguments that is not a string."""
    for name, value in values.items():
        if not isinstance(value, str):
            raise _refusal(name, value, "a string")


def check_is_callable(name: str, value: object) -> None:
    """Refuse a class, or anything that can't be called."""
    is_right = callable(value) and not isinstance(value, type)
    check_that(name, value, is_right, "callable, and no class")


def check_is_game(game: object) -> None:
    """Refuse a game's class, or anything else that is plainly not a game."""
    if isinstance(game, type) or not hasattr(game, "apply_move"):
        raise ArgumentError(f"expected a game, such as Pigpen(), not {quote(game)}")


def check_is_bot(name: str, bot: object) -> None:
    """Refuse a bot's class, or anything that can't be called."""
    if isinstance(bot, type):
        raise ArgumentError(f"the bot {quote(name)} is a class: pass {bot.__name__}()")
    check_is_callable(f"the bot {quote(name)}", bot)


def check_is_string(move: object) -> str:
    """Return a move, or raise `IllegalMoveError` if it is not even a string."""
    if not isinstance(move, str):
        message = f"a move must be a string, not {quote(move)}"
        raise IllegalMoveError(move, message, reason="not-a-string")
    return move
