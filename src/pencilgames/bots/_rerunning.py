"""Running the file of a bot that can't be copied, to get a fresh bot for each game."""

import contextlib
import gc
import importlib.util
import os
import sys
import threading
import weakref
from collections.abc import Callable, Iterator
from pathlib import Path
from types import MethodType, ModuleType
from typing import Any

from pencilgames._core.errors import ForfeitError
from pencilgames._core.protocol import Bot

# Beyond these, earlier runs have left enough behind to make a new process worthwhile.
_MOST_LIVE_RUNS = 2
_MOST_THREADS = 32
# A run changes `sys.modules` for a moment, so an executor's threads must take turns.
_lock = threading.RLock()


class _Marker:
    """It lives as long as the globals of one run, which can't be watched directly."""


class Rerunner:
    """Runs a module's code in a new module for each call, and returns the bot in it.

    The modules that the code imports are not run again, unless they hold the bot too.
    """

    def __init__(
        self,
        module: ModuleType,
        name: str,
        *,
        folder: Path | None,
        is_alone: bool,
        is_importable: bool,
    ) -> None:
        """Each run starts in `folder`, if there is one.

        Unless the bot `is_alone` in its process, the user may have imported any module
        that can be imported, and such a module is put back after each run.
        """
        spec: Any = module.__spec__
        get_code = getattr(getattr(spec, "loader", None), "get_code", None)
        # The code is read now, so that editing the file can't change a run's bot.
        code = get_code(spec.name) if get_code else None
        if code is None:
            raise _refusal(name, "its module has no Python code to run again")
        self._code = code
        self._spec = spec
        self._name = name
        self._is_alone = is_alone
        self._is_shared = is_importable and not is_alone
        self._folder = folder
        first = _owner_of(getattr(module, name))
        self._first = _reference_to(first)
        self._holders = _other_modules_that_hold(first, spec.name)
        self._live_runs = weakref.WeakSet[_Marker]()
        self._forget_the_last_run()

    def __call__(self) -> Bot[Any]:
        with _lock:
            self._forget_the_last_run()
            bot: Bot[Any] = getattr(self._run(), self._name)
        if _owner_of(bot) is self._first():
            raise _refusal(self._name, "running its file again gives the same object")
        return bot

    def has_left_much_behind(self) -> bool:
        """Whether earlier runs are piling up, as they do if their threads never end."""
        has_many_threads = threading.active_count() > _MOST_THREADS
        return has_many_threads or len(self._live_runs) > _MOST_LIVE_RUNS

    def _forget_the_last_run(self) -> None:
        if not self._is_shared:
            sys.modules.pop(self._spec.name, None)
        # A module and its functions form a cycle. Left to itself, the collector would
        # let the earlier bots' memory and threads pile up, or run during a timed move.
        gc.collect()

    def _run(self) -> ModuleType:
        name = self._spec.name
        if self._folder:
            os.chdir(self._folder)
        with contextlib.ExitStack() as stack:
            stack.enter_context(_import_paths_kept())
            for holder in self._holders:
                stack.enter_context(
                    _set_aside(holder, must_put_back=not self._is_alone)
                )
            stack.enter_context(_set_aside(name, must_put_back=self._is_shared))
            module = importlib.util.module_from_spec(self._spec)
            marker = _Marker()
            self._live_runs.add(marker)
            vars(module).update(_submodules_of(name), __run_marker__=marker)
            sys.modules[name] = module
            exec(self._code, vars(module))
        return module


def _refusal(name: str, cause: str) -> ForfeitError:
    return ForfeitError(
        "error",
        f"{name} can't be copied for each game, and {cause}: "
        "name a class, so that each game can make its own bot",
    )


def _owner_of(bot: object) -> object:
    """The object that has a bot's state. A method is made anew each time it is read."""
    return bot.__self__ if isinstance(bot, MethodType) else bot


def _reference_to(thing: object) -> Callable[[], object]:
    """Refer to an object without keeping it alive, if its type allows that."""
    try:
        return weakref.ref(thing)
    except TypeError:
        return lambda: thing


def _other_modules_that_hold(thing: object, name: str) -> list[str]:
    """Where the named module may have imported an object from, its packages apart."""
    return [
        other
        for other, module in sys.modules.copy().items()
        if type(module) is ModuleType
        and not f"{name}.".startswith(f"{other}.")
        and any(value is thing for value in vars(module).copy().values())
    ]


def _submodules_of(package: str) -> dict[str, ModuleType]:
    """Python makes these attributes of their package only when it first loads them."""
    submodules = {}
    for name, module in sys.modules.copy().items():
        parent, _, child = name.rpartition(".")
        if parent == package:
            submodules[child] = module
    return submodules


@contextlib.contextmanager
def _import_paths_kept() -> Iterator[None]:
    """Drop what a file adds to the import paths, which its first run has added."""
    path = list(sys.path)
    finders = list(sys.meta_path)
    try:
        yield
    finally:
        sys.path[:] = path
        sys.meta_path[:] = finders


@contextlib.contextmanager
def _set_aside(name: str, must_put_back: bool) -> Iterator[None]:
    """Hide a module from imports. A new one may keep its place, as pickle needs."""
    parent, _, child = name.rpartition(".")
    places: list[tuple[dict[str, Any], str]] = [(sys.modules, name)]
    if parent in sys.modules:
        places.append((vars(sys.modules[parent]), child))
    hidden = [(table, key, table.pop(key)) for table, key in places if key in table]
    try:
        yield
    finally:
        for table, key, module in hidden:
            if must_put_back or key not in table:
                table[key] = module
