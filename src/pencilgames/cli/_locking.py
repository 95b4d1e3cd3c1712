"""Keeping two runs from saving to one file."""

import contextlib
import os
import sys
import time
from collections.abc import Iterator
from typing import BinaryIO

from pencilgames._core.errors import PencilGamesError
from pencilgames._core.writing import is_still_at, is_stream

# The system's lock keeps out other processes, and this set keeps out other threads.
_locked: set[str] = set()


@contextlib.contextmanager
def only_writer_of(path: str | None, *, shared: bool = False) -> Iterator[None]:
    """Keep any other run from saving to this file meanwhile.

    The lock is on a file beside it, because the file itself gets replaced. The system
    lets go of the lock however this process ends. `shared` runs can't be refused by
    each other, except on Windows.
    """
    if path is None or is_stream(path):
        yield
        return
    folder, name = os.path.split(os.path.realpath(path))
    lock_path = os.path.join(folder, f".{name}.lock")
    with contextlib.ExitStack() as stack:
        # Where no lock can be made, it is better to save with none than not to save.
        with contextlib.suppress(OSError):
            if not _take_lock(lock_path, shared, stack):
                raise PencilGamesError(f"another run is saving its games to {path}")
        yield


def _take_lock(path: str, shared: bool, stack: contextlib.ExitStack) -> bool:
    while path not in _locked:
        file = open(path, "a+b")  # noqa: SIM115
        stack.callback(file.close)
        # A run that is just ending holds the lock alone for a moment.
        for _ in range(20):
            if _try_to_lock(file, shared):
                break
            time.sleep(0.01)
        else:
            return False
        # The run before may have removed the file between our opening and locking it.
        if os.path.exists(path) and is_still_at(file, path):
            _locked.add(path)
            stack.callback(_release, path, file)
            return True
    return False


def _release(path: str, file: BinaryIO) -> None:
    if sys.platform == "win32":
        file.close()  # There, an open file can't be removed.
    with contextlib.suppress(OSError):
        # Of the runs that share the lock, only the last may remove it.
        if sys.platform == "win32" or _try_to_lock(file, False):
            os.remove(path)
    _locked.discard(path)


def _try_to_lock(file: BinaryIO, shared: bool) -> bool:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            # Unlike flock, this lock does not live on in a bot's forked process.
            kind = fcntl.LOCK_SH if shared else fcntl.LOCK_EX
            fcntl.lockf(file, kind | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True
