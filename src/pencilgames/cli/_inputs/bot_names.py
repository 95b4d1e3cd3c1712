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

_NAMED = re.compile(r"([^:=]+)=(.+)", re.DOTALL)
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
    """Split NAME=BOT. With no NAME, the bot goes by the whole text."""
    named = _NAMED.fullmatch(text)
    if not named or os.path.isfile(text.rpartition(":")[0]):
        return text, text
    if "/" in named[1] or "\\" in named[1]:
        raise ArgumentError(f"a bot's name can't have a slash: {quote(named[1])}")
    return named[1], named[2]


def is_folder(text: str) -> bool:
    return text not in BUILT_IN and os.path.isdir(text)


def read_field(texts: Sequence[str], game: Game[S]) -> dict[str, Bot[S]]:
    """Read bots and folders of bots. A name that comes again gets a number."""
    listed: list[tuple[str, Bot[S]]] = []
    faults = []
    for text in texts:
        try:
            if not is_folder(text):
                name, spec = split_name(text)
                listed.append((name, parse_bot_name(spec).make(game)))
            elif found := list(_bots_in(Path(text))):
                listed += found
            else:
                faults.append(f"{text} has no NAME.py and no NAME/bot.py")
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


def files_of(texts: Iterable[str]) -> Iterator[str | None]:
    """The files that these bots and folders are made from."""
    for text in texts:
        if is_folder(text):
            # An entrant with a folder of its own may read anything in it.
            for path in Path(text).iterdir():
                if _bot_file_in(path):
                    yield from map(str, path.rglob("*"))
                elif is_python_file(path.name):
                    yield str(path)
        else:
            yield from parse_bot_name(split_name(text)[1]).files


def _bots_in(folder: Path) -> Iterator[tuple[str, FolderBot]]:
    """Yield each `name.py` and each `name/bot.py`, in alphabetical order."""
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
    """A folder's `bot.py`, in any letter case. The usual spelling sorts last."""
    with contextlib.suppress(OSError):
        files = [each for each in path.iterdir() if each.name.lower() == "bot.py"]
        return max(files, default=None)
    return None
