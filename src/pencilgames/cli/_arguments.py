"""The arguments and messages that the commands share."""

import argparse
import contextlib
import errno
import os
import re
import sys
from typing import Any, NoReturn

from pencilgames._core.errors import ArgumentError
from pencilgames._core.text import printable
from pencilgames._core.user_input import DASHES, split_moves
from pencilgames._registry import GAMES, make_game, option_names, standard_name
from pencilgames.extras import FullGame
from pencilgames.pigpen import PASS
from pencilgames.pigpen._lexicon import BUNDLED, read_lexicon
from pencilgames.records import Record

# argparse would swallow the pass as its own "--", and no real argument holds a zero.
_PASS_STAND_IN = "\0"
_DASH_OF_FLAG = re.compile(f"^[{DASHES}]-?(?=[a-z])")
_OPEN_QUOTE = re.compile("\u201c[^\u201d]*|\u2018[^\u2019]*")
_FILE_ARGUMENTS = ("file", "lexicon", "openings", "out", "save", "svg", "html", "csv")
_FLAGS = {
    "lexicon": "--lexicon",
    "scoring": "--scoring",
    "lapping": "--no-lapping",
    "passing": "--passing",
    "first_move_sends": "--no-first-move-sends",
}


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
        raise ArgumentError(
            message.replace(repr(_PASS_STAND_IN), PASS).replace(_PASS_STAND_IN, PASS)
        )

    def parse_with_passes(self, argv: list[str]) -> argparse.Namespace:
        hidden = [_PASS_STAND_IN if each == PASS else each for each in as_typed(argv)]
        args = self.parse_intermixed_args(hidden)
        for name, value in vars(args).items():
            if value == _PASS_STAND_IN:
                self.error(f"{name} needs a value other than {PASS}")
            if isinstance(value, list):
                value[:] = [PASS if each == _PASS_STAND_IN else each for each in value]
        if getattr(args, "game", None) is not None:
            args.game = standard_name(args.game)
        return args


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


def warn(message: str) -> None:
    """Write one line to stderr."""
    with contextlib.suppress(OSError):
        print(f"pencilgames: {printable(message)}", file=sys.stderr)


def add_game(parser: Parser, *, optional: bool = False) -> None:
    nargs, names = "?" if optional else None, ", ".join(GAMES)
    parser.add_argument("game", metavar="GAME", nargs=nargs, help=names)


def add_game_options(parser: Parser, *, position: bool = True) -> None:
    switch = argparse.BooleanOptionalAction
    if position:
        add = parser.add_argument_group("options for any game").add_argument
        add("--position", help="start from this one-line position")
    add = parser.add_argument_group("options for pigpen").add_argument
    add(
        "--lexicon",
        metavar="NAME|FILE",
        help="standard (default), common or a word list",
    )
    add("--column", metavar="NAME|N", help="the list's column of words, or * for all")
    add("--lowercase-only", action="store_true", help="drop the list's proper nouns")
    add("--scoring", type=str.lower, metavar="basic|advanced", help="default: basic")
    add("--lapping", action=switch, help="may a word come round again? (default: yes)")
    add("--passing", type=str.lower, metavar="forced|free", help="default: forced")
    add = parser.add_argument_group("options for ox-layers").add_argument
    add(
        "--first-move-sends",
        action=switch,
        help="does it pick O's layer? (default: yes)",
    )


def given_options(args: argparse.Namespace) -> dict[str, Any]:
    return {name: vars(args)[name] for name in _FLAGS if vars(args)[name] is not None}


def read_game(args: argparse.Namespace) -> FullGame[Any]:
    options, known = given_options(args), option_names(args.game)
    for name in options:
        if name not in known:
            right = ", ".join(_FLAGS[each] for each in known) or "none"
            raise ArgumentError(
                f"{args.game} has no {_FLAGS[name]}; its options: {right}"
            )
    if options.get("lexicon", BUNDLED[0]) in BUNDLED:
        for flag, value in (
            ("--lowercase-only", args.lowercase_only),
            ("--column", args.column),
        ):
            if value:
                raise ArgumentError(f"{flag} goes with --lexicon FILE")
    if "lexicon" in options:
        options["lexicon"] = read_lexicon(
            options["lexicon"], args.lowercase_only, args.column
        )
    return make_game(args.game, **options)


def read_start(args: argparse.Namespace, game: FullGame[Any]) -> Any:
    if args.position is None:
        return game.initial_state()
    return game.parse_state(args.position)


def check_outputs(args: argparse.Namespace, *flags: str) -> None:
    """Refuse, before any work, a file that can't be written or that has another use."""
    given = vars(args)
    for flag in flags:
        if (path := given[flag]) is None or (
            os.path.exists(path) and not os.path.isfile(path)
        ):
            continue
        others = [given.get(name) for name in _FILE_ARGUMENTS if name != flag]
        for other in [*others, *given.get("files", ())]:
            if isinstance(other, str) and is_same_file(path, other):
                raise ArgumentError(
                    f"--{flag} would write over {other}, which has another use"
                )
        if not os.path.isdir(os.path.dirname(path) or "."):
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), path)


def is_same_file(one: str, other: str) -> bool:
    try:
        return os.path.samefile(one, other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def read_record(args: argparse.Namespace) -> Record[Any]:
    """The game that the arguments describe, with its moves played."""
    game = read_game(args)
    moves = split_moves(" ".join(args.moves), game.parse_move)
    return Record(game, moves, start=read_start(args, game))
