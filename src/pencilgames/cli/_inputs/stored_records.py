"""Reading saved records from a file, including those of a user's own game."""

import contextlib
import itertools
import json
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from pencilgames._core.abilities import declared_name, saved_name
from pencilgames._core.errors import ArgumentError, NotationError, PencilGamesError
from pencilgames._core.protocol import Game
from pencilgames._registry import built_in_name
from pencilgames.cli._inputs.games import full_game_name, game_maker
from pencilgames.cli._inputs.moves import holds_moves
from pencilgames.cli._terminal import warn
from pencilgames.records import Record
from pencilgames.records._files import records_and_errors
from pencilgames.records._games import (
    UnknownGameError,
    installed_game,
    matching_game,
    shared,
)

# A record with its number in its file, from 1. A game that was not saved has none.
NumberedRecord: TypeAlias = tuple[int | None, Record[Any]]


class RecordReader:
    """Reads records, with the help of any game that the command line names.

    That game is made with each record's options, unless the command line has its own.
    """

    def __init__(
        self,
        game_name: str | None,
        options: dict[str, Any],
        skip_damaged: bool,
        flag: str,
        *,
        takes_moves: bool = False,
    ) -> None:
        """Prepare to read records of the named game, or of any installed one.

        The last two arguments only shape errors. `flag` is what the user gave the file
        to, and `takes_moves` is whether a file of written moves would do there too.
        """
        self._game_name = None if game_name is None else full_game_name(game_name)
        self._skip_damaged = skip_damaged
        self._takes_moves = takes_moves
        # The games that `_make_game` has made for records, by their `id`. They are kept
        # so that no other object can get the same `id`.
        self._made_games: dict[int, Game[Any]] = {}
        self._make_game = None
        if self._game_name is not None and not built_in_name(self._game_name):
            self._make_game = _maker_for_records(self._game_name, options)
        elif options:
            raise ArgumentError(f"{flag} takes no game options: a record has its own")

    def read(self, path: str, only: int | None = None) -> Iterator[NumberedRecord]:
        """Yield each record with its number, or just the record numbered `only`.

        Raise `NotationError` at a record of another game than the named one.
        """
        numbered = enumerate(self._records_and_texts(path), 1)
        chosen = itertools.islice(numbered, only - 1, only) if only else numbered
        for number, (record, _) in chosen:
            if not self._is_of_the_named_game(record):
                names = f"{saved_name(record.game)}, not {self._game_name}"
                raise NotationError(f"{path}: game {number} is {names}")
            yield number, record

    def read_at_least_one(
        self, path: str, only: int | None
    ) -> Iterator[NumberedRecord]:
        """Yield what `read` does, but raise `NotationError` if that is nothing."""
        is_empty = True
        for numbered_record in self.read(path, only):
            is_empty = False
            yield numbered_record
        if is_empty:
            which = "no game" if only is None else f"no game {only}"
            raise NotationError(f"{path} has {which}")

    def read_last_unfinished(self, path: str) -> tuple[Record[Any], str]:
        """Return the last unfinished record of the named game, and its stored text."""
        unfinished = [
            (record, text)
            for record, text in self._records_and_texts(path)
            if not record.outcome and self._is_of_the_named_game(record)
        ]
        if not unfinished:
            kind = f" of {self._game_name}" if self._game_name else ""
            raise PencilGamesError(f"{path} has no unfinished game{kind}")
        return unfinished[-1]

    def _records_and_texts(self, path: str) -> Iterator[tuple[Record[Any], str]]:
        """Yield each record with its stored text. Skip a damaged one, or raise."""
        for line, text, found in records_and_errors(path, self._choose_game):
            if isinstance(found, Record):
                yield found, text
            elif self._skip_damaged:
                warn(f"{path}: skipped line {line}: {found}")
            else:
                advice = self._advice(path, found)
                raise NotationError(f"{path}: line {line}: {found}{advice}")

    def _advice(self, path: str, error: object) -> str:
        """Return the words that tell the user how to get past an unreadable record."""
        if isinstance(error, UnknownGameError):
            return ""  # The record is not damaged, and its error has its own advice.
        if self._takes_moves and holds_moves(path):
            return f"; if it holds moves, name the GAME, as in pigpen --file {path}"
        return "; --skip-damaged keeps the rest"

    def _choose_game(self, name: str, options: dict[str, Any]) -> Game[Any]:
        """Return the game for a record that stores this name and these options."""
        if self._make_game is None:
            return installed_game(name, options)
        try:
            game = self._make_game(json.dumps(options))
        except ArgumentError as error:
            raise UnknownGameError(str(error)) from None
        # A file may hold records of installed games among those of the user's own.
        if name not in (saved_name(game), declared_name(game)):
            with contextlib.suppress(UnknownGameError):
                return installed_game(name, options)
        try:
            matching_game(game, name, options)  # This raises if the two differ.
        except NotationError as error:
            raise UnknownGameError(str(error)) from None
        self._made_games[id(game)] = game
        return game

    def _is_of_the_named_game(self, record: Record[Any]) -> bool:
        """Whether a record is of the game that the user named, or none was named."""
        if self._game_name in (None, saved_name(record.game)):
            return True
        return id(record.game) in self._made_games


def _maker_for_records(
    name: str, typed_options: dict[str, Any]
) -> Callable[[str], Game[Any]]:
    """Return a function that makes a user's game from a record's options in JSON.

    If the user typed any options, the function uses those and ignores the record's.
    """
    make = game_maker(name)
    if typed_options:
        game = make(typed_options)
        return lambda _: game

    @shared
    def from_stored(options: str) -> Game[Any]:
        # A game's `options` describe it, and need not be arguments of its class.
        with contextlib.suppress(ArgumentError):
            return make(json.loads(options))
        return make({})

    return from_stored
