"""Bots by name: the built-in ones with their budgets, and the user's own."""

import copy
import functools
import hashlib
import importlib
import importlib.util
import os
import sys
import traceback
from random import Random
from types import ModuleType
from typing import Any

import attrs

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import quote
from pencilgames._core.protocol import Bot, Game
from pencilgames.bots import AlphaBetaBot, MCTSBot, PerfectBot, RandomBot
from pencilgames.cli._arguments import UsageError, read_lexicon

_BUILT_IN: dict[str, Any] = {
    "random": RandomBot,
    "alphabeta": AlphaBetaBot,
    "mcts": MCTSBot,
    "perfect": PerfectBot,
}
_STANDARD_LIBRARY = os.path.dirname(os.__file__)
HELP = """\
bots:
  random
  alphabeta   or alphabeta:depth=4, alphabeta:seconds=0.5
  mcts        or mcts:simulations=200, mcts:seconds=0.5
  perfect     for ox-layers and tictactoe, or the end of a pigpen game
  file.py:name, module:name   your own function, bot object or class
At pigpen, a built-in bot also takes a vocabulary: mcts:seconds=1,vocabulary=common"""


def read_bot(spec: str, game: Game[Any]) -> Bot[Any]:
    name, _, settings = spec.partition(":")
    if name in _BUILT_IN:
        return _built_in(name, settings, game)
    if not settings:
        raise UsageError(
            f"unknown bot {quote(spec)}: use {', '.join(_BUILT_IN)}, "
            "file.py:name or module:name"
        )
    return _UserBot(spec)


def _built_in(name: str, settings: str, game: Game[Any]) -> Bot[Any]:
    known = list(attrs.fields_dict(_BUILT_IN[name]))
    arguments: dict[str, Any] = {}
    for setting in filter(None, settings.split(",")):
        key, _, text = setting.partition("=")
        if key not in known:
            right = ", ".join(f"{each}=" for each in known)
            raise UsageError(f"{name} has no setting {quote(key)}: it takes {right}")
        if key != "vocabulary":
            try:
                arguments[key] = float(text) if key == "seconds" else int(text)
            except ValueError:
                raise UsageError(f"{name}: {key} can't be {quote(text)}") from None
        elif Abilities(game).known_moves:
            arguments[key] = read_lexicon(text)
        else:
            raise UsageError(f"{name}: a vocabulary is for pigpen alone")
    bot: Bot[Any] = _BUILT_IN[name](**arguments)
    return bot


def describe(error: BaseException) -> str:
    """An error in the user's code, and where it was raised, in one line."""
    text = f"{type(error).__name__}: {error}"
    library = os.path.dirname(os.path.dirname(__file__))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        file = frame.filename
        if os.path.isfile(file) and not file.startswith((library, _STANDARD_LIBRARY)):
            return f"{text} ({os.path.basename(file)}, line {frame.lineno})"
    return text


class _UserBot:
    """A bot that travels as its name, so that any worker can load it for itself."""

    def __init__(self, spec: str) -> None:
        self._spec = spec
        source, _, name = spec.rpartition(":")
        try:
            found = getattr(_load(source), name)
            self._bot: Bot[Any] = (
                found() if isinstance(found, type) else copy.deepcopy(found)
            )
        except (Exception, SystemExit) as error:
            raise UsageError(f"can't load {spec}: {describe(error)}") from None
        if not callable(self._bot):
            raise UsageError(f"{spec} is not callable, so it is not a bot")

    def __call__(self, game: Any, state: Any, rng: Random) -> str:
        return self._bot(game, state, rng)

    def __reduce__(self) -> tuple[Any, ...]:
        return _UserBot, (self._spec,)


@functools.lru_cache(maxsize=1024)
def _load(source: str) -> ModuleType:
    if not source.endswith(".py"):
        # As `python -m` does, look in the current folder.
        if os.getcwd() not in sys.path:
            sys.path.append(os.getcwd())
        return importlib.import_module(source)

    path = os.path.abspath(source)
    # Thirty students may each have a bot.py.
    name = "_bot_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{source} is not a Python file")
    folder, already = os.path.dirname(path), {name, *sys.modules}
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    sys.path.insert(0, folder)
    try:
        spec.loader.exec_module(module)
    finally:
        # Each may have a helpers.py too, which the next must not be given.
        for imported in set(sys.modules) - already:
            home = os.path.join(folder, imported.partition(".")[0])
            file = getattr(sys.modules[imported], "__file__", None) or ""
            if file.startswith((home + ".", home + os.sep)):
                del sys.modules[imported]
        sys.path.remove(folder)
        sys.path.append(folder)
    return module
