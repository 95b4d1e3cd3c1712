"""The parser, the prompt and the warnings that the commands share."""

import argparse
import re
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

from pencilgames._core.errors import ArgumentError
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
