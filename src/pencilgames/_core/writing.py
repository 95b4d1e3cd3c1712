"""Writing a user's file whole or not at all."""

import contextlib
import errno
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from typing import BinaryIO, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]


def is_stream(path: FilePath) -> bool:
    """Whether it is a pipe or a device, which has no old contents to lose."""
    return os.path.exists(path) and not os.path.isfile(path)


def is_still_at(file: BinaryIO, path: FilePath) -> bool:
    """Whether an open file is the one at this path, and has not been replaced."""
    return os.path.samestat(os.fstat(file.fileno()), os.stat(path))


def check_writable(path: FilePath) -> None:
    """Refuse a read-only file, which the system would let us replace all the same."""
    if os.path.exists(path) and not (
        os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222
    ):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


def write_whole(path: FilePath, pieces: Iterable[bytes]) -> None:
    """Create or replace a file. If that fails, the old one stays as it was."""
    check_writable(path)
    if is_stream(path):
        with open(path, "wb") as file:
            file.writelines(pieces)
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".draft-{os.urandom(8).hex()}")
    try:
        if os.path.exists(target) and not os.access(os.path.dirname(target), os.W_OK):
            _write_over(target, b"".join(pieces))
        else:
            _replace(target, draft, pieces)
    except OSError as error:
        if error.filename in (draft, None):
            error.filename = os.fspath(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _replace(target: str, draft: str, pieces: Iterable[bytes]) -> None:
    with open(draft, "xb") as file:
        with contextlib.suppress(FileNotFoundError):
            _copy_owner(os.stat(target), draft)
            shutil.copymode(target, draft)
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())
    try:
        os.replace(draft, target)
    except PermissionError:
        # Windows can't replace a file that is open, but can write over it.
        with open(draft, "rb") as file:
            _write_over(target, file.read())


def _copy_owner(old: os.stat_result, path: str) -> None:
    if sys.platform != "win32":
        # Anyone may be able to keep the group, but only root can keep the owner.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with contextlib.suppress(OSError):
                os.chown(path, owner, group)


def _write_over(path: str, data: bytes) -> None:
    with open(path, "r+b", buffering=0) as file:
        old = file.read()
        try:
            _write_from_start(file, data)
        except BaseException:
            _write_from_start(file, old)
            raise


def _write_from_start(file: BinaryIO, data: bytes) -> None:
    file.seek(0)
    _write_all(file, data)
    file.truncate()


def _write_all(file: BinaryIO, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[file.write(rest) :]


def append_whole(file: BinaryIO, data: bytes) -> None:
    """Add to a file that `locked` has opened. If that fails, take it back."""
    size = file.seek(0, os.SEEK_END)
    try:
        _write_all(file, data)
    except BaseException:
        file.truncate(size)
        raise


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
                _lock(file, is_held=False)  # Or it would live on in any fork.


def _lock(file: BinaryIO, is_held: bool) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError, OSError):  # Not every system has locks.
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if is_held else fcntl.LOCK_UN)
