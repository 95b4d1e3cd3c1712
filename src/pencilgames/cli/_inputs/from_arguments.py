"""A command's first step: turning its parsed arguments into a game and records.

The arguments go no further than this module. What it calls is given plain values.
"""

import functools
import operator
import os
from collections.abc import Iterable
from typing import Any

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Game
from pencilgames._registry import GAMES, option_names
from pencilgames._text.typed import plain_characters
from pencilgames.cli._inputs.games import (
    full_game_name,
    game_maker,
    setup_at,
    with_option_pairs,
)
from pencilgames.cli._inputs.moves import holds_moves, read_paper_game, read_typed_moves
from pencilgames.cli._inputs.stored_records import NumberedRecord, RecordReader
from pencilgames.cli._parser import Arguments
from pencilgames.pigpen import Lexicon
from pencilgames.pigpen._lexicon import BUNDLED, read_lexicon

# The flag that sets each option of the built-in games, as an error names it.
_FLAG_OF_OPTION = {
    "lexicon": "--lexicon or --allow",
    "scoring": "--scoring",
    "lapping": "--no-lapping",
    "passing": "--passing",
    "first_move_sends": "--no-first-move-sends",
}


def read_game(args: Arguments, typed_name: str) -> Game[Any]:
    """Make the named game, with the options that the flags give it."""
    name = full_game_name(typed_name)
    options = _read_options(args)
    if name in GAMES:
        _check_flags_suit(name, options)
    return game_maker(name)(options)


def _read_options(args: Arguments) -> dict[str, Any]:
    """Return the keyword arguments that the flags give to a game."""
    flags = {
        "lexicon": read_words(args),
        "scoring": args.scoring,
        "lapping": args.lapping,
        "passing": args.passing,
        "first_move_sends": args.first_move_sends,
    }
    given = {name: value for name, value in flags.items() if value is not None}
    return with_option_pairs(given, args.option)


def read_words(args: Arguments) -> Lexicon | None:
    """Return the lexicon that `--lexicon` and `--allow` make, or `None` for neither."""
    names_a_file = any(name not in BUNDLED for name in args.lexicon)
    flags_for_a_file = {
        "--lowercase-only": args.lowercase_only,
        "--column": args.column,
        "--encoding": args.encoding,
    }
    for flag, value in flags_for_a_file.items():
        if value and not names_a_file:
            raise ArgumentError(f"{flag} goes with --lexicon FILE")
    if not (args.lexicon or args.allow):
        return None
    lexicons = [
        read_lexicon(name, args.lowercase_only, args.column, args.encoding)
        for name in args.lexicon or ["standard"]
    ]
    if args.allow:
        allowed = plain_characters(" ".join(args.allow))
        lexicons.append(Lexicon(allowed.replace(",", " ").split()))
    return functools.reduce(operator.or_, lexicons)


def _check_flags_suit(game_name: str, options: Iterable[str]) -> None:
    """Raise `ArgumentError` if a built-in game was given another game's flag."""
    known = option_names(game_name)
    for option in options:
        if option in _FLAG_OF_OPTION and option not in known:
            wrong = _FLAG_OF_OPTION[option]
            right = ", ".join(_FLAG_OF_OPTION[each] for each in known) or "none"
            raise ArgumentError(f"{game_name} has no {wrong}; its options: {right}")


def read_records(
    args: Arguments, game_name: str | None, path: str | None
) -> Iterable[NumberedRecord]:
    """Return the games to show: typed moves, a file of moves, or saved records.

    Saved records are read lazily, and only they have numbers.
    """
    # The moves are on the command line.
    if path is None:
        if game_name is None:
            raise ArgumentError("give a GAME and its moves, or --file")
        if args.number is not None or args.skip_damaged:
            raise ArgumentError("--number and --skip-damaged go with --file")
        if args.records_game is not None:
            raise ArgumentError("--game goes with --file")
        for text in [game_name, *args.moves[:1]]:
            if "." in text and os.path.isfile(text):
                raise ArgumentError(f"to read {text}, put --file before it")
        setup = setup_at(read_game(args, game_name), args.position)
        return [(None, read_typed_moves(args.moves, setup))]

    if args.moves:
        raise ArgumentError("--file takes no moves: put them all in the file")

    # The file holds the moves of one game, as a person wrote them.
    if game_name is not None and holds_moves(path):
        if args.number not in (None, 1):
            raise NotationError(f"{path} has no game {args.number}")
        setup = setup_at(read_game(args, game_name), args.position)
        return [(None, read_paper_game(path, setup))]

    # The file holds saved records.
    if args.number is not None:
        check_count("--number", args.number)
    reader = make_record_reader(args, game_name, "--file", takes_moves=True)
    return reader.read_at_least_one(path, args.number)


def make_record_reader(
    args: Arguments, game_name: str | None, flag: str, *, takes_moves: bool = False
) -> RecordReader:
    """Return a reader for saved records of the game that GAME or `--game` names.

    `flag` and `takes_moves` are as for `RecordReader`.
    """
    if args.records_game is not None and game_name not in (None, args.records_game):
        raise ArgumentError("give a GAME or --game, not both")
    if args.position is not None:
        raise ArgumentError(f"{flag} takes no --position: a record has its own")
    return RecordReader(
        args.records_game or game_name,
        _read_options(args),
        args.skip_damaged,
        flag,
        takes_moves=takes_moves,
    )
