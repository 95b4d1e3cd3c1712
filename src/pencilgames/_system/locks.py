"""The two locks on a file of games.

`locked` is held for one change, and makes any other writer wait until that is done.
`only_writer_of` is held for a whole command, and refuses a second command at once.
"""

import contextlib
import errno
import hashlib
import os
import sys
import time
from collections.abc import Iterator
from typing import BinaryIO

from pencilgames._core.errors import PencilGamesError
from pencilgames._system.streams import FilePath as FilePath
from pencilgames._system.streams import is_stream


def is_still_at(file: BinaryIO, path: FilePath) -> bool:
    """Whether an open file is the one at this path, and has not been replaced."""
    return os.path.samestat(os.fstat(file.fileno()), os.stat(path))


def check_writable(path: FilePath) -> None:
    """Refuse a read-only file, which the system would let us replace all the same."""
    if os.path.exists(path) and not (
        os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222
    ):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


@contextlib.contextmanager
def locked(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file to read and to add to, and keep our other writers waiting."""
    check_writable(path)
    while True:
        with open(path, "a+b", buffering=0) as file:
            _lock(file, is_held=True)
            try:
                # The writer before us may have put another file in its place.
                if is_still_at(file, path):
                    file.seek(0)
                    yield file
                    return
            finally:
                unlock_and_close(file)


def unlock_and_close(file: BinaryIO) -> None:
    if not file.closed:
        _lock(file, is_held=False)  # Or the lock would live on in any fork.
        file.close()


def _lock(file: BinaryIO, is_held: bool) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError, OSError):  # Not every system has locks.
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if is_held else fcntl.LOCK_UN)


# Each user may have a temporary folder of their own, but all of them share this one.
_SHARED_FOLDER = "/tmp"
# The system's lock keeps out other processes, and this set keeps out other threads.
_locked: set[str] = set()


@contextlib.contextmanager
def only_writer_of(path: str | None, *, shared: bool = False) -> Iterator[None]:
    """Keep any other run from saving to this file meanwhile.

    The locks are on other files, because the file itself gets replaced. The system
    lets go of them however this process ends. `shared` runs can't be refused by each
    other, except on Windows.
    """
    if path is None or is_stream(path):
        yield
        return
    with contextlib.ExitStack() as stack:
        for lock_path in _lock_paths(path):
            # If one lock can't be made, the other serves. If neither can, it is better
            # to save with no lock than not to save.
            with contextlib.suppress(OSError):
                if not _take_lock(lock_path, shared, stack):
                    raise PencilGamesError(f"another run is saving its games to {path}")
        yield


def _lock_paths(path: str) -> list[str]:
    """Name a file's lock files.

    The one beside the file is seen from every machine that shares its folder. The other
    serves users who may write to the file, but can't make or open a file beside it.
    """
    folder, name = os.path.split(os.path.realpath(path))
    beside = os.path.join(folder, f".{name}.lock")
    if sys.platform == "win32" or not os.path.isdir(folder):
        return [beside]
    status = os.stat(folder)
    identity = os.fsencode(f"{status.st_dev} {status.st_ino} {name}")
    digest = hashlib.sha256(identity).hexdigest()[:32]
    return [beside, os.path.join(_SHARED_FOLDER, f".pencilgames-{digest}.lock")]


def _take_lock(path: str, shared: bool, stack: contextlib.ExitStack) -> bool:
    while path not in _locked:
        file = stack.enter_context(_open_lock_file(path))
        # A run that is just ending holds the lock alone for a moment.
        for _ in range(20):
            # A file that we may only read takes a shared lock, and no other kind.
            if _try_to_lock(file, shared or not file.writable()):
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


def _open_lock_file(path: str) -> BinaryIO:
    """Open a lock file, or make one that every user can lock whatever our umask is."""
    while True:
        with contextlib.suppress(FileExistsError):
            file = open(path, "x+b", buffering=0)  # noqa: SIM115
            if sys.platform != "win32":
                with contextlib.suppress(OSError):  # Not every disk has permissions.
                    os.fchmod(file.fileno(), 0o666)
            return file
        # If the file has gone by now, its run has ended, and we can make our own.
        with contextlib.suppress(FileNotFoundError):
            try:
                return open(path, "r+b", buffering=0, opener=_open_unless_a_link)
            except PermissionError:
                return open(path, "rb", buffering=0, opener=_open_unless_a_link)


def _open_unless_a_link(path: str, flags: int) -> int:
    """In a shared folder, another user could leave a link or a pipe under this name."""
    if sys.platform != "win32":
        flags |= os.O_NOFOLLOW | os.O_NONBLOCK
    return os.open(path, flags)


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
