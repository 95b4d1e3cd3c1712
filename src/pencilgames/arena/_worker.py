"""What runs inside a worker process, and the memory through which it is watched."""

import contextlib
import ctypes
import functools
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from typing import Any

from pencilgames._base.errors import PencilGamesError
from pencilgames.arena._fixtures import Report, play_fixture, unsendable
from pencilgames.arena._referee import Referee

_LOG_BYTES = 2**20
# No UTF-8 text holds this byte.
_END_OF_MOVE = b"\xff"


class Progress:
    """The game in a worker as it stands, in memory that outlives the worker.

    A message for each move would do as well, but costs more than a random move does.
    """

    def __init__(self, context: Any) -> None:
        self._since = context.RawValue(ctypes.c_double)
        self._length = context.RawValue(ctypes.c_size_t)
        self._log = context.RawArray(ctypes.c_char, _LOG_BYTES)

    def restart(self) -> None:
        self._length.value = 0

    def thinking(self, since: float) -> None:
        self._since.value = since

    def played(self, move: str) -> None:
        data = move.encode(errors="surrogatepass") + _END_OF_MOVE
        start = self._length.value
        if start + len(data) > _LOG_BYTES:
            raise PencilGamesError("a game in a worker has more than 1 MiB of moves")
        self._log[start : start + len(data)] = data
        self._length.value = start + len(data)

    @property
    def since(self) -> float:
        """When the bot that is thinking was asked, or 0 if none is."""
        return float(self._since.value)

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves that the bots have played."""
        pieces = self._log[: self._length.value].split(_END_OF_MOVE)[:-1]
        return tuple(piece.decode(errors="surrogatepass") for piece in pieces)


def serve(
    connection: Connection,
    progress: Progress,
    blank_record: bytes,
    bots: Mapping[str, bytes],
    move_seconds: float | None,
) -> None:
    """Send `None` once ready, then a `Report` for each fixture, or else an error."""
    _detach()
    try:
        blank = _loader("the game", blank_record)()
        referee: Referee[Any] = Referee(
            blank.game,
            interruptible=False,
            move_seconds=move_seconds,
            observer=progress,
        )
        copiers = {
            name: _loader(f"the bot {name!r}", bot) for name, bot in bots.items()
        }
        connection.send(None)
        while True:
            fixture = connection.recv()
            progress.restart()
            record = play_fixture(referee, blank.start, copiers, fixture)
            # A worker is ended by force, which would lose what its bots have printed.
            with contextlib.suppress(Exception):
                sys.stdout.flush()
            connection.send(Report(record.moves, record.forfeited))
    except Exception as error:
        with contextlib.suppress(OSError):
            connection.send(_sendable(error))


def _detach() -> None:
    """Lead a process group, to be ended as one, and end it if the parent goes first."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if hasattr(os, "setsid"):
        os.setsid()

    def follow_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            end_group(os.getpid())
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()


def end_group(pid: int) -> None:
    """Kill a worker along with any process that its bots have started."""
    if hasattr(os, "killpg"):
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def _loader(what: str, data: bytes) -> Callable[[], Any]:
    try:
        pickle.loads(data)
    except Exception as error:
        raise unsendable(what, error) from None
    return functools.partial(pickle.loads, data)


def _sendable(error: Exception) -> Exception:
    """The error with its traceback as a note, or a stand-in if it can't be pickled."""
    note = "In a worker process:\n" + "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = PencilGamesError(f"{type(error).__name__}: {error}")
    error.add_note(note)
    return error
