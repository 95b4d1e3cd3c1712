"""The parser, the prompt and the warnings that the commands share."""

import argparse
import contextlib
import errno
import os
import re
import sys
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from pencilgames._core.errors import ArgumentError
from pencilgames._text.display import printable
from pencilgames._text.typed import DASHES
from pencilgames.pigpen import PASS

# argparse would swallow the pass as its own "--", and no real argument holds a zero.
_PASS_STAND_IN = "\0"
_DASH_OF_FLAG = re.compile(f"^[{DASHES}]-?(?=[a-z])")
_OPEN_QUOTE = re.compile("\u201c[^\u201d]*|\u2018[^\u2019]*")


class Arguments(argparse.Namespace):
    """A command's arguments, which don't change once they are parsed."""

    def __init__(self, values: Mapping[str, object]) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the argument {name} can't be changed")


class Parser(argparse.ArgumentParser):
    """A parser whose errors are one line, and to which "--" is a move."""

    def __init__(self, name: str, description: str | None, epilog: str) -> None:
        super().__init__(
            prog=name,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self._add_argument: Callable[..., object] = self.add_argument

    def add(self, usage: str, purpose: str | None = None, **settings: Any) -> None:
        """Add `--flag VALUE` or `name VALUE`. With no VALUE, it is a switch."""
        name, _, metavar = usage.partition(" ")
        kind = {"metavar": metavar} if metavar else {"action": "store_true"}
        self._add_argument(name, help=purpose, **kind | settings)

    def section(self, title: str) -> None:
        """List the arguments that follow under a heading of their own."""
        self._add_argument = self.add_argument_group(title).add_argument

    def error(self, message: str) -> NoReturn:
        unquoted = message.replace(repr(_PASS_STAND_IN), PASS)
        raise ArgumentError(unquoted.replace(_PASS_STAND_IN, PASS))

    def parse_with_passes(self, argv: list[str]) -> Arguments:
        hidden = [_PASS_STAND_IN if each == PASS else each for each in as_typed(argv)]
        values = vars(self.parse_intermixed_args(hidden))
        for name, value in values.items():
            if value == _PASS_STAND_IN:
                self.error(f"{name} needs a value other than {PASS}")
            if isinstance(value, list):
                values[name] = tuple(PASS if v == _PASS_STAND_IN else v for v in value)
        return Arguments(values)


def as_typed(argv: list[str]) -> list[str]:
    """Undo an editor's changes to a command line: its dashes and its curly quotes."""
    restored: list[str] = []
    for each in argv:
        # A shell doesn't know curly quotes, so it has split what they hold.
        if restored and _OPEN_QUOTE.fullmatch(restored[-1]):
            restored[-1] += f" {each}"
        else:
            restored.append(_DASH_OF_FLAG.sub("--", each))
    return restored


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
    """Whether the reader of our output has gone. Windows calls that a bad argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)
