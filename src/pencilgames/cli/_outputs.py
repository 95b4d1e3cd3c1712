"""Making sure, before any work, that what a command writes destroys nothing."""

import contextlib
import errno
import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames.records._files import holds_records

_SAVING_FLAGS = ("out", "save")
# The system's lock keeps out other processes, and this set keeps out other threads.
_locked: set[str] = set()


def check_outputs(
    outputs: Mapping[str, str | None],
    inputs: Collection[str | None],
    logs: Iterable[Path] = (),
) -> None:
    """Refuse an output that can't be written, or that has another use.

    The outputs are given by the names of their flags. `None` is a file not asked for.
    """
    named = [(flag, path) for flag, path in outputs.items() if path is not None]
    for flag, path in named + [("logs", str(path)) for path in logs]:
        if os.path.exists(path) and not os.path.isfile(path):
            continue  # A pipe or a device has nothing to lose.
        others = [*inputs, *(other for name, other in named if name != flag)]
        for other in filter(None, others):
            if is_same_file(path, other):
                raise ArgumentError(
                    f"--{flag} would write over {other}, which has another use"
                )
        if os.path.exists(path):
            _check_contents(flag, path)
        elif flag != "logs" and not os.path.isdir(os.path.dirname(path) or "."):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def _check_contents(flag: str, path: str) -> None:
    if os.access(path, os.R_OK) and holds_records(path):
        if flag not in _SAVING_FLAGS:
            raise ArgumentError(f"--{flag} would write over the saved games in {path}")
    # Nobody can tell which files a bot will import, so all Python source is kept safe.
    elif os.path.realpath(path).lower().endswith(".py"):
        raise ArgumentError(f"--{flag} would write over the Python source in {path}")


def is_same_file(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


@contextlib.contextmanager
def only_writer_of(path: str | None, *, shared: bool = False) -> Iterator[None]:
    """Keep any other run from saving to this file meanwhile.

    The lock is on a file beside it, because the file itself gets replaced. The system
    lets go of the lock however this process ends. `shared` runs can't be refused by
    each other, except on Windows.
    """
    if path is None or (os.path.exists(path) and not os.path.isfile(path)):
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
        if not _try_to_lock(file, shared):
            return False
        # The run before may have removed the file between our opening and locking it.
        if os.path.exists(path) and os.path.samestat(
            os.fstat(file.fileno()), os.stat(path)
        ):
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
            fcntl.lockf(
                file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB
            )
    except (BlockingIOError, PermissionError):
        return False
    return True
