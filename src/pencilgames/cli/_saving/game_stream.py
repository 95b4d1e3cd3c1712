"""Sending saved games down a pipe or another stream, whose reader may stall."""

import errno
import io
import os
import select
import stat
import sys
import time

from pencilgames._core.errors import ArgumentError
from pencilgames._system.streams import flush_text_printed_to, open_stream

_SECONDS_TO_FIND_A_READER = 5
_TRIES_PER_SECOND = 20


class GameStream:
    """Sends lines to a stream in two steps: a wait, and then a write that can't block.

    Only the wait needs to be interruptible. A signal can be deferred during each write,
    so we always know how much was sent.
    """

    def __init__(self, path: str) -> None:
        """Open the stream once, because a pipe's reader stops when it is closed."""
        is_pipe = stat.S_ISFIFO(os.stat(path).st_mode)
        self._file = _open_pipe(path) if is_pipe else open_stream(path)
        self._is_regular_file = os.path.isfile(path)
        self._bytes_sent = 0  # This counts the bytes of the current line.

    def wait_for_room(self, seconds: float | None) -> bool:
        """Wait until the stream can take more. Return false if the time ran out.

        If `seconds` is `None`, there is no limit.
        """
        if sys.platform != "win32":  # Windows can wait like this only for a socket.
            _, ready, _ = select.select([], [self._file], [], seconds)
            if not ready:
                return False
        return True

    def send_part(self, line: str) -> bool:
        """Send as much more of a line as is sure to fit. Return whether it is done."""
        data = line.encode()
        part = data[self._bytes_sent :]
        if self._is_regular_file:
            flush_text_printed_to(self._file)
        elif sys.platform != "win32":
            part = part[: select.PIPE_BUF]
        # A write that would have blocked returns `None`.
        self._bytes_sent += self._file.write(part) or 0
        if self._bytes_sent < len(data):
            return False
        self._bytes_sent = 0
        return True

    def close(self) -> None:
        self._file.close()


def _open_pipe(path: str) -> io.FileIO:
    """Open a pipe for writing. Raise `ArgumentError` if no reader turns up soon."""
    if sys.platform == "win32":
        return open_stream(path)
    for _ in range(_TRIES_PER_SECOND * _SECONDS_TO_FIND_A_READER):
        try:
            return io.FileIO(os.open(path, os.O_WRONLY | os.O_NONBLOCK), "w")
        except OSError as error:
            if error.errno != errno.ENXIO:  # ENXIO means that there is no reader yet.
                raise
            time.sleep(1 / _TRIES_PER_SECOND)
    raise ArgumentError(f"{path} is a pipe that nothing is reading")
