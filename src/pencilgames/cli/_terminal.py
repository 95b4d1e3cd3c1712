"""Warnings and prompts at the terminal."""

import contextlib
import errno
import os
import sys

from pencilgames._text.display import printable

# The file descriptors of the standard streams.
STDIN = 0
STDOUT = 1
STDERR = 2
# The width that long paragraphs and lists of moves are wrapped to.
TEXT_WIDTH = 79


def print_to_stderr(text: str) -> None:
    # A terminal that has gone away is no reason to stop.
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def warn(message: str) -> None:
    print_to_stderr(f"pencilgames: {printable(message)}\n")


def ask(prompt: str) -> str:
    """Read a line that the person types. Raise `EOFError` at the end of the input."""
    # If `input` did the flushing, a signal that came during it would not be noticed
    # until a line had been typed.
    print(prompt, end="", flush=True)
    return input().strip()


def is_closed_pipe(error: OSError) -> bool:
    """Whether an error means that the reader of our output has closed its pipe."""
    if isinstance(error, BrokenPipeError):
        return True
    # Windows reports a closed pipe as an invalid argument.
    return os.name == "nt" and error.errno == errno.EINVAL and not error.filename
