"""The two locks on a file of games.

`locked` locks the file itself for one change, and makes any other writer wait until
that is done. `only_writer_of` locks separate lock files for a whole command, and
refuses a second command at once.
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

# The bits of a file's mode that let its owner, its group and others write to it.
_WRITE_BITS = 0o222
# Each user may have a temporary folder of their own, but all of them share this one.
_SHARED_FOLDER = "/tmp"
_LOCK_ATTEMPTS = 20
_SECONDS_BETWEEN_ATTEMPTS = 0.01
# The lock files that this process holds. The system's lock keeps out only other
# processes, so this set keeps out other threads.
_held_lock_files: set[str] = set()


def is_still_at(file: BinaryIO, path: FilePath) -> bool:
    """Whether an open file is the one at this path, and has not been replaced."""
    return os.path.samestat(os.fstat(file.fileno()), os.stat(path))


def check_writable(path: FilePath) -> None:
    """Refuse a read-only file, which the system would let us replace all the same."""
    if not os.path.exists(path):
        return
    if not os.access(path, os.W_OK) or not os.stat(path).st_mode & _WRITE_BITS:
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


@contextlib.contextmanager
def locked(path: FilePath) -> Iterator[BinaryIO]:
    """Open a file for reading and appending, and lock it until the block ends.

    Any other caller of `locked` on the same file waits meanwhile.
    """
    check_writable(path)
    while True:
        with open(path, "a+b", buffering=0) as file:
            _set_flock(file, is_held=True)
            try:
                # The writer before us may have put another file in its place.
                if is_still_at(file, path):
                    file.seek(0)
                    yield file
                    return
            finally:
                unlock_and_close(file)


def unlock_and_close(file: BinaryIO) -> None:
    """Release and close a file that `locked` has opened, unless it is closed."""
    if not file.closed:
        # Closing alone would leave the lock in force in any forked process.
        _set_flock(file, is_held=False)
        file.close()


def _set_flock(file: BinaryIO, is_held: bool) -> None:
    """Wait for an exclusive lock on a file, or release it, if the system has locks."""
    if sys.platform != "win32":
        with contextlib.suppress(ImportError, OSError):  # Not every system has locks.
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if is_held else fcntl.LOCK_UN)


@contextlib.contextmanager
def only_writer_of(path: str | None, *, shared: bool = False) -> Iterator[None]:
    """Keep other runs from saving to a file until the block ends.

    Raise `PencilGamesError` if another run is saving to it already. Runs that all pass
    `shared` may save together, except on Windows.

    The locks are on separate lock files, because the file itself gets replaced. The
    system releases them however this process ends.
    """
    if path is None or is_stream(path):
        yield
        return
    with contextlib.ExitStack() as stack:
        for lock_path in _lock_paths(path):
            # If one lock file can't be made, the other serves. If neither can, it is
            # better to save with no lock than not to save.
            with contextlib.suppress(OSError):
                if not _take_lock(lock_path, shared, stack):
                    raise PencilGamesError(f"another run is saving its games to {path}")
        yield


def _lock_paths(path: str) -> list[str]:
    """Return the paths of the lock files that guard a file.

    The first is beside the file, where every machine that shares the folder sees it.
    The second, in /tmp, serves users who may write to the file, but can't make or open
    a file beside it.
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
    """Lock a lock file until `stack` closes. Return false if another run holds it."""
    while True:
        if path in _held_lock_files:
            return False  # Another thread of this process holds it.
        file = stack.enter_context(_open_lock_file(path))
        # A file that we may only read takes a shared lock, and no other kind.
        if not _lock_with_retries(file, shared=shared or not file.writable()):
            return False
        # The run before may have removed the file between our opening and locking it.
        if os.path.exists(path) and is_still_at(file, path):
            _held_lock_files.add(path)
            stack.callback(_release, path, file)
            return True


def _lock_with_retries(file: BinaryIO, shared: bool) -> bool:
    """Try for a short while to lock a file, and return whether that worked."""
    # A run that is just ending holds an exclusive lock for a moment.
    for _ in range(_LOCK_ATTEMPTS):
        if _try_to_lock(file, shared):
            return True
        time.sleep(_SECONDS_BETWEEN_ATTEMPTS)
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
    """Open a file like `os.open`, but refuse a symbolic link and don't wait on a pipe.

    In a shared folder, another user could leave either under a lock file's name.
    """
    if sys.platform != "win32":
        flags |= os.O_NOFOLLOW | os.O_NONBLOCK
    return os.open(path, flags)


def _release(path: str, file: BinaryIO) -> None:
    """Delete a lock file that we hold, unless another run still shares it.

    The lock itself ends afterwards, when `_take_lock`'s stack closes the file.
    """
    if sys.platform == "win32":
        file.close()  # There, an open file can't be removed.
    with contextlib.suppress(OSError):
        # Of the runs that share the lock, only the last may remove it.
        if sys.platform == "win32" or _try_to_lock(file, shared=False):
            os.remove(path)
    _held_lock_files.discard(path)


def _try_to_lock(file: BinaryIO, shared: bool) -> bool:
    """Lock a file without waiting. Return false if another process has locked it."""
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
