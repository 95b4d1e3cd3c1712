"""Choosing games from a file, or from moves on the command line."""

import argparse
import contextlib
import functools
import itertools
import json
import os
from collections.abc import Iterator
from typing import Any

from pencilgames._core.abilities import declared_name, saved_name
from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Game
from pencilgames._core.text import printable
from pencilgames._registry import built_in_name
from pencilgames.cli import _games
from pencilgames.cli._arguments import Parser, warn
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors
from pencilgames.records._games import UnknownGameError, installed_game, matching_game


def add_arguments(parser: Parser) -> None:
    parser.add_argument(
        "--number", type=int, metavar="N", help="only the Nth saved game"
    )
    add_reading_arguments(parser)


def add_reading_arguments(parser: Parser, *, skip_damaged: bool = True) -> None:
    purpose = "the game of the records, if it is neither built in nor installed"
    parser.add_argument("--game", dest="records_game", metavar="GAME", help=purpose)
    if skip_damaged:
        purpose = "report damaged records and go on"
        parser.add_argument("--skip-damaged", action="store_true", help=purpose)


def names_a_file(text: str) -> bool:
    """Tell a FILE from a GAME. A file that exists wins."""
    if os.path.exists(text) and not os.path.isdir(text):
        return True
    return "." in text and not _games.is_python_name(text)


class RecordReader:
    """Reads records, with the help of any game that the command line names.

    That game is made with each record's options, unless the command line has its own.
    """

    def __init__(self, args: argparse.Namespace, flag: str = "--file") -> None:
        positional = vars(args).get("game")
        if args.records_game is not None and positional not in (
            None,
            args.records_game,
        ):
            raise ArgumentError("give a GAME or --game, not both")
        text = positional if args.records_game is None else args.records_game
        self._source = None if text is None else _games.GameSource(text)
        self._skip_damaged = vars(args).get("skip_damaged")
        self._make = functools.lru_cache(maxsize=2)(self._make_with)
        self._named_games: dict[int, Game[Any]] = {}

        has_options = _games.has_options(args)
        takes_options = text is not None and not built_in_name(text)
        if (
            vars(args).get("moves")
            or vars(args).get("position") is not None
            or (has_options and not takes_options)
        ):
            moves = "moves or " if "moves" in args else ""
            raise ArgumentError(
                f"{flag} takes no {moves}game options: a record has its own"
            )
        self._fixed = None
        if self._source and has_options:
            self._fixed = self._source.make(_games.read_options(args, self._source))

    def _make_with(self, options: str) -> Game[Any]:
        assert self._source is not None
        # A game's `options` describe it, and need not be arguments of its class.
        with contextlib.suppress(ArgumentError):
            return self._source.make(json.loads(options))
        return self._source.make({})

    def _choose_game(self, name: str, options: dict[str, Any]) -> Game[Any]:
        if self._source is None or built_in_name(self._source.name):
            return installed_game(name, options)
        try:
            game = self._fixed or self._make(json.dumps(options))
        except ArgumentError as error:
            raise UnknownGameError(str(error)) from None
        if name not in (saved_name(game), declared_name(game)):
            with contextlib.suppress(UnknownGameError):
                return installed_game(name, options)
        try:
            self._named_games[id(game)] = matching_game(game, name, options)
        except NotationError as error:
            raise UnknownGameError(str(error)) from None
        return game

    @property
    def game_name(self) -> str | None:
        return self._source.name if self._source else None

    def is_of_the_game(self, record: Record[Any]) -> bool:
        """Whether a record is of the game that was named, if one was."""
        names = None, saved_name(record.game)
        return self.game_name in names or id(record.game) in self._named_games

    def read(self, path: str) -> Iterator[Record[Any]]:
        for line, found in records_and_errors(path, self._choose_game):
            if isinstance(found, Record):
                yield found
            elif self._skip_damaged:
                warn(f"{path}: skipped line {line}: {found}")
            elif self._skip_damaged is None or isinstance(found, UnknownGameError):
                raise NotationError(f"{path}: line {line}: {found}")
            else:
                cure = "--skip-damaged keeps the rest"
                raise NotationError(f"{path}: line {line}: {found}; {cure}")

    def check_game(self, path: str, number: int, record: Record[Any]) -> Record[Any]:
        if not self.is_of_the_game(record):
            name = saved_name(record.game)
            raise NotationError(
                f"{path}: game {number} is {name}, not {self.game_name}"
            )
        return record


def chosen_records(args: argparse.Namespace) -> Iterator[tuple[int, Record[Any]]]:
    """Yield each game with its number in the file, which is 0 for typed moves."""
    if args.file is None:
        if args.game is None:
            raise ArgumentError("give a GAME and its moves, or --file")
        if args.number is not None or args.skip_damaged:
            raise ArgumentError("--number and --skip-damaged go with --file")
        if args.records_game is not None:
            raise ArgumentError("--game goes with --file")
        yield 0, _games.read_record(args)
        return
    reader = RecordReader(args)
    chosen: Iterator[tuple[int, Record[Any]]] = enumerate(reader.read(args.file), 1)
    if args.number is not None:
        check_count("--number", args.number)
        chosen = itertools.islice(chosen, args.number - 1, args.number)
    number = 0
    for number, record in chosen:
        yield number, reader.check_game(args.file, number, record)
    if not number:
        which = "no game" if args.number is None else f"no game {args.number}"
        raise NotationError(f"{args.file} has {which}")


def heading(number: int, record: Record[Any]) -> str:
    x, o = map(printable, record.players)
    return f"Game {number}: {x} (X) v {o} (O)"
