"""Writing a user's file whole or not at all."""

import contextlib
import errno
import io
import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from pencilgames._system.file_metadata import copy_metadata
from pencilgames._system.streams import FilePath as FilePath
from pencilgames._system.streams import flush_text_printed_to, is_stream, open_stream


def is_still_at(file: BinaryIO, path: FilePath) -> bool:
    """Whether an open file is the one at this path, and has not been replaced."""
    return os.path.samestat(os.fstat(file.fileno()), os.stat(path))


def check_writable(path: FilePath) -> None:
    """Refuse a read-only file, which the system would let us replace all the same."""
    if os.path.exists(path) and not (
        os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222
    ):
        raise PermissionError(errno.EACCES, "the file is read-only", os.fspath(path))


def encoding_of(start: bytes) -> str:
    """A file's encoding, under a name that writes no second byte order mark."""
    encoding = json.detect_encoding(start).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if start[0] == 0xFF else "-be"
    return encoding


def write_whole(path: FilePath, pieces: Iterable[bytes]) -> None:
    """Create or replace a file. If that fails, the old one stays as it was."""
    if is_stream(path):
        with io.BufferedWriter(open_stream(path)) as stream:
            flush_text_printed_to(stream)
            stream.writelines(pieces)
        return
    check_writable(path)
    target = os.path.realpath(path)
    with _draft_beside(path) as draft:
        if os.path.exists(target) and not _is_in_a_writable_folder(target):
            _write_over(target, b"".join(pieces))
            return
        _write_draft(draft, target, pieces)
        if not _try_to_replace(draft, target):
            with open(draft, "rb") as file:
                _write_over(target, file.read())


def rewrite(path: FilePath, change: Callable[[bytes], bytes | None]) -> bool:
    """Change a file as it is now. Return false if `change` declines by giving `None`.

    Our other writers wait meanwhile, and a kill at any moment loses nothing.
    """
    with locked(path) as file:
        old = file.read()
        new = change(old)
        if new is None:
            return False
        if new == old or _try_to_replace_open_file(file, path, new):
            return True
    # The lock has been let go, so the change is made again on what the file now holds.
    with locked(path) as file:
        new = change(file.read())
        if new is None:
            return False
        _write_over(path, new)
        return True


def _try_to_replace_open_file(file: BinaryIO, path: FilePath, data: bytes) -> bool:
    """Replace a file that `locked` has opened and that has been read to its end.

    A program that takes no lock may add to the file meanwhile, and that is kept.
    """
    target = os.path.realpath(path)
    if not _is_in_a_writable_folder(target):
        return False
    with _draft_beside(path) as draft:
        _write_draft(draft, target, [data])
        _copy_rest(file, draft)
        if _try_to_replace(draft, target):
            _copy_rest(file, target)
            return True
        # Windows can't replace a file that is open, even in this process. Elsewhere
        # the file stays open for the first try, because closing it ends its lock.
        _unlock_and_close(file)
        return _try_to_replace(draft, target)


def _copy_rest(file: BinaryIO, path: str) -> None:
    if rest := file.read():
        with locked(path) as copy:
            append_whole(copy, rest)


def _is_in_a_writable_folder(path: str) -> bool:
    return os.access(os.path.dirname(path), os.W_OK)


@contextlib.contextmanager
def _draft_beside(path: FilePath) -> Iterator[str]:
    """Choose a name for a file's next version, and leave no file of that name."""
    folder = os.path.dirname(os.path.realpath(path))
    draft = os.path.join(folder, f".draft-{os.urandom(8).hex()}")
    try:
        yield draft
    except OSError as error:
        if error.filename in (draft, None):  # The user knows only the file's own name.
            error.filename = os.fspath(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _write_draft(draft: str, target: str, pieces: Iterable[bytes]) -> None:
    with open(draft, "xb") as file:
        with contextlib.suppress(FileNotFoundError):
            copy_metadata(target, draft)
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def _try_to_replace(draft: str, target: str) -> bool:
    """Put a draft in place, unless the file is open on Windows or is another user's."""
    try:
        os.replace(draft, target)
    except PermissionError:
        return False
    return True


def _write_over(path: FilePath, data: bytes) -> None:
    """Write in a file that can't be replaced.

    A spare copy of the new contents goes at the end first, and is cut off last. So at
    every moment the file holds the whole of its old contents or of its new ones.
    """
    with open(path, "r+b", buffering=0) as file:
        old = file.read()
        # Blank lines keep the spare copy clear of the part that will be written over.
        newline = "\n".encode(encoding_of(data))
        growth = max(0, len(data) - len(old))
        gap = newline * (growth // len(newline) + 2)
        try:
            _write_to_disk(file, len(old), gap + data)
            _write_to_disk(file, 0, data)
        except BaseException:
            file.seek(0)
            _write_all(file, old)
            file.truncate(len(old))
            raise
        file.truncate(len(data))


def _write_to_disk(file: BinaryIO, position: int, data: bytes) -> None:
    file.seek(position)
    _write_all(file, data)
    os.fsync(file.fileno())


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
                _unlock_and_close(file)


def _unlock_and_close(file: BinaryIO) -> None:
    if not file.closed:
        _lock(file, is_held=False)  # Or the lock would live on in any fork.
        file.close()


def _lock(file: BinaryIO, is_held: bool) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(ImportError, OSError):  # Not every system has locks.
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX if is_held else fcntl.LOCK_UN)
