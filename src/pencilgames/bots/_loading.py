"""Loading a bot whose code is the user's: a file, a module or a program."""

import abc
import copy
import os
import sys
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from pencilgames._core.errors import ArgumentError, ForfeitError
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._system.shared_by_copies import SharedByCopies
from pencilgames._system.tracebacks import summary, traceback_text
from pencilgames._system.user_code import (
    file_of,
    import_source,
    is_python_file,
    run_file,
)
from pencilgames.bots._base import Preparable, prepare
from pencilgames.bots._copying import BotFactory, copier
from pencilgames.bots._digests import Digest, NamedBot, digest_of, digest_of_loaded_bot
from pencilgames.bots._rerunning import Rerunner
from pencilgames.bots._ugi import UGIBot


class _Loaded(SharedByCopies):
    """A cache of a loaded bot's factory, shared by the bot's copies in one process."""

    make_bot: BotFactory | None = None


class LazyBot(Preparable, NamedBot, abc.ABC):
    """A stand-in for a user's bot, which loads the real one when it is first needed.

    So the bot's code runs only in the processes that it plays in.

    Attributes:
        is_optional: Whether the other bots play on if this one can't be loaded.
    """

    is_optional = False

    def __init__(self, name: str, digest: Digest) -> None:
        self.__name__ = name
        self.digest = digest
        self._loaded = _Loaded()
        self._bot: Bot[Any] | None = None

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_bot": None}

    @abc.abstractmethod
    def _load(self, game: object, is_alone: bool) -> BotFactory:
        """Run the bot's code, and return a function that makes fresh copies of it."""

    def load(self, game: object, is_alone: bool = False) -> BotFactory:
        """Return a function that makes fresh copies of the real bot.

        The bot's code is run once in each process. `is_alone` says that the bot has
        the process to itself.
        """
        if self._loaded.make_bot is None:
            self._loaded.make_bot = self._load(game, is_alone)
        return self._loaded.make_bot

    def loaded_bot(self, game: object) -> Bot[Any]:
        """Return the real bot that plays this stand-in's moves, making it if needed."""
        if self._bot is None:
            self._bot = self.load(game)()
        return self._bot

    def _prepare(self, game: Any) -> None:
        prepare(self.loaded_bot(game), game)

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        return self.loaded_bot(game)(game, state, rng)

    def __repr__(self) -> str:
        return f"<bot {self.__name__!r}>"


class PythonBot(LazyBot):
    """A bot that is the object called `name` in a Python file or a module."""

    # The folder that the bot's file must be run in, if that is not the current one.
    _working_folder: Path | None = None

    def __init__(self, source: str, name: str) -> None:
        digest = digest_of_loaded_bot(source, file_of(source), name)
        super().__init__(f"{source}:{name}", digest)
        self._source = source
        self._name = name
        # Another process may start in another folder.
        self._here = os.getcwd()

    def _load(self, game: object, is_alone: bool) -> BotFactory:
        module = self._import()
        if not hasattr(module, self._name):
            raise ForfeitError("error", f"it has nothing called {self._name}")
        found = getattr(module, self._name)
        instance = found() if isinstance(found, type) else found
        if not callable(instance):
            message = f"{self._name} is not callable, so it is not a bot"
            raise ForfeitError("error", message)
        if isinstance(found, type):
            return found
        try:
            copy.deepcopy(found)
        except Exception:
            # The bot holds a module, a thread pool or the like, which can't be copied.
            return Rerunner(
                module,
                self._name,
                folder=self._working_folder,
                is_alone=is_alone,
                is_importable=not is_python_file(self._source),
            )
        return partial(copy.deepcopy, found)

    def _import(self) -> ModuleType:
        return import_source(self._source, self._here)


class FolderBot(PythonBot):
    """One bot from a folder of bots. It runs beside its file, as its author ran it."""

    is_optional = True

    def __init__(self, path: Path, folder: Path) -> None:
        super().__init__(str(path.absolute()), "bot")
        self._folder = folder.absolute()
        self._working_folder = path.absolute().parent

    def _import(self) -> ModuleType:
        path = Path(self._source)
        os.chdir(path.parent)
        # Another student's random.py or helpers.py must not stand in for the real one.
        sys.path[:] = [each for each in sys.path if Path(each) != self._folder]
        place = len(sys.path) if path.parent == self._folder else 0
        sys.path.insert(place, str(path.parent))
        sys.meta_path.append(_SharedModules(self._folder))
        return run_file(path)


class _SharedModules:
    """An import finder for the helper modules in a folder of bots.

    It finds only names that start with `_`, so that one bot can't import another.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = str(folder)

    def find_spec(
        self, name: str, path: object, target: object = None
    ) -> ModuleSpec | None:
        is_shared = path is None and name.startswith("_")
        return PathFinder.find_spec(name, [self._folder]) if is_shared else None


class ProgramBot(LazyBot):
    """A UGI engine, which counts as loaded only once it has said that it is ready."""

    def __init__(self, bot: UGIBot, game: object) -> None:
        super().__init__(repr(bot), digest_of(bot, game))
        self._program = bot

    def _load(self, game: object, is_alone: bool) -> BotFactory:
        make = copier("ugi", self._program)
        prepare(make(), game)
        return make


def load_here(name: str, bot: Bot[Any], game: object) -> BotFactory:
    """Load a bot in this process, and return a function that makes fresh copies of it.

    Any failure is raised as an `ArgumentError`.
    """
    if not isinstance(bot, LazyBot):
        return copier(name, bot)
    try:
        return bot.load(game)
    except (Exception, SystemExit) as error:
        text = str(error) if isinstance(error, ForfeitError) else traceback_text(error)
        raise ArgumentError(f"can't load {name}: {summary(text)}") from None
