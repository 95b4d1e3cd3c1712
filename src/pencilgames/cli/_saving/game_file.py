"""The file that `play`, `tournament` and `compare` save their games in.

The file is the user's. A command adds its own games and may change or reorder them, and
every other byte is copied as it is.
"""

import contextlib
import os
import sys
import tempfile
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames._system.locks import only_writer_of
from pencilgames._system.streams import is_stream
from pencilgames._system.writing import append_lines, rewrite, write_whole
from pencilgames.cli._parser import Parser
from pencilgames.cli._saving import editing
from pencilgames.cli._saving.game_stream import GameStream
from pencilgames.cli._saving.signals import StopSignals
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import check_appendable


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
        self.to = to
        self.signals = signals
        self._path = os.path.abspath(to.path or "")  # A bot may change the folder.
        # The text that the file holds for each of our games, by the game's seed.
        self._texts: dict[int | None, str] = {}
        self._unsaved: OrderedDict[int | None, str] = OrderedDict()
        self._error: OSError | None = None
        self._stream: GameStream | None = None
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
            if self.to.mode == "resume" and os.path.isfile(path):
                cure = "give the file's own name"
                raise ArgumentError(f"can't resume in the stream {path}: {cure}")
            self._stream = GameStream(path)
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
        self.queue(record)
        self.write_queued()

    def queue(self, record: Record[Any]) -> None:
        """Take charge of a game without waiting. It will be saved, come what may."""
        if self.to.path is not None:
            self._unsaved[record.seed] = record.to_json()

    def write_queued(self) -> None:
        """Write the games in the queue. This waits for the reader of a stream."""
        had_failed = self._error is not None
        self._write_unsaved(seconds_to_wait=None)
        if isinstance(self._error, BrokenPipeError):
            raise self._error
        if self._error and not had_failed:
            warn(f"can't write to {self.to.path} ({self._error.strerror}); going on")

    @property
    def can_change_games(self) -> bool:
        return self._stream is None

    def _write_unsaved(self, seconds_to_wait: float | None) -> None:
        while self._unsaved:
            if self._stream and not self._stream.wait_for_room(seconds_to_wait):
                return
            # A signal must not come between writing a game and noting that it is saved.
            with self.signals.held():
                try:
                    self._write_oldest()
                    self._error = None
                except OSError as error:
                    self._error = error
            if self._error:
                return

    def _write_oldest(self) -> None:
        seed, text = next(iter(self._unsaved.items()))
        if self._stream:
            if not self._stream.send_part(f"{text}\n"):
                return
        elif text != self._texts.get(seed):
            self._write(self._texts.get(seed), text)
        self._texts[seed] = self._unsaved.pop(seed)

    def _write(self, old: str | None, new: str) -> None:
        is_written = False
        if self._replaced:
            is_written = self._rewrite(editing.in_place_of, self._replaced, new)
            self._replaced = b""
        elif old:
            is_written = self._rewrite(editing.with_changed, old, new)
        elif self._may_end_in_a_cut_line:
            self._rewrite(editing.without_cut_line)  # That game is played again.
            self._may_end_in_a_cut_line = False
        if not is_written:
            append_lines(self._path, f"{new}\n")

    def put_in_order(self, records: Iterable[Record[Any]]) -> None:
        """Reorder our games. They end in any order, but a seed gives one file."""
        texts = [self._texts[each.seed] for each in records if each.seed in self._texts]
        if texts and not self._stream and self.to.mode != "append":
            # If this fails, the file still has the games in the order that they ended.
            with self.signals.held(), contextlib.suppress(OSError):
                self._rewrite(editing.in_order, texts)

    def _rewrite(self, change: Callable[..., bytes | None], *arguments: object) -> bool:
        """Change the file as it is now, unless `change` gives `None`."""
        return rewrite(self._path, lambda data: change(data, *arguments))

    def close(self) -> None:
        """Make sure that every game is somewhere, and say so if that is elsewhere."""
        with self.signals.held():
            self._write_unsaved(seconds_to_wait=0)  # A stream's reader may be stalled.
            if self._stream:
                with contextlib.suppress(OSError):
                    self._stream.close()
            if self._unsaved:
                cause = self._error.strerror if self._error else "stopped"
                where = _rescue("".join(f"{t}\n" for t in self._unsaved.values()))
                lacking = f"the games that it lacks ({len(self._unsaved)}) are {where}"
                raise PencilGamesError(f"{self.to.path}: {cause}; {lacking}")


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
