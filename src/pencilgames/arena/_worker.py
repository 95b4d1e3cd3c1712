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
import time
import traceback
from collections.abc import Callable, Mapping
from multiprocessing.connection import Connection
from typing import Any

from pencilgames._core.errors import PencilGamesError
from pencilgames._core.protocol import Bot, Player
from pencilgames.arena._fixtures import Report, unsendable
from pencilgames.arena._match import Match, Seat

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

    def watch_bot(self, make_bot: Callable[[], Bot[Any]]) -> Bot[Any]:
        bot = make_bot()

        def watched(game: Any, state: Any, rng: Any) -> str:
            self._since.value = time.monotonic()
            try:
                return bot(game, state, rng)
            finally:
                self._since.value = 0

        return watched

    def watch_seat(self, seat: Seat) -> Seat:
        def watched(match: Match[Any], player: Player) -> None:
            seat(match, player)
            if not match.forfeit:
                self._note(match.moves[-1])

        return watched

    def _note(self, move: str) -> None:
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
    setup_record: bytes,
    bots: Mapping[str, bytes],
    move_seconds: float | None,
) -> None:
    """Send `None` once ready, then a `Report` for each fixture, or else an error."""
    _detach()
    try:
        setup = _loader("the game", setup_record)()
        copiers = {
            name: functools.partial(
                progress.watch_bot, _loader(f"the bot {name!r}", bot)
            )
            for name, bot in bots.items()
        }
        connection.send(None)
        while True:
            fixture = connection.recv()
            progress.restart()
            seats = fixture.local_seats(copiers, "forfeit-all", move_seconds)
            watched = {player: progress.watch_seat(seats[player]) for player in seats}
            record = fixture.match(setup).run(watched)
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
