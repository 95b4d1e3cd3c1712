"""How a bot and a game reach another process."""

import ast
import contextlib
import functools
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Iterator, Mapping, Set
from concurrent.futures import Executor
from typing import NamedTuple

from pencilgames._core.errors import ArgumentError, how_to_install, quote
from pencilgames._system.user_code import game_files
from pencilgames.arena._options import Limits
from pencilgames.bots._loading import LazyBot


class LoadRequest(NamedTuple):
    """All that a process needs to load its bot. The setup and the bot are pickles."""

    setup: bytes
    bot: bytes
    limits: Limits
    # How to import the script's `__main__`, if the pickles refer to it.
    main_script: dict[str, str]
    # The files to run first, by the module names that the pickles know them under.
    game_files: dict[str, str]
    # A script may choose its bots' settings from this as it is imported.
    argv: list[str]


def load_requests(
    setup: object, bots: Mapping[str, object], forks: Set[str], limits: Limits
) -> dict[str, LoadRequest]:
    """The request for each bot. `forks` has the names of those that are forked."""
    pickled_setup = functools.cache(functools.partial(_pickled, "the game", setup))
    requests = {}
    for name in bots:
        game = pickled_setup(is_fork := name in forks)
        bot = _pickled(f"the bot {quote(name)}", bots[name], is_fork)
        needs_main = not is_fork and (b"__main__" in game or b"__main__" in bot)
        main = _main_script() if needs_main else {}
        files = {key: path for key, path in game_files.items() if key.encode() in game}
        requests[name] = LoadRequest(game, bot, limits, main, files, sys.argv)
    return requests


def _pickled(what: str, thing: object, for_fork: bool) -> bytes:
    """Pickle a bot or a game, by value if its process could not import it."""
    try:
        data = pickle.dumps(thing)
        if for_fork or b"__main__" not in data:
            return data
        cause: object = "it was defined in a notebook or at the prompt"
        if _main_script():
            if not any(name.encode() in data for name in _defined_under_the_guard()):
                return data
            cause = "it was defined under `if __name__ == '__main__':`"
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


def _defined_under_the_guard() -> Iterator[str]:
    """The script's functions and classes that importing it would not define."""
    with contextlib.suppress(OSError, SyntaxError, TypeError):
        for block in ast.parse(inspect.getsource(sys.modules["__main__"])).body:
            if isinstance(block, ast.If) and "__main__" in ast.unparse(block.test):
                for node in ast.walk(ast.Module(block.body, [])):
                    if isinstance(node, ast.FunctionDef | ast.ClassDef):
                        yield node.name


def unsendable(what: str, cause: object, cure: str = "") -> ArgumentError:
    """The error for a bot or game that can't reach another process."""
    return ArgumentError(
        f"{what} can't be sent to a worker ({cause}): keep open files and locks out "
        f"of it, and define it at the top level of an importable module{cure}"
    )


def _main_script() -> dict[str, str]:
    """How another interpreter can import `__main__`, in multiprocessing's words."""
    main = sys.modules["__main__"]
    if name := getattr(getattr(main, "__spec__", None), "name", ""):
        return {} if name.endswith("__main__") else {"init_main_from_name": name}
    path = getattr(main, "__file__", None) or ""
    is_file = os.path.isfile(path)
    return {"init_main_from_path": os.path.abspath(path)} if is_file else {}


def should_fork(bot: object) -> bool:
    """Whether a bot's process should be a fork, which sees all that we have set up."""
    import multiprocessing  # Slow to import, and most programs never need it.

    # Asking for the default context would fix it for the whole program.
    chosen = multiprocessing.get_start_method(allow_none=True)
    if isinstance(bot, LazyBot) or multiprocessing.current_process().daemon:
        return False
    if (chosen or multiprocessing.get_all_start_methods()[0]) != "fork":
        return False
    # A fork has none of its parent's threads, so a module that keeps some is imported
    # afresh. The main module is not, since it may have no guard against that.
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if module is None or module is sys.modules["__main__"]:
        return True
    kinds = (threading.Thread, Executor)
    return not any(issubclass(type(each), kinds) for each in vars(module).values())
