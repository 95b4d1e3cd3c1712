"""Writing a user's file whole or not at all."""

import contextlib
import io
import json
import os
from collections.abc import Callable, Iterable, Iterator
from typing import BinaryIO

from pencilgames._system.file_metadata import copy_metadata
from pencilgames._system.locks import check_writable, locked, unlock_and_close
from pencilgames._system.streams import (
    FilePath,
    flush_text_printed_to,
    is_stream,
    open_stream,
)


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
        unlock_and_close(file)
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


def append_lines(path: FilePath, text: str) -> None:
    with locked(path) as file:
        encoding = encoding_of(file.read(4))
        size, newline = file.seek(0, os.SEEK_END), "\n".encode(encoding)
        # An editor or a crash may have left the last line open.
        file.seek(max(0, size - len(newline)))
        is_open = file.read() not in (b"", newline)
        ending = bytes(-size % len(newline)) + newline if is_open else b""
        append_whole(file, ending + text.encode(encoding))
