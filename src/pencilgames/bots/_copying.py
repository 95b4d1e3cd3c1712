"""Making a fresh copy of a bot for each game."""

import copy
import pickle
from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot

# Returns a fresh copy of a bot, for one game.
BotFactory: TypeAlias = Callable[[], Bot[Any]]


def copier(name: str, bot: Bot[Any]) -> BotFactory:
    """Return a function that gives fresh copies of a bot as it is now."""
    try:
        # Unpickling is several times as fast as a deep copy.
        return unpickler(pickle.dumps(bot))
    except Exception:
        try:
            return partial(copy.deepcopy, copy.deepcopy(bot))
        except Exception as error:
            raise ArgumentError(
                f"the bot {quote(name)} can't be copied for each game ({error}): "
                "open files, locks and the like in its first move, not in __init__"
            ) from error


def unpickler(data: bytes) -> BotFactory:
    """Return a function that unpickles a fresh copy of a bot on each call.

    One copy is made at once, so data that can't be unpickled fails here.
    """
    # Keeping the first copy alive keeps what the copies share, such as an engine.
    first = pickle.loads(data)

    def make(_kept: object = first) -> Any:
        return pickle.loads(data)

    return make
