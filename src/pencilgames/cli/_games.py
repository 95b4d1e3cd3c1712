"""The GAME on a command line, with its options, its position and its moves."""

import argparse
import contextlib
import functools
import json
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Self

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._core.user_code import file_of, import_game_source
from pencilgames._core.user_input import plain_characters
from pencilgames._registry import (
    GAMES,
    build_users_game,
    make_game,
    option_names,
    standard_name,
)
from pencilgames.cli._arguments import Arguments, Parser
from pencilgames.cli._moves import with_moves
from pencilgames.pigpen import Lexicon
from pencilgames.pigpen._lexicon import BUNDLED, read_lexicon
from pencilgames.records import Record

_FLAGS = {
    "lexicon": "--lexicon or --allow",
    "scoring": "--scoring",
    "lapping": "--no-lapping",
    "passing": "--passing",
    "first_move_sends": "--no-first-move-sends",
}
_KINDS = f"{', '.join(GAMES)}, an installed game, module:Name or file.py:Name"


def add_game(parser: Parser, *, optional: bool = False) -> None:
    parser.add_argument(
        "game", metavar="GAME", nargs="?" if optional else None, help=_KINDS
    )


def add_game_options(parser: Parser, *, position: bool = True) -> None:
    switch = argparse.BooleanOptionalAction
    add = parser.add_argument_group("options for any game").add_argument
    add_option_flag(add)
    if position:
        add("--position", help="start from this one-line position")
    add = parser.add_argument_group("options for pigpen").add_argument
    add_lexicon_options(add)
    add("--scoring", type=str.lower, metavar="basic|advanced", help="default: basic")
    add("--lapping", action=switch, help="may a word come round again? (default: yes)")
    add("--passing", type=str.lower, metavar="forced|free", help="default: forced")
    add = parser.add_argument_group("options for ox-layers").add_argument
    add(
        "--first-move-sends",
        action=switch,
        help="does it pick O's layer? (default: yes)",
    )


def add_lexicon_options(add: Callable[..., object]) -> None:
    purpose = "standard (default), common or a word list; give it again to join lists"
    add("--lexicon", metavar="NAME|FILE", action="append", default=[], help=purpose)
    purpose = "add these words to the lexicon"
    add("--allow", metavar="WORD[,WORD...]", action="append", default=[], help=purpose)
    add("--column", metavar="NAME|N", help="the list's column of words, or * for all")
    add("--encoding", metavar="CODEC", help="the list's encoding, such as iso8859-2")
    add("--lowercase-only", action="store_true", help="drop the list's proper nouns")


def read_words(args: Arguments) -> Lexicon | None:
    """The lexicon that `add_lexicon_options` describes, if it describes one."""
    reading = args.lowercase_only, args.column, args.encoding
    for flag, value in zip(("--lowercase-only", "--column", "--encoding"), reading):
        if value and set(args.lexicon) <= set(BUNDLED):
            raise ArgumentError(f"{flag} goes with --lexicon FILE")
    if not (args.lexicon or args.allow):
        return None
    lexicons = [read_lexicon(name, *reading) for name in args.lexicon or BUNDLED[:1]]
    if args.allow:
        words = plain_characters(" ".join(args.allow)).replace(",", " ").split()
        lexicons.append(Lexicon(words))
    return functools.reduce(operator.or_, lexicons)


def add_option_flag(add_argument: Callable[..., object]) -> None:
    purpose = "give the game an option, as JSON if it parses and otherwise as text"
    add_argument("--option", metavar="NAME=VALUE", action="append", help=purpose)


@attrs.frozen(kw_only=True)
class GameOptions:
    """What a command line says about a game's options.

    Attributes:
        flags: The options that have flags of their own, by their names in Python.
        pairs: The NAME=VALUE of each `--option`.
    """

    flags: Mapping[str, Any] = attrs.Factory(dict)
    pairs: Sequence[str] = ()

    @classmethod
    def of(cls, args: Arguments) -> Self:
        """Take the arguments that `add_game_options` adds."""
        flags = {
            "lexicon": read_words(args),
            "scoring": args.scoring,
            "lapping": args.lapping,
            "passing": args.passing,
            "first_move_sends": args.first_move_sends,
        }
        return cls(
            flags={name: value for name, value in flags.items() if value is not None},
            pairs=args.option or (),
        )

    def __bool__(self) -> bool:
        return bool(self.flags or self.pairs)

    def as_keywords(self, game: str) -> dict[str, Any]:
        """The keyword arguments that they stand for, in the game of this name."""
        options = dict(self.flags)
        for name in options if game in GAMES else ():
            if name not in (known := option_names(game)):
                right = ", ".join(_FLAGS[each] for each in known) or "none"
                raise ArgumentError(
                    f"{game} has no {_FLAGS[name]}; its options: {right}"
                )
        for pair in self.pairs:
            name, has_value, text = pair.partition("=")
            if not (name and has_value):
                raise ArgumentError(f"--option takes NAME=VALUE, not {quote(pair)}")
            if name in options:
                raise ArgumentError(f"the option {quote(name)} is given twice")
            options[name] = text
            with contextlib.suppress(ValueError, RecursionError):
                options[name] = json.loads(text)
        return options


def is_python_name(text: str) -> bool:
    """Whether a GAME is `module:Name` or `file.py:Name`."""
    source, _, name = text.rpartition(":")
    return bool(source) and name.isidentifier()


class GameSource:
    """What a GAME names. It can be made with any options, and is loaded only once."""

    def __init__(self, text: str) -> None:
        self.name = text if is_python_name(text) else standard_name(text)
        self._class: Callable[..., Game[Any]] | None = None

    def make(self, options: Mapping[str, Any]) -> Game[Any]:
        if is_python_name(self.name):
            return build_users_game(self.name, self._load, options)
        return make_game(self.name, **options)

    def _load(self) -> Callable[..., Game[Any]]:
        if self._class is None:
            source, _, name = self.name.rpartition(":")
            self._class = getattr(import_game_source(source), name)
        return self._class


def read_game(name: str, args: Arguments) -> Game[Any]:
    """Make a GAME with the options that `add_game_options` adds."""
    source = GameSource(name)
    return source.make(GameOptions.of(args).as_keywords(source.name))


def files_of(*games: str | None) -> list[str | None]:
    """The files that these GAMEs are loaded from."""
    return [file_of(g.rpartition(":")[0]) for g in games if g and is_python_name(g)]


def read_position(game: Game[S], text: str) -> S:
    if parse_state := getattr(game, "parse_state", None):
        state: S = parse_state(text)
        return state
    raise ArgumentError("to read a position, the game needs a parse_state method")


def read_setup(args: Arguments, game: Game[S]) -> Record[S]:
    """A record with no moves, which starts from any `--position`."""
    start = None if args.position is None else read_position(game, args.position)
    return Record(game, start=start)


def read_record(name: str, args: Arguments) -> Record[Any]:
    """The game that the arguments describe, with its moves played."""
    return with_moves(read_setup(args, read_game(name, args)), args.moves)
