"""The file that `play`, `tournament` and `compare` save their games in.

The file is the user's. A command adds its own games and may change or reorder them, and
every other byte is copied as it is.
"""

import contextlib
import errno
import os
import stat
import sys
import tempfile
import time
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Literal, NamedTuple

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames._core.writing import (
    append_whole,
    is_still_at,
    is_stream,
    locked,
    write_whole,
)
from pencilgames.cli._arguments import Parser, warn
from pencilgames.cli._locking import only_writer_of
from pencilgames.cli._signals import StopSignals
from pencilgames.records import Record, _editing
from pencilgames.records._files import append_lines, check_appendable

_SECONDS_TO_FIND_A_READER = 5


def add_arguments(parser: Parser, flag: str, purpose: str) -> None:
    parser.add(f"{flag} FILE", purpose)
    group = parser.add_mutually_exclusive_group()
    add_mode = partial(group.add_argument, action="store_const", dest="mode")
    add_mode("--append", const="append", help="add to an existing FILE")
    add_mode("--force", const="replace", help="replace an existing FILE")
    parser.set_defaults(mode="new")


class Destination(NamedTuple):
    """The file that games are saved in, and what becomes of those that it has."""

    path: str | None
    mode: Literal["new", "append", "replace", "resume"]


@contextlib.contextmanager
def open_game_file(
    to: Destination, sample: Record[Any], *, may_share: bool = False
) -> Iterator["GameFile"]:
    """Hold a file for games like `sample`, and see that each ends up somewhere.

    The file must have passed `check_outputs`.
    """
    if to.path is not None:
        sample.to_json()  # This raises if such a game can't be stored.
    with (
        only_writer_of(to.path, shared=may_share and to.mode == "append"),
        StopSignals() as signals,
        contextlib.closing(GameFile(to, signals)) as file,
    ):
        yield file


class GameFile:
    """Writes each game as it changes. One that can't be written is tried again."""

    def __init__(self, to: Destination, signals: StopSignals) -> None:
        """Find out, before any game is played, that games can be saved."""
        self.to, self._signals = to, signals
        self._path = os.path.abspath(to.path or "")  # A bot may change the folder.
        # The text that the file holds for each of our games, by the game's seed.
        self._texts: dict[int | None, str] = {}
        self._unsaved: OrderedDict[int | None, str] = OrderedDict()
        self._error: OSError | None = None
        self._stream: BinaryIO | None = None
        # What `--force` replaces. It lasts until there is a game to put in its place.
        self._replaced = b""
        self._may_end_in_a_cut_line = to.mode == "resume"
        if to.path is not None:
            self._open(to.path)

    def _open(self, path: str) -> None:
        if not os.path.exists(path):
            try:
                tempfile.TemporaryFile(dir=Path(path).resolve().parent).close()
            except OSError as error:
                raise OSError(error.errno, error.strerror, path) from None
        elif os.path.isdir(path):
            raise ArgumentError(f"{path} is not a file that can be written")
        elif is_stream(path):
            self._stream = _open_stream(path)
        elif self.to.mode == "new":
            cure = "add to it with --append, or use --force"
            raise ArgumentError(f"{path} exists: {cure}")
        elif self.to.mode == "append":
            check_appendable(path)
        elif self.to.mode == "replace":
            self._replaced = Path(path).read_bytes()

    def adopt(self, record: Record[Any], text: str) -> None:
        """Take a game that the file already holds for one of this run's."""
        self._texts.setdefault(record.seed, text)

    def save(self, record: Record[Any]) -> None:
        """Add a game, or put it in place of the one that has its seed."""
        if self.to.path is None:
            return
        self._unsaved[record.seed] = record.to_json()
        had_failed = self._error is not None
        self._write_unsaved()
        if isinstance(self._error, BrokenPipeError):
            raise self._error
        if self._error and not had_failed:
            warn(f"can't write to {self.to.path} ({self._error.strerror}); going on")

    @property
    def can_change_games(self) -> bool:
        return self._stream is None

    def _write_unsaved(self) -> None:
        try:
            while self._unsaved:
                seed, text = next(iter(self._unsaved.items()))
                if self._stream:
                    self._stream.write(f"{text}\n".encode())
                    self._stream.flush()
                with self._signals.held():
                    if not self._stream and text != self._texts.get(seed):
                        self._write(self._texts.get(seed), text)
                    self._texts[seed] = self._unsaved.pop(seed)
            self._error = None
        except OSError as error:
            self._error = error

    def _write(self, old: str | None, new: str) -> None:
        is_written = False
        if self._replaced:
            is_written = self._rewrite(_editing.in_place_of, self._replaced, new)
            self._replaced = b""
        elif old:
            is_written = self._rewrite(_editing.with_changed, old, new)
        elif self._may_end_in_a_cut_line:
            self._rewrite(_editing.without_cut_line)  # That game is played again.
            self._may_end_in_a_cut_line = False
        if not is_written:
            append_lines(self._path, f"{new}\n")

    def put_in_order(self, records: Iterable[Record[Any]]) -> None:
        """Reorder our games. They end in any order, but a seed gives one file."""
        texts = [self._texts[each.seed] for each in records if each.seed in self._texts]
        if texts and not self._stream and self.to.mode != "append":
            # If this fails, the file still has the games in the order that they ended.
            with contextlib.suppress(OSError), self._signals.held():
                self._rewrite(_editing.in_order, texts)

    def _rewrite(self, change: Callable[..., bytes | None], *arguments: object) -> bool:
        """Change the file as it is now, unless `change` gives `None`."""
        with locked(self._path) as file:
            old = file.read()
            if (new := change(old, *arguments)) not in (None, old):
                write_whole(self._path, [new or b""])
                # A program that takes no lock may just have added to the old file.
                if not is_still_at(file, self._path):
                    with locked(self._path) as replacement:
                        append_whole(replacement, file.read())
        return new is not None

    def close(self) -> None:
        """Make sure that every game is somewhere, and say so if that is elsewhere."""
        if self._stream:
            with contextlib.suppress(OSError):
                # Closing flushes, which must not wait for a reader that has stalled.
                if sys.platform != "win32":
                    os.set_blocking(self._stream.fileno(), False)
                self._stream.close()
        else:
            self._write_unsaved()
        if self._unsaved:
            cause = self._error.strerror if self._error else "stopped"
            with self._signals.held():
                where = _rescue("".join(f"{t}\n" for t in self._unsaved.values()))
            lacking = f"the games that it lacks ({len(self._unsaved)}) are {where}"
            raise PencilGamesError(f"{self.to.path}: {cause}; {lacking}")


def _open_stream(path: str) -> BinaryIO:
    """Open a pipe or a device once, because a pipe's reader stops when it is closed."""
    if sys.platform == "win32" or not stat.S_ISFIFO(os.stat(path).st_mode):
        return open(path, "wb")
    for _ in range(20 * _SECONDS_TO_FIND_A_READER):
        try:
            end = os.open(path, os.O_WRONLY | os.O_NONBLOCK)
        except OSError as error:
            if error.errno != errno.ENXIO:
                raise
            time.sleep(0.05)
        else:
            os.set_blocking(end, True)
            return open(end, "wb")
    raise ArgumentError(f"{path} is a pipe that nothing is reading")


def _rescue(lines: str) -> str:
    """Put games wherever they will go, and say where that is."""
    for folder in (tempfile.gettempdir, Path.home):
        with contextlib.suppress(OSError, RuntimeError):
            handle, path = tempfile.mkstemp(".jsonl", "pencilgames-", folder())
            os.close(handle)
            try:
                write_whole(path, [lines.encode()])
            except OSError:
                os.remove(path)
                raise
            return f"in {path}"
    print(lines, end="", file=sys.stderr)
    return "printed above"
