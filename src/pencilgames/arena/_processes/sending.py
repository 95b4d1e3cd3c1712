"""How a bot and a game reach another process."""

import ast
import contextlib
import functools
import inspect
import os
import pickle
import sys
import threading
from collections.abc import Mapping, Set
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
    # Our `sys.argv`, from which a script may choose its bots' settings when imported.
    argv: list[str]


def load_requests(
    setup: object, bots: Mapping[str, object], forks: Set[str], limits: Limits
) -> dict[str, LoadRequest]:
    """Make each bot's `LoadRequest`. `forks` names the bots whose processes fork."""
    pickler = _Pickler()
    # The setup is pickled at most twice: once for forks, and once for new interpreters.
    pickled_setups: dict[bool, bytes] = {}
    requests = {}
    for name, bot in bots.items():
        is_fork = name in forks
        if is_fork not in pickled_setups:
            pickled_setups[is_fork] = pickler.pickled("the game", setup, is_fork)
        pickled_setup = pickled_setups[is_fork]
        pickled_bot = pickler.pickled(f"the bot {quote(name)}", bot, is_fork)
        mentions_main = b"__main__" in pickled_setup or b"__main__" in pickled_bot
        needed_files = {
            module: path
            for module, path in game_files.items()
            if module.encode() in pickled_setup
        }
        requests[name] = LoadRequest(
            setup=pickled_setup,
            bot=pickled_bot,
            limits=limits,
            main_script=_main_script() if mentions_main and not is_fork else {},
            game_files=needed_files,
            argv=sys.argv,
        )
    return requests


class _Pickler:
    """Pickles one run's game and bots, parsing the main script at most once."""

    def pickled(self, what: str, thing: object, for_fork: bool) -> bytes:
        """Pickle a bot or a game, by value if its process could not import it.

        `what` names the thing in the `ArgumentError` that is raised if this fails.
        """
        cause: object
        try:
            data = pickle.dumps(thing)
            if for_fork or b"__main__" not in data:
                return data
            if not _main_script():
                cause = "it was defined in a notebook or at the prompt"
            elif any(name.encode() in data for name in self._names_under_the_guard):
                cause = "it was defined under `if __name__ == '__main__':`"
            else:
                return data
        except Exception as error:
            cause = error
        return _pickled_by_value(what, thing, cause)

    @functools.cached_property
    def _names_under_the_guard(self) -> list[str]:
        """The main script's functions and classes that an import would not define."""
        names = []
        with contextlib.suppress(OSError, SyntaxError, TypeError):
            script = ast.parse(inspect.getsource(sys.modules["__main__"]))
            for block in script.body:
                if isinstance(block, ast.If) and "__main__" in ast.unparse(block.test):
                    # The guard's `else` does run on import, so it is left out.
                    guarded = ast.Module(block.body, type_ignores=[])
                    for node in ast.walk(guarded):
                        if isinstance(node, ast.FunctionDef | ast.ClassDef):
                            names.append(node.name)
        return names


def _pickled_by_value(what: str, thing: object, cause: object) -> bytes:
    """Pickle a bot or a game with cloudpickle. `cause` is why `pickle` won't do."""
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


def _main_script() -> dict[str, str]:
    """Say how a new interpreter can import our `__main__`, or `{}` if it can't.

    The result is an argument for `multiprocessing.spawn.prepare`.
    """
    main = sys.modules["__main__"]
    spec = getattr(main, "__spec__", None)
    name = getattr(spec, "name", "")
    if name:
        return {} if name.endswith("__main__") else {"init_main_from_name": name}
    path = getattr(main, "__file__", None) or ""
    if os.path.isfile(path):
        return {"init_main_from_path": os.path.abspath(path)}
    return {}


def should_fork(bot: object) -> bool:
    """Whether a bot's process should be forked, and not start a new interpreter."""
    import multiprocessing  # Slow to import, and most programs never need it.

    # Asking for the default context would fix it for the whole program.
    chosen = multiprocessing.get_start_method(allow_none=True)
    if isinstance(bot, LazyBot) or multiprocessing.current_process().daemon:
        return False
    default = multiprocessing.get_all_start_methods()[0]
    if (chosen or default) != "fork":
        return False
    # A fork has none of its parent's threads, so a module that keeps some is imported
    # afresh. The main module is not, since it may have no guard against that.
    module = sys.modules.get(getattr(bot, "__module__", ""))
    if module is None or module is sys.modules["__main__"]:
        return True
    kinds = (threading.Thread, Executor)
    return not any(issubclass(type(each), kinds) for each in vars(module).values())
