"""Choosing games from a file, or from moves on the command line."""

import contextlib
import itertools
import json
import os
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from pencilgames._core.abilities import declared_name, saved_name
from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError
from pencilgames._core.protocol import Game
from pencilgames._registry import built_in_name
from pencilgames._text.display import printable
from pencilgames.cli._inputs import game_options
from pencilgames.cli._inputs.moves import holds_moves, read_paper_game
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors
from pencilgames.records._games import (
    UnknownGameError,
    installed_game,
    matching_game,
    shared,
)

NumberedRecord: TypeAlias = tuple[int, Record[Any]]


def add_arguments(parser: Parser) -> None:
    """Add the arguments that `chosen_records` reads."""
    parser.add("--file FILE", "saved games, or with a GAME, a file of moves")
    parser.add("--number N", "only the Nth saved game", type=int)
    add_reading_arguments(parser)
    game_options.add_game_options(parser)


def add_reading_arguments(parser: Parser) -> None:
    purpose = "the game of the records, if it is neither built in nor installed"
    parser.add("--game GAME", purpose, dest="records_game")
    parser.add("--skip-damaged", "report damaged records and go on")


def names_a_file(text: str) -> bool:
    """Tell a FILE from a GAME. A file that exists wins."""
    if os.path.exists(text) and not os.path.isdir(text):
        return True
    return "." in text and not game_options.is_python_name(text)


class RecordReader:
    """Reads records, with the help of any game that the command line names.

    That game is made with each record's options, unless the command line has its own.
    """

    def __init__(
        self,
        game: str | None,
        options: dict[str, Any],
        skip_damaged: bool,
        flag: str,
        *,
        takes_moves: bool = False,
    ) -> None:
        """`flag` names the file, and `takes_moves` is whether it could hold moves."""
        self.game_name = name = None if game is None else game_options.game_name(game)
        self._skip_damaged = skip_damaged
        self._takes_moves = takes_moves
        self._named_games: dict[int, Game[Any]] = {}
        self._make = None
        if name is not None and not built_in_name(name):
            self._make = _maker_for_records(name, options)
        elif options:
            raise ArgumentError(f"{flag} takes no game options: a record has its own")

    def _choose_game(self, name: str, options: dict[str, Any]) -> Game[Any]:
        if self._make is None:
            return installed_game(name, options)
        try:
            game = self._make(json.dumps(options))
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

    def is_of_the_game(self, record: Record[Any]) -> bool:
        """Whether a record is of the game that was named, if one was."""
        names = None, saved_name(record.game)
        return self.game_name in names or id(record.game) in self._named_games

    def read(self, path: str, only: int | None = None) -> Iterator[NumberedRecord]:
        """Yield each record, or only one. It must be of any game that was named."""
        numbered = enumerate(self.read_with_texts(path), 1)
        skipped = only - 1 if only else 0
        for number, (record, _) in itertools.islice(numbered, skipped, only):
            if not self.is_of_the_game(record):
                names = f"{saved_name(record.game)}, not {self.game_name}"
                raise NotationError(f"{path}: game {number} is {names}")
            yield number, record

    def read_with_texts(self, path: str) -> Iterator[tuple[Record[Any], str]]:
        for line, text, found in records_and_errors(path, self._choose_game):
            if isinstance(found, Record):
                yield found, text
            elif self._skip_damaged:
                warn(f"{path}: skipped line {line}: {found}")
            else:
                cure = "; --skip-damaged keeps the rest"
                if isinstance(found, UnknownGameError):
                    cure = ""
                elif self._takes_moves and holds_moves(path):
                    example = f"pigpen --file {path}"
                    cure = f"; if it holds moves, name the GAME, as in {example}"
                raise NotationError(f"{path}: line {line}: {found}{cure}")


def _maker_for_records(name: str, given: dict[str, Any]) -> Callable[[str], Game[Any]]:
    """Return what makes a user's game from a record's options, which are in JSON."""
    make = game_options.maker_of(name)
    if given:
        game = make(given)
        return lambda _: game

    @shared
    def from_stored(options: str) -> Game[Any]:
        # A game's `options` describe it, and need not be arguments of its class.
        with contextlib.suppress(ArgumentError):
            return make(json.loads(options))
        return make({})

    return from_stored


def reader_for(
    game: str | None, args: Arguments, flag: str, *, takes_moves: bool = False
) -> RecordReader:
    """The reader of a command that takes a GAME and its options, as well as --game."""
    if args.records_game is not None and game not in (None, args.records_game):
        raise ArgumentError("give a GAME or --game, not both")
    if args.position is not None:
        raise ArgumentError(f"{flag} takes no --position: a record has its own")
    options = game_options.read_options(args)
    name = args.records_game or game
    return RecordReader(name, options, args.skip_damaged, flag, takes_moves=takes_moves)


def chosen_records(
    game: str | None, path: str | None, args: Arguments
) -> Iterator[NumberedRecord]:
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
        yield 0, game_options.read_record(game, args)
        return
    if args.moves:
        raise ArgumentError("--file takes no moves: put them all in the file")
    if game is not None and holds_moves(path):
        if args.number not in (None, 1):
            raise NotationError(f"{path} has no game {args.number}")
        setup = game_options.read_setup(args, game_options.read_game(game, args))
        yield 0, read_paper_game(path, setup)
        return
    if args.number is not None:
        check_count("--number", args.number)
    reader = reader_for(game, args, "--file", takes_moves=True)
    number = 0
    for number, record in reader.read(path, args.number):
        yield number, record
    if not number:
        which = "no game" if args.number is None else f"no game {args.number}"
        raise NotationError(f"{path} has {which}")


def heading(number: int, record: Record[Any]) -> str | None:
    """The line that names a game's players, with its number if it is a saved game."""
    x, o = map(printable, record.players)
    if number:
        return f"Game {number}: {x} (X) v {o} (O)"
    return None if record.players == ("X", "O") else f"Players: {x} (X) v {o} (O)"
