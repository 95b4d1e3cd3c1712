"""The user's own bots: a name in a file or a module, or a whole folder of files."""

import copy
import hashlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from types import ModuleType

from pencilgames._core.errors import ForfeitError
from pencilgames.arena._sources import BotFactory, Source
from pencilgames.cli._arguments import warn


class UserBot(Source):
    """The object called `name` in a Python file or an importable module."""

    def __init__(self, where: str, name: str) -> None:
        self._where, self._name = where, name

    def load(self, game: object) -> BotFactory:
        module = self._import()
        if not hasattr(module, self._name):
            raise ForfeitError("error", f"it has nothing called {self._name}")
        found = getattr(module, self._name)
        make: BotFactory = (
            found if isinstance(found, type) else partial(copy.deepcopy, found)
        )
        try:
            bot = make()
        except Exception:
            if isinstance(found, type):
                raise
            # It holds a thread pool or the like, so the one object plays every game.
            bot, make = found, lambda: found
        if not callable(bot):
            raise ForfeitError(
                "error", f"{self._name} is not callable, so it is not a bot"
            )
        return make

    def _import(self) -> ModuleType:
        # As `python -m` does, look in the current folder.
        if not self._where.endswith(".py"):
            sys.path.append(os.getcwd())
            return importlib.import_module(self._where)
        path = Path(self._where).absolute()
        sys.path.insert(0, str(path.parent))
        return _run_file(path)


class Entrant(UserBot):
    """One file of a folder. It runs in its own folder, as it did for its author."""

    is_optional = True

    def __init__(self, path: Path, field: Path) -> None:
        super().__init__(str(path.absolute()), "bot")
        self._field = field.absolute()

    def _import(self) -> ModuleType:
        path = Path(self._where)
        os.chdir(path.parent)
        # Another student's random.py or helpers.py must not stand in for the real one.
        sys.path[:] = [each for each in sys.path if Path(each) != self._field]
        sys.path.insert(
            len(sys.path) if path.parent == self._field else 0, str(path.parent)
        )
        return _run_file(path)


def _run_file(path: Path) -> ModuleType:
    # The file's own name could be that of a module which is already imported.
    name = "_bot_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    spec = importlib.util.spec_from_file_location(
        name, path, submodule_search_locations=[str(path.parent)]
    )
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def entrants(folder: Path) -> Iterator[tuple[str, Entrant]]:
    """Yield each `name.py` and each `name/bot.py`, in alphabetical order."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if not os.path.isdir(path):
            if path.suffix == ".py":
                yield path.stem, Entrant(path, folder)
        elif os.path.lexists(path / "bot.py"):
            yield path.name, Entrant(path / "bot.py", folder)
        elif any(path.rglob("*.py")):
            warn(f"{path} has no bot.py, so it is not entered")
