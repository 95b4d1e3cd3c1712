"""Making sure, before any work, that what a command writes destroys nothing."""

import contextlib
import errno
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from pencilgames._core.errors import ArgumentError
from pencilgames._system.locks import check_writable
from pencilgames._system.streams import is_stream
from pencilgames.cli._terminal import STDERR, STDOUT
from pencilgames.records._files import holds_records

_SAVING_FLAGS = ("out", "save")
_EXPORT_FLAGS = ("svg", "html", "csv")
# Every export is text, so a program that opened it as one of these would fail.
_OTHER_FORMATS = {
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".ico"),
    *(".pdf", ".eps", ".doc", ".docx", ".xls", ".xlsx", ".ods", ".gz", ".svgz", ".zip"),
}
_PRINTED_OUTPUTS = {"stdout": STDOUT, "stderr": STDERR}


def check_outputs(
    outputs: Mapping[str, str | None],
    inputs: Collection[str | None],
    logs: Iterable[Path] = (),
) -> None:
    """Refuse an output that can't be written, or that is also an input or an output.

    `outputs` maps each flag's name to its path. A path of `None` is ignored.
    """
    named = [(flag, path) for flag, path in outputs.items() if path is not None]
    log_files = [("logs", str(path)) for path in logs]
    for flag, path in named + log_files:
        if is_stream(path):
            # This raises for a descriptor that is not open, whose number could later be
            # given to one of our own files.
            os.stat(path)
            continue
        _check_ending(flag, path)
        other_outputs = [other for name, other in named if name != flag]
        for other in [*inputs, *other_outputs]:
            if other and is_same_file(path, other):
                message = f"--{flag} would write over {other}, which has another use"
                raise ArgumentError(message)
        if os.path.exists(path):
            _check_not_printed_to(flag, path)
            _check_contents(flag, path)
            check_writable(path)
        elif flag != "logs" and not os.path.isdir(os.path.dirname(path) or "."):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def _check_ending(flag: str, path: str) -> None:
    """Refuse a name such as board.png, which promises a format that we don't write."""
    ending = Path(path).suffix.lower()
    if flag in _EXPORT_FLAGS and ending in _OTHER_FORMATS:
        raise ArgumentError(
            f"--{flag} writes {flag.upper()}, not {ending}: give a name that ends in "
            f".{flag}, and convert the file with another program"
        )


def _check_not_printed_to(flag: str, path: str) -> None:
    """Refuse the file that the shell has redirected this command's output to."""
    for name, descriptor in _PRINTED_OUTPUTS.items():
        with contextlib.suppress(OSError):  # The descriptor may be closed.
            if os.path.samestat(os.fstat(descriptor), os.stat(path)):
                message = f"--{flag} would write over {path}, which is also {name}"
                raise ArgumentError(f"{message}: give each a file of its own")


def _check_contents(flag: str, path: str) -> None:
    """Refuse to write over Python source, or over games with anything but games."""
    if os.access(path, os.R_OK) and holds_records(path):
        if flag not in _SAVING_FLAGS:
            raise ArgumentError(f"--{flag} would write over the saved games in {path}")
    # Nobody can tell which files a bot will import, so all Python source is kept safe.
    elif os.path.realpath(path).lower().endswith(".py"):
        raise ArgumentError(f"--{flag} would write over the Python source in {path}")


def is_same_file(one: str, other: str) -> bool:
    """Whether two paths lead to the same file, which need not exist yet."""
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
