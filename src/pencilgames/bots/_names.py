"""The one reader of bot names, such as `easy`, `mcts:seconds=1` and `mine.py:bot`.

`parse_bot_name` says what kind of bot a name stands for, and the value's `make`
builds that bot. Neither of them runs any of the user's code.
"""

import os
import shlex
import shutil
import sys
from typing import Any, TypeAlias

import attrs

from pencilgames._core.checks import check_is_game, check_is_text
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._core.user_code import file_of
from pencilgames._core.user_input import did_you_mean, letters_and_digits
from pencilgames._registry import BUNDLED, read_lexicon
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import BuiltInBot
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._loading import ProgramBot, PythonBot, load_here
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._opponents import LEVELS, opponent
from pencilgames.bots._simple import PerfectBot, RandomBot
from pencilgames.bots._ugi import UGIBot

BUILT_IN: dict[str, type[BuiltInBot]] = {
    "random": RandomBot,
    "alphabeta": AlphaBetaBot,
    "mcts": MCTSBot,
    "perfect": PerfectBot,
    "expert": ExpertBot,
}
# These arguments are functions, which a name can't hold.
_NOT_SETTINGS = ("evaluate", "rollout", "guide")


@attrs.frozen
class BuiltInName:
    """A key of `BUILT_IN`, and settings such as `seconds=1,vocabulary=common`."""

    kind: str
    settings: str

    def make(self, game: Game[S]) -> Bot[S]:
        texts = self._texts()
        encoding = texts.pop("encoding", None) if "vocabulary" in texts else None
        values = {key: self._value(key, texts[key], encoding, game) for key in texts}
        return BUILT_IN[self.kind](**values)

    @property
    def sets_a_budget(self) -> bool:
        return bool(self._texts().keys() - {"vocabulary", "encoding"})

    def files(self) -> list[str]:
        return [text for key, text in self._texts().items() if key == "vocabulary"]

    def _texts(self) -> dict[str, str]:
        parts = (each.partition("=") for each in self.settings.split(",") if each)
        return {key: text for key, _, text in parts}

    def _value(
        self, key: str, text: str, encoding: str | None, game: Game[S]
    ) -> object:
        known = _settings_of(BUILT_IN[self.kind])
        if key not in known:
            right = ", ".join(f"{each}=" for each in known)
            raise ArgumentError(
                f"{self.kind} has no setting {quote(key)}: it takes {right}"
            )
        if key == "vocabulary":
            if not getattr(game, "known_moves", None):
                raise ArgumentError(f"{self.kind}: a vocabulary is for pigpen alone")
            return read_lexicon(text, encoding=encoding)
        try:
            return float(text) if key == "seconds" else int(text)
        except ValueError:
            raise ArgumentError(f"{self.kind}: {key} can't be {quote(text)}") from None


@attrs.frozen
class LevelName:
    """One of `LEVELS`."""

    level: str

    def make(self, game: Game[S]) -> Bot[S]:
        return opponent(self.level, game)

    def files(self) -> list[str]:
        return []


@attrs.frozen
class PythonName:
    """A file's path or a module's name, and the name of the bot in it."""

    source: str
    name: str

    def make(self, game: Game[S]) -> Bot[S]:
        return PythonBot(self.source, self.name)

    def files(self) -> list[str]:
        return [path] if (path := file_of(self.source)) else []


@attrs.frozen
class ProgramName:
    """The command that starts a UGI engine."""

    command: str

    def make(self, game: Game[S]) -> Bot[S]:
        # Its code is in the program or its script. A later file may be its own log.
        return ProgramBot(UGIBot(_split_command(self.command)), self.files()[:2])

    def files(self) -> list[str]:
        """The program, and any argument that is a file or ends with one after a `=`."""
        program, *arguments = _split_command(self.command) or [""]
        words = [shutil.which(program) or program, *arguments]
        words += [each.partition("=")[2] for each in arguments]
        return list(filter(os.path.isfile, words))


# Each has `make`, which builds the bot, and `files`, which lists what that bot reads.
BotName: TypeAlias = BuiltInName | LevelName | PythonName | ProgramName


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
    """Read a name that the user has typed."""
    first, _, rest = text.partition(":")
    if built_in := _parse_built_in_name(text):
        return built_in
    if not rest:
        raise ArgumentError(
            f"unknown bot {quote(text)}{did_you_mean(first, BUILT_IN)}: "
            f"use {', '.join(BUILT_IN)}, file.py:name, module:name or ugi:COMMAND"
        )
    if first == "ugi":
        return ProgramName(rest)
    source, _, name = text.rpartition(":")
    return PythonName(source, name)


def parse_stored_name(text: str) -> BuiltInName | LevelName | None:
    """Read a name from a record, which must never choose code to run or a file."""
    name = _parse_built_in_name(text)
    return name if name and set(name.files()) <= set(BUNDLED) else None


def _parse_built_in_name(text: str) -> BuiltInName | LevelName | None:
    first, _, settings = text.partition(":")
    kind = letters_and_digits(first).removesuffix("bot")
    # "MCTS:bot" could be a module of the user's, but "MCTS:seconds=1" could not.
    if first in BUILT_IN or (kind in BUILT_IN and (not settings or "=" in settings)):
        return BuiltInName(kind, settings)
    return LevelName(text.lower()) if text.lower() in LEVELS else None


def name_of(bot: BuiltInBot) -> str:
    """The name that makes a built-in bot again."""
    [kind] = (kind for kind in BUILT_IN if BUILT_IN[kind] is type(bot))
    settings = [
        f"{key}={getattr(bot, key)}"
        for key, default in _settings_of(type(bot)).items()
        if getattr(bot, key) != default
    ]
    return f"{kind}:{','.join(settings)}".removesuffix(":")


def _settings_of(kind: Any) -> dict[str, object]:
    """The settings that a built-in bot takes, with their defaults."""
    fields = attrs.fields(kind)
    return {f.name: f.default for f in fields if f.name not in _NOT_SETTINGS}


def _split_command(command: str) -> list[str]:
    if os.path.isfile(command):
        return [os.path.abspath(command)]
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if sys.platform == "win32":
        words.escape = ""  # There a backslash is part of a path.
    try:
        return list(words)
    except ValueError as error:
        raise ArgumentError(
            f"can't read the command {quote(command)}: {error}"
        ) from None
