"""Choosing games from a file, or from moves on the command line."""

import contextlib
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
from pencilgames.cli._arguments import Arguments, Parser, warn
from pencilgames.cli._moves import read_paper_game
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors
from pencilgames.records._games import (
    UnknownGameError,
    installed_game,
    matching_game,
    shared,
)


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

    def __init__(
        self,
        game: str | None,
        options: _games.GameOptions,
        *,
        skip_damaged: bool | None,
        flag: str,
    ) -> None:
        """`flag` is what names the file. `skip_damaged` is `None` if it has no flag."""
        self._source = None if game is None else _games.GameSource(game)
        self._skip_damaged = skip_damaged
        self._make = shared(self._make_with)
        self._named_games: dict[int, Game[Any]] = {}
        self._fixed = None
        if options:
            if self._source is None or built_in_name(self._source.name):
                raise _has_its_own(flag, "game options")
            self._fixed = self._source.make(options.as_keywords(self._source.name))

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
        return (record for record, _ in self.read_with_texts(path))

    def read_with_texts(self, path: str) -> Iterator[tuple[Record[Any], str]]:
        for line, text, found in records_and_errors(path, self._choose_game):
            if isinstance(found, Record):
                yield found, text
            elif self._skip_damaged:
                warn(f"{path}: skipped line {line}: {found}")
            elif self._skip_damaged is None or isinstance(found, UnknownGameError):
                raise NotationError(f"{path}: line {line}: {found}")
            elif _holds_moves(path):
                cure = f"if it holds moves, name the GAME, as in pigpen --file {path}"
                raise NotationError(f"{path}: line {line}: {found}; {cure}")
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


def reader_for(
    game: str | None, args: Arguments, *, skip_damaged: bool | None, flag: str
) -> RecordReader:
    """The reader of a command that takes a GAME and its options, as well as --game."""
    if args.records_game is not None and game not in (None, args.records_game):
        raise ArgumentError("give a GAME or --game, not both")
    if args.position is not None:
        raise _has_its_own(flag, "--position")
    options = _games.GameOptions.of(args)
    return RecordReader(
        args.records_game or game, options, skip_damaged=skip_damaged, flag=flag
    )


def _has_its_own(flag: str, what: str) -> ArgumentError:
    return ArgumentError(f"{flag} takes no {what}: a record has its own")


def chosen_records(
    game: str | None, path: str | None, args: Arguments
) -> Iterator[tuple[int, Record[Any]]]:
    """Yield each game with its number in the file, which is 0 for typed moves."""
    if path is None:
        if game is None:
            raise ArgumentError("give a GAME and its moves, or --file")
        if args.number is not None or args.skip_damaged:
            raise ArgumentError("--number and --skip-damaged go with --file")
        if args.records_game is not None:
            raise ArgumentError("--game goes with --file")
        for text in game, *args.moves[:1]:
            if "." in text and os.path.isfile(text):
                raise ArgumentError(f"to read {text}, put --file before it")
        yield 0, _games.read_record(game, args)
        return
    if args.moves:
        raise ArgumentError("--file takes no moves: put them all in the file")
    if game is not None and _holds_moves(path):
        if args.number not in (None, 1):
            raise NotationError(f"{path} has no game {args.number}")
        setup = _games.read_setup(args, _games.read_game(game, args))
        yield 0, read_paper_game(path, setup)
        return
    reader = reader_for(game, args, skip_damaged=args.skip_damaged, flag="--file")
    chosen: Iterator[tuple[int, Record[Any]]] = enumerate(reader.read(path), 1)
    if args.number is not None:
        check_count("--number", args.number)
        chosen = itertools.islice(chosen, args.number - 1, args.number)
    number = 0
    for number, record in chosen:
        yield number, reader.check_game(path, number, record)
    if not number:
        which = "no game" if args.number is None else f"no game {args.number}"
        raise NotationError(f"{path} has {which}")


def _holds_moves(path: str) -> bool:
    """Tell a file of moves from one of records, however damaged. JSON has braces."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file:
        return b"{" not in file.read(2**16)


def heading(number: int, record: Record[Any]) -> str:
    x, o = map(printable, record.players)
    return f"Game {number}: {x} (X) v {o} (O)"
