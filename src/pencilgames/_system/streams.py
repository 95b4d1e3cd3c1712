"""Outputs that can only be added to: pipes, devices, and names such as /dev/stdout."""

import contextlib
import io
import os
import re
import sys
from typing import IO, NamedTuple, TypeAlias

FilePath: TypeAlias = str | os.PathLike[str]

# Linux lists a process's open files in /proc, and macOS lists them in /dev/fd.
_DESCRIPTOR_NAME = re.compile(r"(?:/dev|(/proc/\d+)(?:/task/\d+)?)/fd/(\d+)", re.ASCII)
# Linux gives up on a chain of symbolic links at this length.
_MOST_LINKS = 40


class _Descriptor(NamedTuple):
    """A file descriptor, which may belong to this process or to another."""

    number: int
    is_ours: bool


def is_stream(path: FilePath) -> bool:
    """Whether a path is a pipe, a device, or the name of a file descriptor.

    A descriptor is a stream even if the shell has redirected it to a regular file.
    If we replaced that file, later writes to the descriptor would be lost.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        return True
    return _descriptor_named_by(path) is not None


def open_stream(path: FilePath) -> io.FileIO:
    """Open a stream for unbuffered writing, keeping what was written to it before."""
    descriptor = _descriptor_named_by(path)
    if descriptor is None or not os.path.isfile(path):
        return io.FileIO(path, "w")
    if not descriptor.is_ours:
        return io.FileIO(path, "a")
    try:
        os.write(descriptor.number, b"")  # This fails if it is open only for reading.
    except OSError as error:
        error.filename = os.fspath(path)
        raise
    # A duplicate shares its position in the file with the descriptor. If the file were
    # opened again by its name, our writes and `print` would write over each other.
    return io.FileIO(os.dup(descriptor.number), "a")


def flush_text_printed_to(stream: IO[bytes]) -> None:
    """Flush stdout and stderr if they go to this stream, so their text comes first."""
    for printed in (sys.stdout, sys.stderr):
        # A standard stream may be missing or closed, or may have no descriptor.
        with contextlib.suppress(AttributeError, OSError, ValueError):
            if os.path.sameopenfile(printed.fileno(), stream.fileno()):
                printed.flush()


def _descriptor_named_by(path: FilePath) -> _Descriptor | None:
    """Return the file descriptor that a path such as /dev/stdout names, or `None`."""
    # Links are followed one at a time. Resolving them all would go past the
    # descriptor's name, which is itself a link to the open file.
    step = os.fsdecode(path)
    for _ in range(_MOST_LINKS):
        folder, name = os.path.split(step)
        step = os.path.join(os.path.realpath(folder), name)
        if found := _DESCRIPTOR_NAME.fullmatch(step):
            process, number = found.groups()
            is_ours = process in (None, os.path.realpath("/proc/self"))
            return _Descriptor(int(number), is_ours)
        if not os.path.islink(step):
            break
        step = os.path.join(os.path.dirname(step), os.readlink(step))
    return None
