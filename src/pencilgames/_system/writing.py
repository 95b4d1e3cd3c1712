"""Writing a user's file whole or not at all."""

import codecs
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

# The longest byte order mark is that of UTF-32.
_BYTES_TO_DETECT_ENCODING = 4


def encoding_of(start: bytes) -> str:
    """Detect a file's encoding from its first bytes.

    The name returned is of a codec that writes no byte order mark, so that text can be
    added to the file.
    """
    encoding = json.detect_encoding(start).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        is_little_endian = start.startswith(codecs.BOM_LE)
        encoding += "-le" if is_little_endian else "-be"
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
    """Lock a file, and replace its contents with what `change` makes of them.

    Return false, and leave the file alone, if `change` returns `None`. It may be called
    twice. If this process is killed at any moment, nothing is lost.
    """
    with locked(path) as file:
        old = file.read()
        new = change(old)
        if new is None:
            return False
        if new == old or _try_to_replace_open_file(file, path, new):
            return True
    # The file can't be replaced, so it is overwritten in place. The lock was released
    # in between, so the change is made again on what the file now holds.
    with locked(path) as file:
        new = change(file.read())
        if new is None:
            return False
        _write_over(path, new)
        return True


def _try_to_replace_open_file(file: BinaryIO, path: FilePath, data: bytes) -> bool:
    """Replace an open file with one that holds `data`, and return whether that worked.

    The file must have been opened by `locked` and read to its end. A program that takes
    no lock may add to it meanwhile, and what it adds is kept.
    """
    target = os.path.realpath(path)
    if not _is_in_a_writable_folder(target):
        return False
    with _draft_beside(path) as draft:
        _write_draft(draft, target, [data])
        _copy_rest(file, draft)
        if _try_to_replace(draft, target):
            # The path now leads to the new file, so this takes that file's own lock.
            _copy_rest(file, target)
            return True
        # Windows can't replace a file that is open, even in this process. Elsewhere
        # the file stays open for the first try, because closing it ends its lock.
        unlock_and_close(file)
        return _try_to_replace(draft, target)


def _copy_rest(file: BinaryIO, path: str) -> None:
    """Append whatever is still unread in an open file to the file at `path`."""
    if rest := file.read():
        with locked(path) as copy:
            append_whole(copy, rest)


def _is_in_a_writable_folder(path: str) -> bool:
    return os.access(os.path.dirname(path), os.W_OK)


@contextlib.contextmanager
def _draft_beside(path: FilePath) -> Iterator[str]:
    """Yield a temporary path in a file's folder, and afterwards delete that draft."""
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
    """Write a new file and sync it to the disk. It gets any metadata of `target`."""
    with open(draft, "xb") as file:
        with contextlib.suppress(FileNotFoundError):
            copy_metadata(target, draft)
        file.writelines(pieces)
        file.flush()
        os.fsync(file.fileno())


def _try_to_replace(draft: str, target: str) -> bool:
    """Rename a draft over its target, and return whether the system allowed that.

    It may refuse if the target is another user's, or is open on Windows.
    """
    try:
        os.replace(draft, target)
    except PermissionError:
        return False
    return True


def _write_over(path: FilePath, data: bytes) -> None:
    """Overwrite a file in place, for when it can't be replaced by a rename.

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
        written = file.write(rest)
        rest = rest[written:]


def append_whole(file: BinaryIO, data: bytes) -> None:
    """Append to a file that `locked` has opened. If that fails, undo the append."""
    size = file.seek(0, os.SEEK_END)
    try:
        _write_all(file, data)
    except BaseException:
        file.truncate(size)
        raise


def append_lines(path: FilePath, text: str) -> None:
    """Lock a file and append text to it, on a new line and in the file's encoding."""
    with locked(path) as file:
        encoding = encoding_of(file.read(_BYTES_TO_DETECT_ENCODING))
        newline = "\n".encode(encoding)
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - len(newline)))
        last_character = file.read()
        data = text.encode(encoding)
        # An editor or a crash may have left the last line with no newline.
        if last_character not in (b"", newline):
            # In UTF-16 or UTF-32, zero bytes complete a character that was cut short.
            padding = bytes(-size % len(newline))
            data = padding + newline + data
        append_whole(file, data)
