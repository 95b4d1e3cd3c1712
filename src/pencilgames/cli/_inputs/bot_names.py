"""The bots on a command line: their names, `NAME=BOT`, and folders of them."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._system.user_code import is_python_file
from pencilgames.bots._loading import FolderBot
from pencilgames.bots._names import BUILT_IN, parse_bot_name
from pencilgames.cli._terminal import warn

_NAMED = re.compile(r"(?P<name>[^:=]+)=(?P<bot>.+)", re.DOTALL)
# A file with such a name was probably meant as a bot, so skipping it earns a warning.
_MEANT_AS_CODE = re.compile(r"(?i)\.(py[cw]?|ipynb|zip)\b")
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
    """Split NAME=BOT into its two parts. With no NAME, both are the whole text."""
    named = _NAMED.fullmatch(text)
    source, _, _ = text.rpartition(":")
    # The "=" may be part of a path, as in `depth=2/mine.py:bot`.
    if not named or os.path.isfile(source):
        return text, text
    name = named["name"]
    if "/" in name or "\\" in name:
        raise ArgumentError(f"a bot's name can't have a slash: {quote(name)}")
    return name, named["bot"]


def is_folder(text: str) -> bool:
    """Whether an argument names a folder of bots. A built-in bot's name never does."""
    return text not in BUILT_IN and os.path.isdir(text)


def read_bots(texts: Sequence[str], game: Game[S]) -> dict[str, Bot[S]]:
    """Return the bots that these names and folders stand for, by unique names.

    A name that comes again gets a number. One error lists all that can't be read.
    """
    listed: list[tuple[str, Bot[S]]] = []
    faults = []
    for text in texts:
        try:
            listed += _bots_named_by(text, game)
        except ArgumentError as error:
            faults.append(str(error))
    if faults:
        raise ArgumentError("; ".join(faults))
    bots: dict[str, Bot[S]] = {}
    for name, bot in listed:
        unique = name
        number = 1
        while unique in bots:
            number += 1
            unique = f"{name} #{number}"
        # Somebody who types the same bot twice means to, and needs no warning.
        if unique != name and name not in texts:
            warn(f"two bots are called {name}, so the later one is {unique}")
        bots[unique] = bot
    return bots


def _bots_named_by(text: str, game: Game[S]) -> Sequence[tuple[str, Bot[S]]]:
    """Return the one bot that an argument names, or a folder's bots, with names."""
    if not is_folder(text):
        name, spec = split_name(text)
        return [(name, parse_bot_name(spec).make(game))]
    found = list(_bots_in(Path(text)))
    if not found:
        raise ArgumentError(f"{text} has no NAME.py and no NAME/bot.py")
    return found


def files_of(texts: Iterable[str]) -> Iterator[str | None]:
    """Yield the paths of the files that these bots and folders are made from."""
    for text in texts:
        if is_folder(text):
            # An entrant with a folder of its own may read anything in it.
            for path in Path(text).iterdir():
                if _bot_file_in(path):
                    yield from map(str, path.rglob("*"))
                elif is_python_file(path.name):
                    yield str(path)
        else:
            _, spec = split_name(text)
            yield from parse_bot_name(spec).files


def _bots_in(folder: Path) -> Iterator[tuple[str, FolderBot]]:
    """Yield each `name.py` and each `name/bot.py`, with its name, alphabetically."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_")):
            continue
        if bot_file := _bot_file_in(path):
            yield path.name, FolderBot(bot_file, folder)
        elif os.path.isdir(path):
            if any(_MEANT_AS_CODE.search(each.name) for each in path.rglob("*")):
                warn(f"{path} has no bot.py, so it is not entered")
        elif is_python_file(path.name):
            yield path.stem, FolderBot(path, folder)
        elif _MEANT_AS_CODE.search(path.name):
            warn(f"{path} is not a .py file or a folder, so it is not entered")


def _bot_file_in(path: Path) -> Path | None:
    """Return the `bot.py` in a folder, in any letter case, or `None` if it has none."""
    with contextlib.suppress(OSError):
        files = [each for each in path.iterdir() if each.name.lower() == "bot.py"]
        # If there are several, the lower-case name wins, because it sorts last.
        return max(files, default=None)
    return None
