"""Telling whether a bot is the one that played some saved games.

A digest is a bot's fingerprint. It is the same in every process, however the bot's name
and arguments were written. It is saved in records, so a change to how it is made would
stop earlier runs from resuming.
"""

import contextlib
import hashlib
import numbers
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames.bots._alpha_beta import AlphaBetaBot, depth_limit
from pencilgames.bots._base import BuiltInBot
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot, simulation_limit
from pencilgames.bots._perfect import PerfectBot
from pencilgames.bots._random import RandomBot
from pencilgames.bots._tact import TactfulBot
from pencilgames.bots._ugi import UGIBot
from pencilgames.bots._ugi_command import code_files_of, path_of_word

_HASH_DIGITS = 16

# The kind of a bot that is named as `file.py:name` or `module:name`, or is in a folder.
_LOADED = "loaded"
# The kind of any function or object of the user's that is given in Python.
_OWN = "own"
_LEVEL = "level"
_ENGINE = "ugi"
_BUILT_IN_KINDS: dict[type, str] = {
    RandomBot: "random",
    AlphaBetaBot: "alphabeta",
    MCTSBot: "mcts",
    PerfectBot: "perfect",
    ExpertBot: "expert",
    UGIBot: _ENGINE,
}
_KINDS_IN_WORDS = {
    _LOADED: "a bot loaded from a file",
    _OWN: "a function or object of your own",
    _LEVEL: "a level",
    _ENGINE: "a UGI program",
}
_ARGUMENTS_IN_WORDS = {
    _LOADED: "the name in its file, or its module's name",
    _LEVEL: "its level",
    _ENGINE: "its command or its arguments",
}


class Digest(NamedTuple):
    """A bot's fingerprint. A record holds the three parts, joined by colons.

    Attributes:
        kind: A word such as `mcts`.
        arguments: A hash of the bot's arguments, or of its name in its file.
        contents: A hash of the bot's files or of its vocabulary, if it has either.
    """

    kind: str
    arguments: str
    contents: str

    def __str__(self) -> str:
        return ":".join(self)


class NamedBot:
    """A bot whose digest was taken when it was named, since its files may change."""

    digest: Digest


def digest_of(bot: object, game: object) -> Digest:
    """Return a bot's digest. All functions and objects of the user's own share one."""
    if isinstance(bot, NamedBot):
        return bot.digest
    if isinstance(bot, TactfulBot):
        return Digest(_LEVEL, _hash_of(digest_of(bot.bot, game)), "")
    if not isinstance(bot, BuiltInBot):
        return Digest(_OWN, "", "")
    kind = _BUILT_IN_KINDS.get(type(bot), _OWN)
    arguments = _arguments_of(bot)
    if isinstance(bot, UGIBot):
        files = code_files_of(bot.command)
        arguments["command"] = _portable_command(bot.command, files)
        contents = _hash_of_files(files)
    else:
        contents = _hash_of_vocabulary(arguments.pop("vocabulary", None), game)
    return Digest(kind, _hash_of(_canonical(arguments, game)), contents)


def digest_of_loaded_bot(source: str, file: str | None, name: str) -> Digest:
    """Return the digest of the object called `name` in a file or a module."""
    # A lone file is known by its contents, so that it can be moved. The file of a
    # package often only imports from the others, so there the module's name counts.
    is_lone_file = file is not None and source in (file, Path(file).stem)
    named = [name] if is_lone_file else [source, name]
    files = [file] if file else []
    return Digest(_LOADED, _hash_of(named), _hash_of_files(files))


def difference(saved: str, bot: object, digest: Digest) -> str | None:
    """Name what has changed since a bot's digest was `saved`, or return `None`.

    `digest` is the bot's digest now. The result is a phrase such as "its arguments".
    """
    parts = saved.split(":")
    if len(parts) != len(digest):
        # Version 0.4.0 saved only the contents, so the rest can't be compared.
        if saved in ("", digest.contents, _hash_of_words_as_given(bot)):
            return None
        return "its file or its vocabulary"
    earlier = Digest(*parts)
    if earlier.kind != digest.kind:
        then = _kind_in_words(earlier.kind)
        now = _kind_in_words(digest.kind)
        return f"its kind ({then} then, and {now} now)"
    changes = []
    if earlier.arguments != digest.arguments:
        changes.append(_ARGUMENTS_IN_WORDS.get(digest.kind, "its arguments"))
    if earlier.contents != digest.contents:
        has_files = digest.kind in (_LOADED, _ENGINE)
        changes.append("its file's contents" if has_files else "its vocabulary")
    return ", and in ".join(changes) or None


def _kind_in_words(kind: str) -> str:
    return _KINDS_IN_WORDS.get(kind) or quote(kind)


def _arguments_of(bot: Any) -> dict[str, Any]:
    """Return a built-in bot's arguments by name, with its default budget filled in."""
    fields = attrs.fields(type(bot)) if attrs.has(type(bot)) else ()
    arguments = {each.name: getattr(bot, each.name) for each in fields if each.init}
    if isinstance(bot, AlphaBetaBot):
        arguments["depth"] = depth_limit(bot)
    if isinstance(bot, MCTSBot):
        arguments["simulations"] = simulation_limit(bot)
    return arguments


def _canonical(value: object, game: object) -> object:
    """Convert an argument so that equal values, such as 1 and 1.0, have one `repr`."""
    if isinstance(value, str):
        return str.__str__(value)  # A subclass, such as an enum, may override `str`.
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real):
        number = float(value)
        return int(number) if number.is_integer() else number
    if isinstance(value, list | tuple):
        return [_canonical(each, game) for each in value]
    if isinstance(value, Mapping):
        # Leaving out `None` lets a bot gain an optional argument and keep its digest.
        given = [key for key in sorted(value, key=str) if value[key] is not None]
        return [(str(key), _canonical(value[key], game)) for key in given]
    # Any other value is a bot that plays the rollouts, or something of the user's own.
    return str(digest_of(value, game))


def _portable_command(command: tuple[str, ...], files: list[str]) -> list[str]:
    """Rewrite an engine's command so that it stays the same when its folder moves.

    The engine's code `files` become a placeholder, and other paths become relative.
    """
    folder = os.path.dirname(os.path.abspath(files[-1])) if files else os.getcwd()
    words = []
    for place, word in enumerate(command):
        option, path = path_of_word(word, is_program=place == 0)
        if path in files:
            path = "<known by its contents>"
        elif os.path.dirname(path):
            # On Windows, a path on another drive has no relative form.
            with contextlib.suppress(ValueError):
                path = Path(os.path.relpath(path, folder)).as_posix()
        words.append(option + path)
    return words


def _hash_of_vocabulary(words: Any, game: Any) -> str:
    """Return a hash of the moves that a vocabulary allows, or "" if there is none."""
    if words is None:
        return ""
    # `known_moves` is the same for a lexicon's name as for its words, in upper or lower
    # case. If the game can't use the words, then the bot's first move will say so.
    with contextlib.suppress(AttributeError, ArgumentError):
        words = game.known_moves(words)
    return _hash_of(sorted(map(str, words)))


def _hash_of_words_as_given(bot: object) -> str:
    """Return the hash that version 0.4.0 saved for a built-in bot's vocabulary."""
    words = getattr(bot, "vocabulary", None) if isinstance(bot, BuiltInBot) else None
    return "" if words is None else _hash_of(sorted(map(str, words)))


def _hash_of_files(paths: Iterable[str]) -> str:
    contents = list(map(_contents, paths))
    return _hash_of_bytes(b"\0".join(contents)) if contents else ""


def _contents(path: str) -> bytes:
    """Read a file with its line endings normalised, as Git or an editor may vary them.

    A file that can't be read counts as empty.
    """
    try:
        return b"\n".join(Path(path).read_bytes().splitlines())
    except OSError:
        return b""  # Loading the bot will say what is wrong.


def _hash_of(value: object) -> str:
    return _hash_of_bytes(repr(value).encode())


def _hash_of_bytes(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:_HASH_DIGITS]
