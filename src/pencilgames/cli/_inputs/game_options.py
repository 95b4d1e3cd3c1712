"""The GAME on a command line, with its options, its position and its moves."""

import argparse
import contextlib
import functools
import json
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._registry import (
    GAMES,
    build_users_game,
    make_game,
    option_names,
    standard_name,
)
from pencilgames._system.user_code import file_of, import_game_source
from pencilgames._text.typed import plain_characters
from pencilgames.cli._inputs.moves import read_typed_moves
from pencilgames.cli._parser import Arguments, Parser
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
    parser.add("game GAME", _KINDS, nargs="?" if optional else None)


def add_game_options(parser: Parser, *, position: bool = True) -> None:
    switch = argparse.BooleanOptionalAction
    parser.section("options for any game")
    add_option_flag(parser)
    if position:
        parser.add("--position POSITION", "start from this one-line position")
    parser.section("options for pigpen")
    add_lexicon_options(parser)
    parser.add("--scoring basic|advanced", "default: basic", type=str.lower)
    purpose = "may a word come round again? (default: yes)"
    parser.add("--lapping", purpose, action=switch)
    parser.add("--passing forced|free", "default: forced", type=str.lower)
    parser.section("options for ox-layers")
    purpose = "does it pick O's layer? (default: yes)"
    parser.add("--first-move-sends", purpose, action=switch)


def add_option_flag(parser: Parser) -> None:
    purpose = "give the game an option, as JSON if it parses and otherwise as text"
    parser.add("--option NAME=VALUE", purpose, action="append", default=[])


def add_lexicon_options(parser: Parser) -> None:
    purpose = "standard (default), common or a word list; give it again to join lists"
    parser.add("--lexicon NAME|FILE", purpose, action="append", default=[])
    purpose = "add these words to the lexicon"
    parser.add("--allow WORD[,WORD...]", purpose, action="append", default=[])
    parser.add("--column NAME|N", "the list's column of words, or * for all")
    parser.add("--encoding CODEC", "the list's encoding, such as iso8859-2")
    parser.add("--lowercase-only", "drop the list's proper nouns")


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


def read_options(args: Arguments) -> dict[str, Any]:
    """The game's keyword arguments, from the flags that `add_game_options` adds."""
    flags = {name: getattr(args, name) for name in _FLAGS}
    flags["lexicon"] = read_words(args)
    return with_pairs({k: v for k, v in flags.items() if v is not None}, args.option)


def with_pairs(options: dict[str, Any], pairs: Sequence[str]) -> dict[str, Any]:
    """Add the NAME=VALUE of each `--option`."""
    for pair in pairs:
        name, has_value, text = pair.partition("=")
        if not (name and has_value):
            raise ArgumentError(f"--option takes NAME=VALUE, not {quote(pair)}")
        if name in options:
            raise ArgumentError(f"the option {quote(name)} is given twice")
        options[name] = text
        with contextlib.suppress(ValueError, RecursionError):
            options[name] = json.loads(text)
    return options


def game_name(text: str) -> str:
    return text if is_python_name(text) else standard_name(text)


def maker_of(name: str) -> Callable[[Mapping[str, Any]], Game[Any]]:
    """Return what makes a game with any options. Its code is loaded only once."""
    if not is_python_name(name):
        return lambda options: make_game(name, **options)
    source, _, kind = name.rpartition(":")
    load = functools.cache(lambda: getattr(import_game_source(source), kind))
    return functools.partial(build_users_game, name, load)


def is_python_name(text: str) -> bool:
    """Whether a GAME is `module:Name` or `file.py:Name`."""
    source, _, name = text.rpartition(":")
    return bool(source) and name.isidentifier()


def read_game(text: str, args: Arguments) -> Game[Any]:
    """Make a GAME with the options that `add_game_options` adds."""
    name, options = game_name(text), read_options(args)
    for option in options if name in GAMES else ():
        if option in _FLAGS and option not in (known := option_names(name)):
            right = ", ".join(_FLAGS[each] for each in known) or "none"
            raise ArgumentError(f"{name} has no {_FLAGS[option]}; its options: {right}")
    return maker_of(name)(options)


def files_of(args: Arguments, *games: str | None) -> list[str | None]:
    """The word lists of a command, and the files of its GAME and of any others."""
    return [*args.lexicon, *map(file_of_game, (args.game, *games))]


def file_of_game(text: str | None) -> str | None:
    return file_of(text.rpartition(":")[0]) if text and is_python_name(text) else None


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
    return read_typed_moves(args.moves, read_setup(args, read_game(name, args)))
