"""The file that `play`, `tournament` and `compare` save their games in.

The file is the user's. A command adds its own games and may change or reorder them, and
every other byte is copied as it is.

`play` calls `GameFile.save` after each move. That queues the game's JSON and calls
`write_queued`, which ends in `_write_to_file`. That appends a new game, or replaces the
line of one that is there. A game stays in the queue until it has been written, and from
then on it survives a kill. We don't wait for the disk after an append, so a power cut
may still lose the latest game.
"""

import contextlib
import os
import sys
import tempfile
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames._system.locks import only_writer_of
from pencilgames._system.streams import is_stream
from pencilgames._system.writing import append_lines, rewrite, write_whole
from pencilgames.cli._saving.editing import (
    in_order,
    in_place_of,
    with_changed,
    without_cut_line,
)
from pencilgames.cli._saving.game_stream import GameStream
from pencilgames.cli._saving.signals import StopSignals
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import check_appendable


class Destination(NamedTuple):
    """Where to save games, and what to do if that file exists.

    Attributes:
        path: The file, or `None` if the games are not to be saved.
        mode: "new" refuses an existing file, "append" adds to it, "replace" writes
            over it, and "resume" goes on with the games that it holds.
    """

    path: str | None
    mode: Literal["new", "append", "replace", "resume"]


@contextlib.contextmanager
def open_game_file(
    destination: Destination, sample: Record[Any], *, share_if_appending: bool = False
) -> Iterator["GameFile"]:
    """Lock a file for saving games like `sample`, and yield its `GameFile`.

    The file must have passed `check_outputs`. With `share_if_appending`, several
    commands may append to it at once. On leaving, any game that could not be written is
    rescued.
    """
    if destination.path is not None:
        sample.to_json()  # This raises if such a game can't be stored.
    is_shared = share_if_appending and destination.mode == "append"
    with (
        only_writer_of(destination.path, shared=is_shared),
        StopSignals() as signals,
        contextlib.closing(GameFile(destination, signals)) as file,
    ):
        yield file


class GameFile:
    """Saves games, each known by its seed. A write that fails is tried again later."""

    def __init__(self, destination: Destination, signals: StopSignals) -> None:
        """Check, before any game is played, that games can be saved."""
        self.destination = destination
        self.signals = signals
        # The path is absolute, because a bot may change the working directory.
        self._path = os.path.abspath(destination.path or "")
        # The JSON of our games, by seed: as the file has it, and as yet to be written.
        self._saved: dict[int | None, str] = {}
        self._queue: OrderedDict[int | None, str] = OrderedDict()
        # Why the last write failed, if it did.
        self._error: OSError | None = None
        self._stream: GameStream | None = None
        # What `--force` replaces. It lasts until there is a game to put in its place.
        self._contents_to_replace = b""
        self._may_end_in_a_cut_line = destination.mode == "resume"
        if destination.path is not None:
            self._open(destination.path)

    def _open(self, path: str) -> None:
        """Get ready to write to `path`, or raise if the mode doesn't allow that."""
        mode = self.destination.mode
        if not os.path.exists(path):
            _check_can_be_created(path)
        elif os.path.isdir(path):
            raise ArgumentError(f"{path} is not a file that can be written")
        elif is_stream(path):
            if mode == "resume" and os.path.isfile(path):
                cure = "give the file's own name"
                raise ArgumentError(f"can't resume in the stream {path}: {cure}")
            self._stream = GameStream(path)
        elif mode == "new":
            cure = "add to it with --append, or use --force"
            raise ArgumentError(f"{path} exists: {cure}")
        elif mode == "append":
            check_appendable(path)
        elif mode == "replace":
            self._contents_to_replace = Path(path).read_bytes()

    @property
    def can_change_games(self) -> bool:
        """Whether a game can be saved again as it goes on. In a stream it can't."""
        return self._stream is None

    def adopt(self, record: Record[Any], text: str) -> None:
        """Treat a game that the file holds as `text` as if we had saved it."""
        self._saved.setdefault(record.seed, text)

    def save(self, record: Record[Any]) -> None:
        """Add a game to the file, or put it in place of ours that has its seed."""
        self.queue(record)
        self.write_queued()

    def queue(self, record: Record[Any]) -> None:
        """Queue a game without blocking. It will be saved by `close` at the latest."""
        if self.destination.path is not None:
            self._queue[record.seed] = record.to_json()

    def write_queued(self) -> None:
        """Write the queued games, and warn if writing has just begun to fail.

        This blocks for as long as the reader of a stream does.
        """
        had_failed = self._error is not None
        self._write_until_error(seconds_to_wait=None)
        if isinstance(self._error, BrokenPipeError):
            raise self._error
        if self._error and not had_failed:
            cause = self._error.strerror
            warn(f"can't write to {self.destination.path} ({cause}); going on")

    def _write_until_error(self, seconds_to_wait: float | None) -> None:
        """Write the queued games, oldest first. Stop at an error, and keep it.

        Stop also if a stream has no room within `seconds_to_wait`. `None` is no limit.
        """
        while self._queue:
            if self._stream and not self._stream.wait_for_room(seconds_to_wait):
                return
            seed, text = next(iter(self._queue.items()))
            # A signal must not come between writing a game and noting that it is saved.
            with self.signals.held():
                try:
                    if self._stream:
                        is_written = self._stream.send_part(f"{text}\n")
                    else:
                        self._write_to_file(self._saved.get(seed), text)
                        is_written = True
                except OSError as error:
                    self._error = error
                    return
                self._error = None
                if is_written:
                    self._saved[seed] = text
                    del self._queue[seed]

    def _write_to_file(self, old_text: str | None, new_text: str) -> None:
        """Write one game's JSON in place of its `old_text`, or append it if it is new.

        If somebody has removed what was to be replaced, the game is appended too.
        """
        if new_text == old_text:
            return
        path = self._path
        was_replaced = False
        if self._contents_to_replace:
            # This is the first save under --force.
            old = self._contents_to_replace
            was_replaced = rewrite(path, lambda data: in_place_of(data, old, new_text))
            self._contents_to_replace = b""
        elif old_text:
            # This is a later save of a game that the file already has.
            was_replaced = rewrite(
                path, lambda data: with_changed(data, old_text, new_text)
            )
        elif self._may_end_in_a_cut_line:
            # This is the first save of a resumed run, which plays a cut game again.
            rewrite(path, without_cut_line)
            self._may_end_in_a_cut_line = False
        if not was_replaced:
            append_lines(path, f"{new_text}\n")

    def put_in_order(self, records: Iterable[Record[Any]]) -> None:
        """Rearrange our games in the file into the order of `records`.

        Games may end in any order, but the same seed should give the same file.
        """
        texts = [self._saved[each.seed] for each in records if each.seed in self._saved]
        if texts and not self._stream and self.destination.mode != "append":
            # If this fails, the file still has the games in the order that they ended.
            with self.signals.held(), contextlib.suppress(OSError):
                rewrite(self._path, lambda data: in_order(data, texts))

    def close(self) -> None:
        """Write the queued games. If that fails, rescue them and raise to say where."""
        with self.signals.held():
            self._write_until_error(
                seconds_to_wait=0
            )  # A stream's reader may be stalled.
            if self._stream:
                with contextlib.suppress(OSError):
                    self._stream.close()
            if self._queue:
                cause = self._error.strerror if self._error else "stopped"
                lines = "".join(f"{text}\n" for text in self._queue.values())
                where = _rescue(lines)
                lacking = f"the games that it lacks ({len(self._queue)}) are {where}"
                raise PencilGamesError(f"{self.destination.path}: {cause}; {lacking}")


def _check_can_be_created(path: str) -> None:
    """Raise `OSError` unless a file can be created in the folder of `path`."""
    try:
        tempfile.TemporaryFile(dir=Path(path).resolve().parent).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def _rescue(lines: str) -> str:
    """Save unwritten games in the temporary or home folder, or else print them.

    Return the words that tell the user where the games are.
    """
    # Even finding a folder can fail, so that is done inside the loop.
    for find_folder in (tempfile.gettempdir, Path.home):
        with contextlib.suppress(OSError, RuntimeError):
            descriptor, path = tempfile.mkstemp(".jsonl", "pencilgames-", find_folder())
            os.close(descriptor)
            try:
                write_whole(path, [lines.encode()])
            except OSError:
                os.remove(path)
                raise
            return f"in {path}"
    print(lines, end="", file=sys.stderr)
    return "printed above"
