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

# Past either limit, earlier runs have left enough behind to be worth a new process.
_MOST_LIVE_RUNS = 2
_MOST_THREADS = 32
# A run changes `sys.modules` for a moment, so an executor's threads must take turns.
_lock = threading.RLock()


class _Marker:
    """An object in one run's globals, whose lifetime shows when they are freed.

    The globals are a dict, which can't have a weak reference of its own.
    """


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
        """Read the code of `module`, whose bot is the object called `name`.

        Each run starts in `folder`, if there is one. `is_alone` says that the bot has
        the process to itself. If it doesn't, the user may be using any module that can
        be imported, so the original module is put back after each run.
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
        """Free the module that the last run made, unless something still uses it."""
        if not self._is_shared:
            sys.modules.pop(self._spec.name, None)
        # A module and its functions form a cycle. Left to itself, the collector would
        # let the earlier bots' memory and threads pile up, or run during a timed move.
        gc.collect()

    def _run(self) -> ModuleType:
        """Run the bot's code in a new module, and return that module."""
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
            vars(module).update(_submodules_of(name))
            vars(module)["__run_marker__"] = marker
            sys.modules[name] = module
            exec(self._code, vars(module))
        return module


def _refusal(name: str, cause: str) -> ForfeitError:
    """Return the error for a bot that can be neither copied nor made again."""
    return ForfeitError(
        "error",
        f"{name} can't be copied for each game, and {cause}: "
        "name a class, so that each game can make its own bot",
    )


def _owner_of(bot: object) -> object:
    """Return the object that a bot is a bound method of, or else the bot itself.

    A bound method is made anew each time it is read, so its identity says nothing.
    """
    return bot.__self__ if isinstance(bot, MethodType) else bot


def _reference_to(thing: object) -> Callable[[], object]:
    """Return a weak reference to an object, or a strong one if its type has none."""
    try:
        return weakref.ref(thing)
    except TypeError:
        return lambda: thing


def _other_modules_that_hold(thing: object, name: str) -> list[str]:
    """List the loaded modules that have `thing` as a global.

    The module called `name`, which may have imported it from them, is left out, and so
    are that module's parent packages.
    """
    holders = []
    for other, module in sys.modules.copy().items():
        is_self_or_parent = f"{name}.".startswith(f"{other}.")
        if type(module) is not ModuleType or is_self_or_parent:
            continue
        if any(value is thing for value in vars(module).copy().values()):
            holders.append(other)
    return holders


def _submodules_of(package: str) -> dict[str, ModuleType]:
    """Return a package's loaded submodules, by their short names.

    Python makes a submodule an attribute of its package only when it first loads it,
    so a new copy of the package has to be given them.
    """
    submodules = {}
    for name, module in sys.modules.copy().items():
        parent, _, child = name.rpartition(".")
        if parent == package:
            submodules[child] = module
    return submodules


@contextlib.contextmanager
def _import_paths_kept() -> Iterator[None]:
    """Restore `sys.path` and `sys.meta_path` at the end of a `with` block.

    A file's first run has already added its entries, which would otherwise pile up.
    """
    path = list(sys.path)
    finders = list(sys.meta_path)
    try:
        yield
    finally:
        sys.path[:] = path
        sys.meta_path[:] = finders


@contextlib.contextmanager
def _set_aside(name: str, must_put_back: bool) -> Iterator[None]:
    """Hide a loaded module from imports inside a `with` block, and then put it back.

    If the block loads a new module of that name, the new one stays, since pickle finds
    classes by their module's name. With `must_put_back`, the old one always returns.
    """
    parent, _, child = name.rpartition(".")
    places: list[tuple[dict[str, Any], str]] = [(sys.modules, name)]
    if parent in sys.modules:
        places.append((vars(sys.modules[parent]), child))
    hidden = []
    for table, key in places:
        if key in table:
            module = table.pop(key)
            hidden.append((table, key, module))
    try:
        yield
    finally:
        for table, key, module in hidden:
            if must_put_back or key not in table:
                table[key] = module
