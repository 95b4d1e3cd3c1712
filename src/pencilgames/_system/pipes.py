"""Our ends of the pipes to other processes, and waiting on many of them at once."""

import contextlib
import os
import queue
import selectors
import sys
import threading
from collections.abc import Callable
from typing import TypeAlias

# A function that gets each piece of data from a pipe, and b"" when the pipe closes.
Receiver: TypeAlias = Callable[[bytes], None]

_PIECE = 2**16
# The ends of pipes that a fork must close. A reader learns that a process has ended
# when its pipe closes, which can't happen while a fork holds a copy of the other end.
_ends_to_close: set[int] = set()
# It is held while pipes are made or closed, and while a process is started or reaped.
# Otherwise one thread's fork would get a pipe that another thread has not yet listed.
lock = threading.RLock()


def _close_after_fork() -> None:
    global lock
    lock = threading.RLock()  # The thread that held it may not be in this fork.
    for end in list(_ends_to_close):
        close(end)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_after_fork)


def close_in_forks(end: int) -> int:
    _ends_to_close.add(end)
    return end


def close(end: int) -> None:
    with lock, contextlib.suppress(OSError):
        _ends_to_close.discard(end)
        os.close(end)


def write(end: int, data: bytes) -> None:
    """Write to a pipe. If nobody reads it any more, that will show elsewhere."""
    rest = memoryview(data)
    with contextlib.suppress(OSError):
        while rest:
            rest = rest[os.write(end, rest) :]


def _read(end: int) -> bytes:
    try:
        return os.read(end, _PIECE)
    except OSError:
        return b""


class PollingReader:
    """Waits on pipes in the calling thread, which keeps it safe to fork."""

    def __init__(self) -> None:
        # Unlike epoll and kqueue, poll has nothing that a fork would share.
        kind = getattr(selectors, "PollSelector", selectors.SelectSelector)
        self._selector = kind()

    def watch(self, end: int, receiver: Receiver) -> None:
        self._selector.register(close_in_forks(end), selectors.EVENT_READ, receiver)

    def deliver(self, seconds: float) -> None:
        """Wait until something arrives, and hand over all that has."""
        for key, _ in self._selector.select(seconds):
            data = _read(key.fd)
            if not data:
                self._selector.unregister(key.fd)
            key.data(data)

    def release(self, end: int) -> None:
        """Hand over what is left in a pipe whose writer has ended, and close it."""
        self.deliver(0)
        with contextlib.suppress(KeyError):
            self._selector.unregister(end)
        close(end)


class ThreadedReader:
    """Has a thread for each pipe. Windows can't poll pipes, or wait on more than 63."""

    def __init__(self) -> None:
        self._arrived: queue.SimpleQueue[tuple[Receiver, bytes]] = queue.SimpleQueue()
        self._readers: dict[int, threading.Thread] = {}

    def watch(self, end: int, receiver: Receiver) -> None:
        def read_to_the_end() -> None:
            while data := _read(end):
                self._arrived.put((receiver, data))
            self._arrived.put((receiver, b""))

        self._readers[end] = threading.Thread(target=read_to_the_end, daemon=True)
        self._readers[end].start()

    def deliver(self, seconds: float) -> None:
        with contextlib.suppress(queue.Empty):
            # Only what is here already, so that endless output can't keep us.
            for _ in range(max(1, self._arrived.qsize())):
                receiver, data = self._arrived.get(timeout=seconds)
                receiver(data)

    def release(self, end: int) -> None:
        reader = self._readers.pop(end)
        reader.join(0.5)
        self.deliver(0)
        # Closing would wait for the thread, if a bot's child still has the pipe.
        if not reader.is_alive():
            close(end)


PipeReader: TypeAlias = PollingReader | ThreadedReader


def new_reader() -> PipeReader:
    return ThreadedReader() if sys.platform == "win32" else PollingReader()
