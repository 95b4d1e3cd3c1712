"""The one reader of bot names, such as `easy`, `mcts:seconds=1` and `mine.py:bot`.

Neither `parse_bot_name` nor the `make` that it gives runs any of the user's code.
"""

import os
import shlex
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from pencilgames._core.checks import check_is_game, check_is_text
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._core.word_customs import customs_of
from pencilgames._system.user_code import file_of
from pencilgames._text.typed import did_you_mean, letters_and_digits
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import BuiltInBot, defaults_of
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._levels import LEVELS, opponent
from pencilgames.bots._loading import ProgramBot, PythonBot, load_here
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._perfect import PerfectBot
from pencilgames.bots._random import RandomBot
from pencilgames.bots._ugi import UGIBot
from pencilgames.bots._ugi_command import files_of

BUILT_IN: dict[str, type[BuiltInBot]] = {
    "random": RandomBot,
    "alphabeta": AlphaBetaBot,
    "mcts": MCTSBot,
    "perfect": PerfectBot,
    "expert": ExpertBot,
}
# These arguments are functions, which a name can't hold.
_NOT_SETTINGS = ("evaluate", "rollout", "guide")


class BotName(NamedTuple):
    """A parsed bot name: how to build the bot, and the files that the bot reads."""

    make: Callable[[Game[Any]], Bot[Any]]
    files: Sequence[str | None] = ()
    # Whether the bot is a built-in one whose name sets no time, depth or other budget.
    takes_any_time: bool = False


def load(name: str, game: Game[S]) -> Bot[S]:
    """Load one bot by the name that the command line would take.

    This can import a module or start a program, so never give it untrusted text.

    Args:
        name: A built-in bot such as `"mcts:seconds=1"`, a level, `"file.py:name"`,
            `"module:name"` or `"ugi:COMMAND"`. It can't be a folder or `NAME=BOT`.
        game: The game that the bot will play.

    Returns:
        The bot. It can be sent to workers, where it is loaded again.

    Raises:
        ArgumentError: The name is unknown, or the bot can't be loaded.

    Examples:
        >>> from pencilgames import Pigpen, bots
        >>> bots.load("alphabeta:depth=2", Pigpen())
        AlphaBetaBot(depth=2)
    """
    check_is_text(name=name)
    check_is_game(game)
    bot = parse_bot_name(name).make(game)
    load_here(name, bot, game)
    return bot


def parse_bot_name(text: str) -> BotName:
    """Parse a bot name that the user has typed, which may name a file or a program."""
    first, _, rest = text.partition(":")
    if built_in := _parse_built_in_name(text):
        return built_in
    if not rest:
        raise ArgumentError(
            f"unknown bot {quote(text)}{did_you_mean(first, BUILT_IN)}: "
            f"use {', '.join(BUILT_IN)}, file.py:name, module:name or ugi:COMMAND"
        )
    if first == "ugi":
        command = _split_command(rest)
        return BotName(
            lambda game: ProgramBot(UGIBot(command), game), files_of(command)
        )
    source, _, name = text.rpartition(":")
    return BotName(lambda _: PythonBot(source, name), [file_of(source)])


def parse_stored_name(text: str, game: Game[Any]) -> BotName | None:
    """Parse a bot name that was found in a record, or return `None` if it is not safe.

    A record must never choose code to run or a file to read. So the name must be a
    level or a built-in bot, and any vocabulary must be a bundled one.
    """
    name = _parse_built_in_name(text)
    if name and set(name.files) <= set(customs_of(game).bundled):
        return name
    return None


def _parse_built_in_name(text: str) -> BotName | None:
    """Parse the name of a built-in bot or a level, or return `None` for any other."""
    first, _, rest = text.partition(":")
    kind = letters_and_digits(first).removesuffix("bot")
    # "MCTS:bot" could be a module of the user's, but "MCTS:seconds=1" could not.
    may_be_module = bool(rest) and "=" not in rest
    if first in BUILT_IN or (kind in BUILT_IN and not may_be_module):
        settings = _parse_settings(rest)
        files = [settings["vocabulary"]] if "vocabulary" in settings else []
        takes_any_time = settings.keys() <= {"vocabulary", "encoding"}
        return BotName(partial(_built_in, kind, settings), files, takes_any_time)
    if text.lower() in LEVELS:
        return BotName(partial(opponent, text.lower()))
    return None


def _parse_settings(text: str) -> dict[str, str]:
    """Split text such as `depth=2,seconds=1` into each setting's name and value."""
    settings = {}
    for setting in text.split(","):
        if setting:
            key, _, value = setting.partition("=")
            settings[key] = value
    return settings


def _built_in(kind: str, settings: Mapping[str, str], game: Game[S]) -> Bot[S]:
    """Build a built-in bot, converting its settings from text to its arguments."""
    known = [name for name in defaults_of(BUILT_IN[kind]) if name not in _NOT_SETTINGS]
    values: dict[str, object] = {}
    for key, text in settings.items():
        if key == "encoding" and "vocabulary" in settings:
            continue
        if key not in known:
            right = ", ".join(f"{each}=" for each in known)
            raise ArgumentError(f"{kind} has no setting {quote(key)}: it takes {right}")
        if key == "vocabulary":
            values[key] = _vocabulary(kind, text, settings.get("encoding"), game)
            continue
        try:
            values[key] = float(text) if key == "seconds" else int(text)
        except ValueError:
            raise ArgumentError(f"{kind}: {key} can't be {quote(text)}") from None
    return BUILT_IN[kind](**values)


def _vocabulary(
    kind: str, name: str, encoding: str | None, game: Game[S]
) -> Iterable[str]:
    """Load the vocabulary that a bot's `vocabulary=` setting names.

    If the game has no reader for vocabularies, the name itself is returned.
    """
    if not getattr(game, "known_moves", None):
        raise ArgumentError(f"{kind}: a vocabulary is for a game of words")
    read = customs_of(game).read_vocabulary
    return read(name, encoding) if read else name


def _split_command(command: str) -> list[str]:
    """Split an engine's command as a shell would, unless all of it is a file's path."""
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    words = shlex.shlex(command, posix=True)
    words.whitespace_split = True
    words.commenters = ""
    if sys.platform == "win32":
        words.escape = ""  # On Windows, a backslash is part of a path.
    try:
        return list(words)
    except ValueError as error:
        message = f"can't read the command {quote(command)}: {error}"
        raise ArgumentError(message) from None
