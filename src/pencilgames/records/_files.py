"""Files of records: reading them and writing them."""

import itertools
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeAlias, overload

from pencilgames._core.checks import check_choice, check_type
from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._system.streams import FilePath, is_stream
from pencilgames._system.writing import append_lines, write_whole
from pencilgames._text.decoding import as_text
from pencilgames.records._cut_lines import starts_like_a_record
from pencilgames.records._format import NotJSONError
from pencilgames.records._games import GameChooser, game_chooser
from pencilgames.records._record import Record, read_record
from pencilgames.records._stored_values import Stored, stored_values


class RecordError(NotationError):
    """Part of a file that is not a whole, correct record.

    Args:
        line: The line that it starts on, from 1. It is kept as the attribute `line`.
        message: What is wrong with it.
    """

    __module__ = "pencilgames.records"

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line

    def __str__(self) -> str:
        return f"line {self.line}: {self.args[1]}"


_OnError: TypeAlias = Literal["raise", "skip"] | Callable[[RecordError], object]


@overload
def read_records(
    path: str | os.PathLike[str], *, game: Game[S], on_error: _OnError = ...
) -> Iterator[Record[S]]: ...
@overload
def read_records(
    path: str | os.PathLike[str], *, game: None = ..., on_error: _OnError = ...
) -> Iterator[Record[Any]]: ...
def read_records(
    path: str | os.PathLike[str],
    *,
    game: Game[Any] | None = None,
    on_error: _OnError = "raise",
) -> Iterator[Record[Any]]:
    """Yield a file's records one at a time, replaying each to check it.

    Reading runs nothing that a file names, apart from a game that you have installed.

    Args:
        path: A file in UTF-8 or UTF-16, with any line ending. It may have a record on
            each line, indented records one after another, or a JSON array of them.
        game: The game that every record must be of. A game that is neither built in
            nor installed needs this.
        on_error: `"skip"` passes over damaged records. So does a function, which
            is called with each one's error.

    Returns:
        An iterator of the records.

    Raises:
        RecordError: A record is damaged, newer, or of another game.
        OSError: The file can't be opened.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.records import Record, read_records, write_records
        >>> write_records("games.jsonl", [Record(TicTacToe(), ["5", "1"])])
        >>> [record.moves for record in read_records("games.jsonl")]
        [('5', '1')]
    """
    if not callable(on_error):
        check_choice("on_error, unless a function,", on_error, ("raise", "skip"))
    choose_game = game_chooser(game)

    def records() -> Iterator[Record[Any]]:
        for line, _, found in records_and_errors(path, choose_game):
            if isinstance(found, Record):
                yield found
            elif on_error == "raise":
                raise RecordError(line, str(found))
            elif callable(on_error):
                on_error(RecordError(line, str(found)))

    return records()


def records_and_errors(path: FilePath, choose_game: GameChooser) -> Iterator[Stored]:
    """Yield each record of a file with its line and text, or the error in its place."""
    for line, text, value in _values_in(path):
        try:
            if not isinstance(value, NotationError):
                value = read_record(value, choose_game)
        except NotationError as error:
            value = error
        yield Stored(line, text, value)


def holds_records(path: FilePath) -> bool:
    """Whether a file has a record near its start, of any game and in any condition."""
    return any(
        (isinstance(value, NotJSONError) and starts_like_a_record(text.strip()))
        or (text.startswith("{") and '"moves"' in text and '"format"' in text)
        for _, text, value in itertools.islice(_values_in(path), 1000)
    )


def why_not_to_add_to(path: FilePath) -> str | None:
    """Return why appending a line would spoil a file, or `None` if it would not."""
    with open(path, "rb") as file, as_text(file) as text:
        start = text.read(4096)
    if re.match(r"\s*\[\s*(?:[\]{]|\Z)", start):
        return "it is a JSON array, and does not have a record to a line"
    if start.startswith(("\x1f", "PK\x03")):
        return "it is compressed"
    if start.strip() and not holds_records(path):
        return "it is not a file of games"
    return None


def check_appendable(path: FilePath) -> None:
    if os.path.exists(path) and (cause := why_not_to_add_to(path)):
        raise ArgumentError(f"can't add to {os.fsdecode(path)}: {cause}")


def _values_in(path: FilePath) -> Iterator[Stored]:
    with open(path, "rb", buffering=0) as file, as_text(file) as text:
        yield from stored_values(text)


def write_records(
    path: str | os.PathLike[str],
    records: Iterable[Record[Any]],
    *,
    append: bool = False,
) -> None:
    """Write records as JSON Lines. If that fails, the old file stays as it was.

    Args:
        path: The file to create or replace. A pipe, a device or a name such as
            `/dev/stdout` is only added to.
        records: The records, which may be read lazily from the same file.
        append: Add to the end of the file, in its own encoding.

    Raises:
        ArgumentError: Something in `records` is not a record that can be stored, or
            the file to add to is a JSON array, is compressed or holds no games.
        OSError: The file is read-only, or can't be written.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.records import Record, read_records, write_records
        >>> write_records("games.jsonl", [Record(TicTacToe(), ["5"])])
        >>> write_records("games.jsonl", [Record(TicTacToe(), ["1"])], append=True)
        >>> len(list(read_records("games.jsonl")))
        2
    """
    check_type("records", records, Iterable, "a list of records")
    lines = map(_line, records)
    if not append or is_stream(path):
        write_whole(path, map(str.encode, lines))
        return
    check_appendable(path)
    append_lines(path, "".join(lines))


def _line(record: Record[Any]) -> str:
    if not isinstance(record, Record):
        raise ArgumentError(f"expected a Record, not {quote(record)}")
    return record.to_json() + "\n"
