"""The GAME on a command line, with its options, its position and its moves."""

import argparse
import contextlib
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._core.user_code import import_game_source
from pencilgames._core.user_input import split_moves
from pencilgames._registry import (
    GAMES,
    build_users_game,
    make_game,
    option_names,
    standard_name,
)
from pencilgames.cli._arguments import Parser
from pencilgames.pigpen._lexicon import BUNDLED, read_lexicon
from pencilgames.records import Record

_FLAGS = {
    "lexicon": "--lexicon",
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
    add(
        "--lexicon",
        metavar="NAME|FILE",
        help="standard (default), common or a word list",
    )
    add("--column", metavar="NAME|N", help="the list's column of words, or * for all")
    add("--encoding", metavar="CODEC", help="the list's encoding, such as iso8859-2")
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


def add_option_flag(add_argument: Callable[..., object]) -> None:
    purpose = "give the game an option, as JSON if it parses and otherwise as text"
    add_argument("--option", metavar="NAME=VALUE", action="append", help=purpose)


def has_options(args: argparse.Namespace) -> bool:
    return any(vars(args).get(name) is not None for name in (*_FLAGS, "option"))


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


def read_game(args: argparse.Namespace) -> Game[Any]:
    source = GameSource(args.game)
    return source.make(read_options(args, source))


def read_options(args: argparse.Namespace, source: GameSource) -> dict[str, Any]:
    """The keyword arguments that the game's flags and `--option` stand for."""
    given = vars(args)
    options = {name: given[name] for name in _FLAGS if given.get(name) is not None}
    for name in options if source.name in GAMES else ():
        if name not in (known := option_names(source.name)):
            right = ", ".join(_FLAGS[each] for each in known) or "none"
            raise ArgumentError(
                f"{source.name} has no {_FLAGS[name]}; its options: {right}"
            )
    if options.get("lexicon", BUNDLED[0]) in BUNDLED:
        for flag in ("lowercase_only", "column", "encoding"):
            if given.get(flag):
                raise ArgumentError(
                    f"--{flag.replace('_', '-')} goes with --lexicon FILE"
                )
    if "lexicon" in options:
        options["lexicon"] = read_lexicon(
            args.lexicon, args.lowercase_only, args.column, args.encoding
        )
    for option in given.get("option") or ():
        name, has_value, text = option.partition("=")
        if not (name and has_value):
            raise ArgumentError(f"--option takes NAME=VALUE, not {quote(option)}")
        if name in options:
            raise ArgumentError(f"the option {quote(name)} is given twice")
        options[name] = text
        with contextlib.suppress(ValueError, RecursionError):
            options[name] = json.loads(text)
    return options


def read_position(game: Game[S], text: str) -> S:
    if parse_state := getattr(game, "parse_state", None):
        state: S = parse_state(text)
        return state
    raise ArgumentError("to read a position, the game needs a parse_state method")


def read_setup(args: argparse.Namespace, game: Game[S]) -> Record[S]:
    """A record with no moves, which starts from any `--position`."""
    start = None if args.position is None else read_position(game, args.position)
    return Record(game, start=start)


def with_moves(setup: Record[S], texts: Sequence[str]) -> Record[S]:
    """Play the moves in some typed or pasted text."""
    game = setup.game

    def is_legal(moves: list[str]) -> bool:
        with contextlib.suppress(IllegalMoveError):
            return bool(Record(game, moves, start=setup.start))
        return False

    if parse_move := getattr(game, "parse_move", None):
        typed = split_moves(" ".join(texts), parse_move, is_legal)
        return Record(game, typed, start=setup.start)
    # Nothing is known of this game's notation, and a move may have a space in it.
    record = setup
    for text in texts:
        is_one_move = text in game.legal_moves(record.state)
        moves = *record.moves, *([text] if is_one_move else text.split())
        record = Record(game, moves, start=setup.start)
    return record


def read_record(args: argparse.Namespace) -> Record[Any]:
    """The game that the arguments describe, with its moves played."""
    return with_moves(read_setup(args, read_game(args)), args.moves)
