"""Bots as they are written on the command line."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game
from pencilgames._core.tracebacks import summary
from pencilgames._core.user_input import did_you_mean, letters_and_digits
from pencilgames.arena._blame import raised
from pencilgames.arena._sources import BotFactory, Source, copier
from pencilgames.bots import (
    AlphaBetaBot,
    ExpertBot,
    MCTSBot,
    PerfectBot,
    RandomBot,
    UGIBot,
)
from pencilgames.bots._base import prepare
from pencilgames.bots._opponents import LEVELS, bot_of_level
from pencilgames.cli._arguments import read_lexicon, warn
from pencilgames.cli._bot_files import UserBot, entrants

_BUILT_IN: dict[str, Any] = {
    "random": RandomBot,
    "alphabeta": AlphaBetaBot,
    "mcts": MCTSBot,
    "perfect": PerfectBot,
    "expert": ExpertBot,
}
_NAMED = re.compile(r"([^:=/\\]+)=(.+)", re.DOTALL)
HELP = """\
bots:
  random
  alphabeta   or alphabeta:depth=4, alphabeta:seconds=0.5
  mcts        or mcts:simulations=200, mcts:seconds=0.5
  perfect     for ox-layers and tictactoe, or the end of a pigpen game
  expert      the strongest; or expert:seconds=0.2
  easy, medium, hard          opponents for people, who keep to common words
  file.py:name, module:name   your own function, bot object or class
  'ugi:COMMAND'               a program that speaks the Universal Game Interface
  NAME=BOT                    any of these under another name
At pigpen, a built-in bot also takes a vocabulary: mcts:seconds=1,vocabulary=common"""


def split_name(text: str) -> tuple[str, str]:
    """Split NAME=SPEC. A plain spec is its own name."""
    named = _NAMED.fullmatch(text)
    if named and not os.path.isfile(text.rpartition(":")[0]):
        return named[1], named[2]
    return text, text


def is_folder(text: str) -> bool:
    return text not in _BUILT_IN and os.path.isdir(text)


def read_field(texts: Sequence[str], game: Game[Any]) -> dict[str, Bot[Any]]:
    """Read bots and folders of bots. A name that comes again gets a number."""
    listed: list[tuple[str, Bot[Any]]] = []
    faults = []
    for text in texts:
        try:
            if is_folder(text):
                found = list(entrants(Path(text)))
                if not found:
                    raise ArgumentError(f"{text} has no NAME.py and no NAME/bot.py")
                listed += found
            else:
                name, spec = split_name(text)
                listed.append((name, read_bot(spec, game)))
        except ArgumentError as error:
            faults.append(str(error))
    if faults:
        raise ArgumentError("; ".join(faults))
    field: dict[str, Bot[Any]] = {}
    for name, bot in listed:
        unique, number = name, 1
        while unique in field:
            number += 1
            unique = f"{name} #{number}"
        if number > 1 and name not in texts:
            warn(f"two bots are called {name}, so the later one is {unique}")
        field[unique] = bot
    return field


def is_built_in(spec: str) -> bool:
    return spec.partition(":")[0] in (*_BUILT_IN, *LEVELS)


def read_bot(spec: str, game: Game[Any]) -> Bot[Any]:
    name, _, settings = spec.partition(":")
    plain = letters_and_digits(name).removesuffix("bot")
    # "MCTS:bot" could be a module of the user's, but "MCTS:seconds=1" could not.
    if name in _BUILT_IN or (plain in _BUILT_IN and (not settings or "=" in settings)):
        return _built_in(plain, settings, game)
    if spec.lower() in LEVELS:
        return bot_of_level(spec.lower(), game)
    if not settings:
        raise ArgumentError(
            f"unknown bot {quote(spec)}{did_you_mean(name, _BUILT_IN)}: "
            f"use {', '.join(_BUILT_IN)}, file.py:name, module:name or ugi:COMMAND"
        )
    if name == "ugi":
        return _Program(UGIBot(_split_command(settings)))
    where, _, name = spec.rpartition(":")
    return UserBot(where, name)


def load_here(text: str, game: Game[Any]) -> BotFactory:
    """Load the one bot of a command that has no other, in the command's own process."""
    name, spec = split_name(text)
    bot = read_bot(spec, game)
    try:
        return bot.load(game) if isinstance(bot, Source) else copier(name, bot)
    except (Exception, SystemExit) as error:
        raise ArgumentError(
            f"can't load {spec}: {summary(raised(error).error)}"
        ) from None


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


class _Program(Source):
    """An engine, which counts as loaded only once it has said that it is ready."""

    def __init__(self, bot: UGIBot) -> None:
        self._bot = bot

    def load(self, game: object) -> BotFactory:
        make = copier("ugi", self._bot)
        prepare(make(), game)
        return make


def _built_in(name: str, settings: str, game: Game[Any]) -> Bot[Any]:
    known = [
        key
        for key in attrs.fields_dict(_BUILT_IN[name])
        if key not in ("evaluate", "rollout")
    ]
    arguments: dict[str, Any] = {}
    for setting in filter(None, settings.split(",")):
        key, _, text = setting.partition("=")
        if key not in known:
            right = ", ".join(f"{each}=" for each in known)
            raise ArgumentError(f"{name} has no setting {quote(key)}: it takes {right}")
        if key != "vocabulary":
            try:
                arguments[key] = float(text) if key == "seconds" else int(text)
            except ValueError:
                raise ArgumentError(f"{name}: {key} can't be {quote(text)}") from None
        elif Abilities(game).known_moves:
            arguments[key] = read_lexicon(text)
        else:
            raise ArgumentError(f"{name}: a vocabulary is for pigpen alone")
    bot: Bot[Any] = _BUILT_IN[name](**arguments)
    return bot
