"""The argument parser that every command uses."""

import argparse
import re
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from pencilgames._core.errors import ArgumentError
from pencilgames._text.typed import DASHES
from pencilgames.pigpen import PASS

# Pigpen's pass is written "--", which argparse takes for the end of the flags and
# drops. So each pass is swapped for this stand-in before parsing, and swapped back
# afterwards. It is the NUL character, which no real argument can contain.
_PASS_STAND_IN = "\0"
_DASH_OF_FLAG = re.compile(f"^[{DASHES}]-?(?=[a-z])")
_UNCLOSED_CURLY_QUOTE = re.compile("\u201c[^\u201d]*|\u2018[^\u2019]*")


class Arguments(argparse.Namespace):
    """A command's arguments, which don't change once they are parsed."""

    def __init__(self, values: Mapping[str, object]) -> None:
        vars(self).update(values)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"the argument {name} can't be changed")


class Parser(argparse.ArgumentParser):
    """A parser that raises its errors as one line, and can read "--" as a move."""

    def __init__(self, name: str, description: str | None, epilog: str) -> None:
        super().__init__(
            prog=name,
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        self._add_to_section: Callable[..., object] = self.add_argument

    def add(self, usage: str, purpose: str | None = None, **settings: Any) -> None:
        """Add an argument whose usage is `--flag VALUE`, `name VALUE` or `--switch`.

        `purpose` is its help text, and `settings` go to argparse's `add_argument`.
        """
        name, _, metavar = usage.partition(" ")
        if metavar:
            settings.setdefault("metavar", metavar)
        else:
            settings.setdefault("action", "store_true")
        self._add_to_section(name, help=purpose, **settings)

    def section(self, title: str) -> None:
        """List the arguments that follow under a heading of their own."""
        self._add_to_section = self.add_argument_group(title).add_argument

    def error(self, message: str) -> NoReturn:
        """Raise `ArgumentError`, where argparse would print the usage and exit."""
        # The message may show the stand-in for a pass, with or without quotes.
        message = message.replace(repr(_PASS_STAND_IN), PASS)
        message = message.replace(_PASS_STAND_IN, PASS)
        raise ArgumentError(message)

    def parse_with_passes(self, argv: list[str]) -> Arguments:
        """Parse flags and moves in any order, keeping each "--" as Pigpen's pass."""
        argv = undo_smart_punctuation(argv)
        with_stand_ins = [_PASS_STAND_IN if each == PASS else each for each in argv]
        values = vars(self.parse_intermixed_args(with_stand_ins))
        for name, value in values.items():
            if value == _PASS_STAND_IN:
                self.error(f"{name} needs a value other than {PASS}")
            if isinstance(value, list):
                values[name] = _with_passes_restored(value)
        return Arguments(values)


def _with_passes_restored(values: list[str]) -> tuple[str, ...]:
    return tuple(PASS if value == _PASS_STAND_IN else value for value in values)


def undo_smart_punctuation(argv: list[str]) -> list[str]:
    """Repair a command line that was pasted from a word processor.

    A dash before a flag's name becomes "--" again. Words between curly quotes become
    one argument again, since a shell doesn't know those quotes and splits the words.
    """
    repaired: list[str] = []
    for argument in argv:
        if repaired and _UNCLOSED_CURLY_QUOTE.fullmatch(repaired[-1]):
            repaired[-1] += f" {argument}"
        else:
            repaired.append(_DASH_OF_FLAG.sub("--", argument))
    return repaired
