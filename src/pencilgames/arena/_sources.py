"""Where a bot comes from, and how it reaches another process."""

import abc
import copy
import os
import pickle
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import Any, TypeAlias

from pencilgames._core.errors import ArgumentError, how_to_install
from pencilgames._core.protocol import Bot

# Makes a fresh bot for one game.
BotFactory: TypeAlias = Callable[[], Bot[Any]]


class Source(abc.ABC):
    """A bot that only its own process ever loads, such as a student's file.

    Attributes:
        is_optional: Whether the rest of the field plays if this bot can't be loaded.
    """

    is_optional = False

    @abc.abstractmethod
    def load(self, game: object) -> BotFactory:
        """Import the bot."""

    def __call__(self, game: Any, state: Any, rng: Any) -> str:
        raise TypeError("a source must be loaded before it plays")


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
                f"the bot {name!r} can't be copied for each game ({error}): "
                "open files, locks and the like in its first move, not in __init__"
            ) from error


def unpickler(data: bytes) -> BotFactory:
    """Return a function that unpickles a bot. It has been tried once."""
    # Keeping the first copy alive keeps what the copies share, such as an engine.
    first = pickle.loads(data)

    def make(_kept: object = first) -> Any:
        return pickle.loads(data)

    return make


def pack(what: str, thing: object, for_fork: bool) -> bytes:
    """Pickle a bot or a game, by value if its process could not import it."""
    try:
        data = pickle.dumps(thing)
        if for_fork or not refers_to_main(data) or main_script():
            return data
        cause: object = "it was defined in a notebook or at the prompt"
    except Exception as error:
        cause = error
    try:
        import cloudpickle
    except ImportError:
        cure = f", or install {how_to_install('cloudpickle')}"
        raise unsendable(what, cause, cure) from None
    try:
        return bytes(cloudpickle.dumps(thing))
    except Exception as error:
        raise unsendable(what, error) from None


def unsendable(what: str, cause: object, cure: str = "") -> ArgumentError:
    """The error for a bot or game that can't reach another process."""
    return ArgumentError(
        f"{what} can't be sent to a worker ({cause}): keep open files and locks out "
        f"of it, and define it at the top level of an importable module{cure}"
    )


def refers_to_main(*pickles: bytes) -> bool:
    return any(b"__main__" in data for data in pickles)


def main_script() -> dict[str, str]:
    """How another interpreter can import `__main__`, in multiprocessing's words."""
    main = sys.modules["__main__"]
    if name := getattr(getattr(main, "__spec__", None), "name", ""):
        return {} if name.endswith("__main__") else {"init_main_from_name": name}
    path = getattr(main, "__file__", None) or ""
    return (
        {"init_main_from_path": os.path.abspath(path)} if os.path.isfile(path) else {}
    )


def should_fork(bot: object) -> bool:
    """Whether a bot's process should be a fork, which sees all that we have set up."""
    import multiprocessing  # Slow to import, and most programs never need it.

    # Asking for the default context would fix it for the whole program.
    chosen = multiprocessing.get_start_method(allow_none=True)
    if isinstance(bot, Source) or multiprocessing.current_process().daemon:
        return False
    if (chosen or multiprocessing.get_all_start_methods()[0]) != "fork":
        return False
    # A fork has none of its parent's threads, so a module that keeps some is imported
    # afresh. The main module is not, since it may have no guard against that.
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if module is None or module.__name__ == "__main__":
        return True
    kinds = (threading.Thread, Executor)
    return not any(issubclass(type(each), kinds) for each in vars(module).values())
