"""The arguments and messages that the commands share."""

import argparse
import contextlib
import os
import sys
from typing import Any, NoReturn

from pencilgames._core.errors import ArgumentError
from pencilgames._core.text import printable
from pencilgames._registry import GAMES, make_game, option_names
from pencilgames.extras import FullGame
from pencilgames.pigpen import PASS, Lexicon
from pencilgames.pigpen._lexicon import BUNDLED
from pencilgames.records import Record

# argparse would swallow the pass as its own "--", and no real argument holds a zero.
_PASS_STAND_IN = "\0"
_FLAGS = {
    "lexicon": "--lexicon",
    "scoring": "--scoring",
    "lapping": "--no-lapping",
    "passing": "--passing",
    "first_move_sends": "--no-first-move-sends",
}


class UsageError(ArgumentError):
    """The command line itself is wrong."""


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

    def error(self, message: str) -> NoReturn:
        raise UsageError(
            message.replace(repr(_PASS_STAND_IN), PASS).replace(_PASS_STAND_IN, PASS)
        )

    def parse_with_passes(self, argv: list[str]) -> argparse.Namespace:
        hidden = [_PASS_STAND_IN if each == PASS else each for each in argv]
        args = self.parse_intermixed_args(hidden)
        for name, value in vars(args).items():
            if value == _PASS_STAND_IN:
                self.error(f"{name} needs a value other than {PASS}")
            if isinstance(value, list):
                value[:] = [PASS if each == _PASS_STAND_IN else each for each in value]
        return args


def warn(message: str) -> None:
    """Write one line to stderr."""
    with contextlib.suppress(OSError):
        print(f"pencilgames: {printable(message)}", file=sys.stderr)


def add_game(parser: Parser, *, optional: bool = False) -> None:
    nargs, names = "?" if optional else None, ", ".join(GAMES)
    parser.add_argument("game", metavar="GAME", choices=GAMES, nargs=nargs, help=names)


def add_game_options(parser: Parser) -> None:
    add = parser.add_argument_group("game options").add_argument
    switch = argparse.BooleanOptionalAction
    add("--position", help="start from this one-line position")
    add("--lexicon", metavar="NAME|FILE", help="Pigpen: standard, common or a list")
    add("--lowercase-only", action="store_true", help="Pigpen: drop proper nouns")
    add("--scoring", metavar="basic|advanced", help="Pigpen: the variant")
    add("--lapping", action=switch, help="Pigpen: may a word come round?")
    add("--passing", metavar="forced|free", help="Pigpen: when to pass")
    add("--first-move-sends", action=switch, help="O-X Layers: does move 1 send O?")


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: vars(args)[name] for name in _FLAGS if vars(args)[name] is not None}


def read_game(args: argparse.Namespace) -> FullGame[Any]:
    options, known = given_options(args), option_names(args.game)
    for name in options:
        if name not in known:
            right = ", ".join(_FLAGS[each] for each in known) or "none"
            raise UsageError(f"{args.game} has no {_FLAGS[name]}; its options: {right}")
    if args.lowercase_only and options.get("lexicon", BUNDLED[0]) in BUNDLED:
        raise UsageError("--lowercase-only goes with --lexicon FILE")
    if "lexicon" in options:
        options["lexicon"] = read_lexicon(options["lexicon"], args.lowercase_only)
    return make_game(args.game, **options)


def read_lexicon(name: str, lowercase_only: bool = False) -> Lexicon:
    if name in BUNDLED:
        return Lexicon.bundled(name)
    if not os.path.exists(name):
        raise UsageError(
            f"{name} is neither a file nor a bundled lexicon ({', '.join(BUNDLED)})"
        )
    return Lexicon.from_file(name, lowercase_only=lowercase_only)


def read_start(args: argparse.Namespace, game: FullGame[Any]) -> Any:
    if args.position is None:
        return game.initial_state()
    return game.parse_state(args.position)


def read_record(args: argparse.Namespace) -> Record[Any]:
    """The game that the arguments describe, with its moves played."""
    game = read_game(args)
    # A whole game may come in one pair of quotes.
    moves = [move for each in args.moves for move in each.split() or [each]]
    return Record(game, moves, start=read_start(args, game))
