"""Making a game from its typed name and options, and reading its position."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._registry import build_users_game, make_game, standard_name
from pencilgames._system.user_code import file_of, import_game_source
from pencilgames.records import Record


def is_python_name(text: str) -> bool:
    """Whether a GAME is `module:Name` or `file.py:Name`."""
    source, _, name = text.rpartition(":")
    return bool(source) and name.isidentifier()


def full_game_name(text: str) -> str:
    """Return the standard spelling of a GAME. A Python name is left as it is."""
    return text if is_python_name(text) else standard_name(text)


def file_of_game(text: str | None) -> str | None:
    """Return the path of a GAME's source file, or `None` if it is no Python name."""
    if text is None or not is_python_name(text):
        return None
    source, _, _ = text.rpartition(":")
    return file_of(source)


def with_option_pairs(options: dict[str, Any], pairs: Sequence[str]) -> dict[str, Any]:
    """Return a game's options with the NAME=VALUE of each `--option` added."""
    options = dict(options)
    for pair in pairs:
        name, equals_sign, text = pair.partition("=")
        if not (name and equals_sign):
            raise ArgumentError(f"--option takes NAME=VALUE, not {quote(pair)}")
        if name in options:
            raise ArgumentError(f"the option {quote(name)} is given twice")
        try:
            options[name] = json.loads(text)
        except (ValueError, RecursionError):
            options[name] = text
    return options


def game_maker(name: str) -> Callable[[Mapping[str, Any]], Game[Any]]:
    """Return a function that makes the named game from its options.

    A user's code is imported at the first call, and only once.
    """
    if not is_python_name(name):
        return lambda options: make_game(name, **options)
    source, _, class_name = name.rpartition(":")

    @functools.cache
    def load_class() -> Any:
        return getattr(import_game_source(source), class_name)

    return functools.partial(build_users_game, name, load_class)


def read_position(game: Game[S], text: str) -> S:
    """Return the state that a one-line position stands for."""
    parse_state = getattr(game, "parse_state", None)
    if not parse_state:
        raise ArgumentError("to read a position, the game needs a parse_state method")
    state: S = parse_state(text)
    return state


def setup_at(game: Game[S], position: str | None) -> Record[S]:
    """Return a record with no moves, which starts at a typed position if given one."""
    start = None if position is None else read_position(game, position)
    return Record(game, start=start)
