"""Pipes to other processes: writing, closing, and waiting on many of them at once.

An `end` is the file descriptor of one end of a pipe.
"""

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

_BYTES_PER_READ = 2**16
_SECONDS_TO_WAIT_FOR_A_THREAD = 0.5
# The ends of pipes that a fork must close. A reader learns that a process has ended
# when its pipe closes, which can't happen while a fork holds a copy of the other end.
_ends_to_close: set[int] = set()
# Hold this lock to make or close a pipe, and to start or reap a process.
# Otherwise one thread's fork would get a pipe that another thread has not yet listed.
lock = threading.RLock()


def _close_after_fork() -> None:
    """In a newly forked process, close the pipe ends that belong to its parent."""
    global lock
    lock = threading.RLock()  # The thread that held it may not be in this fork.
    for end in list(_ends_to_close):
        close(end)


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_close_after_fork)


def close_in_forks(end: int) -> int:
    """Have every later fork close its copy of a pipe's end, and return that end."""
    _ends_to_close.add(end)
    return end


def close(end: int) -> None:
    with lock, contextlib.suppress(OSError):
        _ends_to_close.discard(end)
        os.close(end)


def write(end: int, data: bytes) -> None:
    """Write all of the data to a pipe, and ignore any error.

    If the process at the other end has gone, we find that out when we read from it.
    """
    rest = memoryview(data)
    with contextlib.suppress(OSError):
        while rest:
            written = os.write(end, rest)
            rest = rest[written:]


def _read(end: int) -> bytes:
    """Read the next piece of data from a pipe, or `b""` if it is closed or broken."""
    try:
        return os.read(end, _BYTES_PER_READ)
    except OSError:
        return b""


class PollingReader:
    """Reads many pipes by polling. It starts no threads, so forking stays safe."""

    def __init__(self) -> None:
        # Unlike epoll and kqueue, poll has nothing that a fork would share.
        kind = getattr(selectors, "PollSelector", selectors.SelectSelector)
        self._selector = kind()

    def watch(self, end: int, receiver: Receiver) -> None:
        """Start to read a pipe. `deliver` will pass its data to the receiver."""
        close_in_forks(end)
        self._selector.register(end, selectors.EVENT_READ, receiver)

    def deliver(self, seconds: float) -> None:
        """Wait up to `seconds` for data, and pass each pipe's data to its receiver."""
        for key, _ in self._selector.select(seconds):
            data = _read(key.fd)
            if not data:
                self._selector.unregister(key.fd)
            receiver = key.data
            receiver(data)

    def release(self, end: int) -> None:
        """Deliver what is left in a pipe whose writer has ended, and close the pipe."""
        self.deliver(0)
        with contextlib.suppress(KeyError):
            self._selector.unregister(end)
        close(end)


class ThreadedReader:
    """Reads many pipes, with a thread for each. Its methods are as in `PollingReader`.

    It is for Windows, which can't poll pipes, or wait on more than 63 handles.
    """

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
            # Take only what is queued already, or endless output would keep us here.
            for _ in range(max(1, self._arrived.qsize())):
                receiver, data = self._arrived.get(timeout=seconds)
                receiver(data)

    def release(self, end: int) -> None:
        reader = self._readers.pop(end)
        reader.join(_SECONDS_TO_WAIT_FOR_A_THREAD)
        self.deliver(0)
        # Closing would wait for the thread, if a bot's child still has the pipe.
        if not reader.is_alive():
            close(end)


PipeReader: TypeAlias = PollingReader | ThreadedReader


def new_reader() -> PipeReader:
    return ThreadedReader() if sys.platform == "win32" else PollingReader()
