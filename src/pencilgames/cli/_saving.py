"""Saving games as they end, so that none is lost to a signal or a full disk."""

import contextlib
import errno
import math
import os
import signal
import stat
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO, Literal, NamedTuple

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames.cli._arguments import Arguments, Parser, warn
from pencilgames.records import Record, write_records

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
# Signals often come in pairs, and the second must not spoil the saving after the first.
_DEAF_SECONDS = 1.0

_SECONDS_TO_FIND_A_READER = 5


class StopSignals:
    """While entered, Ctrl-C, a kill or a closed terminal raise `KeyboardInterrupt`."""

    def __init__(self) -> None:
        self._last_raised = -math.inf
        self._is_held = self._is_pending = False
        self._restore = contextlib.ExitStack()

    def __enter__(self) -> "StopSignals":
        if threading.current_thread() is threading.main_thread():
            for number in (getattr(signal, n) for n in _SIGNALS if hasattr(signal, n)):
                # A signal that nohup or a shell has turned off stays off.
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    usual = signal.signal(number, self._handle)
                    self._restore.callback(signal.signal, number, usual)
        return self

    def __exit__(self, *_: object) -> None:
        self._restore.close()

    def _handle(self, *_: object) -> None:
        if self._is_held:
            self._is_pending = True
        elif time.monotonic() - self._last_raised > _DEAF_SECONDS:
            self._last_raised = time.monotonic()
            raise KeyboardInterrupt

    @contextlib.contextmanager
    def held(self) -> Iterator[None]:
        """Put any signal off until a short piece of work is done."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
        if self._is_pending:
            self._is_pending = False
            self._handle()


def add_arguments(parser: Parser, flag: str, purpose: str) -> None:
    parser.add_argument(flag, metavar="FILE", help=purpose)
    group = parser.add_mutually_exclusive_group()
    group.add_argument("--append", action="store_true", help="add to an existing FILE")
    group.add_argument("--force", action="store_true", help="replace an existing FILE")


class Destination(NamedTuple):
    """The file that games are saved in, and what becomes of those that it has."""

    path: str | None
    mode: Literal["new", "append", "replace", "resume"]

    @classmethod
    def of(cls, path: str | None, args: Arguments) -> "Destination":
        """Take the flags that `add_arguments` adds."""
        return cls(
            path, "append" if args.append else "replace" if args.force else "new"
        )


class Saver:
    """Keeps games, and writes each to the user's file if they have named one.

    Attributes:
        records: Every game so far, in the order that they ended.
    """

    def __init__(
        self,
        destination: Destination,
        signals: StopSignals,
        earlier: Sequence[Record[Any]] = (),
    ) -> None:
        """Find out, before any game is played, that games can be saved."""
        self.records = list(earlier)
        path, mode = destination
        self._path, self._append, self._signals = path, mode == "append", signals
        self._saved, self._has_written = len(earlier), False
        self._error: OSError | None = None
        self._stream: BinaryIO | None = None
        if path is None:
            return
        self._path = os.path.abspath(path)  # A bot may change the current folder.
        if not os.path.exists(path):
            write_records(path, [])
            os.remove(os.path.realpath(path))
        elif os.path.isdir(path) or not os.access(path, os.W_OK):
            raise ArgumentError(f"{path} is not a file that can be written")
        elif not os.path.isfile(path):
            self._stream = _open_stream(path)
        elif mode == "new":
            raise ArgumentError(
                f"{path} exists: add to it with --append, or use --force"
            )

    def add(self, record: Record[Any]) -> None:
        """Keep a game. If it can't be written now, try again with the next."""
        self.records.append(record)
        had_failed = self._error is not None
        self._write_new_games()
        if isinstance(self._error, BrokenPipeError):
            raise self._error
        if self._error and not had_failed:
            warn(f"can't write to {self._path} ({self._error.strerror}); going on")

    def _write_new_games(self) -> None:
        if self._path is None or self._saved == len(self.records):
            return
        try:
            if self._stream:
                for record in self.records[self._saved :]:
                    self._stream.write(f"{record.to_json()}\n".encode())
                    self._stream.flush()
                    self._saved += 1
            else:
                with self._signals.held():
                    # An old file lasts until there is a game to replace it with.
                    # A resumed file is written anew, which drops a last line cut short.
                    first = self._saved if self._has_written or self._append else 0
                    append = self._append or self._has_written
                    write_records(self._path, self.records[first:], append=append)
                    self._has_written = True
                    self._saved = len(self.records)
            self._error = None
        except OSError as error:
            self._error = error

    def put_in_order(self, records: Sequence[Record[Any]]) -> None:
        """Write the file again. Games end in any order, but a seed gives one file."""
        if self._path is not None and not (self._stream or self._append):
            # If this fails, the file still has the games in the order that they ended.
            with contextlib.suppress(OSError), self._signals.held():
                write_records(self._path, records)
                self._saved, self._error = len(self.records), None

    def close(self) -> None:
        """Make sure that every game is somewhere, and say so if that is elsewhere."""
        if self._stream:
            with contextlib.suppress(OSError):
                # Closing flushes, which must not wait for a reader that has stalled.
                if sys.platform != "win32":
                    os.set_blocking(self._stream.fileno(), False)
                self._stream.close()
        else:
            self._write_new_games()
        if self._path is not None and (unsaved := self.records[self._saved :]):
            cause = self._error.strerror if self._error else "stopped"
            with self._signals.held():
                where = _rescue(unsaved)
            lacking = f"the games that it lacks ({len(unsaved)}) are {where}"
            raise PencilGamesError(f"{self._path}: {cause}; {lacking}")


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


def _rescue(records: Sequence[Record[Any]]) -> str:
    """Put games wherever they will go, and say where that is."""
    for folder in (None, os.path.expanduser("~")):
        with contextlib.suppress(OSError):
            handle, path = tempfile.mkstemp(".jsonl", "pencilgames-", folder)
            os.close(handle)
            try:
                write_records(path, records)
            except OSError:
                os.remove(path)
                raise
            return f"in {path}"
    for record in records:
        print(record.to_json(), file=sys.stderr)
    return "printed above"
