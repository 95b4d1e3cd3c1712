"""The bots on a command line: their names, `NAME=BOT`, and folders of them."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.bots._loading import BotFactory, FolderBot, load_here
from pencilgames.bots._names import BUILT_IN, parse_bot_name
from pencilgames.cli._arguments import warn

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
    """Split NAME=BOT. With no NAME, the bot goes by the whole text."""
    named = _NAMED.fullmatch(text)
    if named and not os.path.isfile(text.rpartition(":")[0]):
        return named[1], named[2]
    return text, text


def is_folder(text: str) -> bool:
    return text not in BUILT_IN and os.path.isdir(text)


def read_field(texts: Sequence[str], game: Game[S]) -> dict[str, Bot[S]]:
    """Read bots and folders of bots. A name that comes again gets a number."""
    listed: list[tuple[str, Bot[S]]] = []
    faults = []
    for text in texts:
        try:
            if is_folder(text):
                found = list(_bots_in(Path(text)))
                if not found:
                    raise ArgumentError(f"{text} has no NAME.py and no NAME/bot.py")
                listed += found
            else:
                name, spec = split_name(text)
                listed.append((name, parse_bot_name(spec).make(game)))
        except ArgumentError as error:
            faults.append(str(error))
    if faults:
        raise ArgumentError("; ".join(faults))
    field: dict[str, Bot[S]] = {}
    for name, bot in listed:
        unique, number = name, 1
        while unique in field:
            number += 1
            unique = f"{name} #{number}"
        if number > 1 and name not in texts:
            warn(f"two bots are called {name}, so the later one is {unique}")
        field[unique] = bot
    return field


def load_one(text: str, game: Game[S]) -> BotFactory:
    """Load a command's only bot, in the command's own process."""
    _, spec = split_name(text)
    return load_here(spec, parse_bot_name(spec).make(game), game)


def _bots_in(folder: Path) -> Iterator[tuple[str, FolderBot]]:
    """Yield each `name.py` and each `name/bot.py`, in alphabetical order."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if not os.path.isdir(path):
            if path.suffix == ".py":
                yield path.stem, FolderBot(path, folder)
        elif os.path.lexists(path / "bot.py"):
            yield path.name, FolderBot(path / "bot.py", folder)
        elif any(path.rglob("*.py")):
            warn(f"{path} has no bot.py, so it is not entered")
