"""Files of records: reading them, finding each record in one, and writing them."""

import contextlib
import itertools
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO, Literal, TypeAlias, overload

from pencilgames._core.checks import check_choice, check_is_game
from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._core.text import (
    BOM,
    SNIFF_BYTES,
    as_text,
    has_undecoded_bytes,
    sniff_encoding,
)
from pencilgames.records import _format
from pencilgames.records._record import Record, read_record

# Everything up to the next brace, or up to a string that the line doesn't close.
_NEXT_BRACE = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^"{}]++)*+([{}"]?)')
_BETWEEN_RECORDS = re.compile(r"[\s,\x1e]*+\]?[\s,]*+\[?\s*+\]?\s*+")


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
    if game is not None:
        check_is_game(game)

    def records() -> Iterator[Record[Any]]:
        for line, found in records_and_errors(path, _format.game_chooser(game)):
            if isinstance(found, Record):
                yield found
            elif on_error == "raise":
                raise RecordError(line, str(found))
            elif callable(on_error):
                on_error(RecordError(line, str(found)))

    return records()


def records_and_errors(
    path: str | os.PathLike[str], choose_game: _format.GameChooser
) -> Iterator[tuple[int, Record[Any] | NotationError]]:
    """Yield each record's first line, with the record or the reason that it is none."""
    for line, text in record_texts(_lines(path)):
        found: Record[Any] | NotationError
        try:
            if has_undecoded_bytes(text):
                raise NotationError("not UTF-8 or UTF-16 text")
            found = read_record(text, choose_game)
        except NotationError as error:
            found = error
        yield line, found


def holds_records(path: str | os.PathLike[str]) -> bool:
    """Whether a file has a record near its start, of any game and in any condition."""
    texts = (text for _, text in itertools.islice(record_texts(_lines(path)), 1000))
    return any(
        text.startswith("{") and '"moves"' in text and '"format"' in text
        for text in texts
    )


def _lines(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield each line, or only the start of one that is over the limit."""
    # Bad bytes must spoil their own line and no other.
    with open(path, "rb", buffering=0) as file, as_text(file, "replace") as text:
        while line := text.readline(_format.MAX_LENGTH + 1):
            yield line.removesuffix("\n")
            while line and not line.endswith("\n"):
                line = text.readline(2**20)


def write_records(
    path: str | os.PathLike[str],
    records: Iterable[Record[Any]],
    *,
    append: bool = False,
) -> None:
    """Write records as JSON Lines. If that fails, the old file stays as it was.

    Args:
        path: The file to create or replace.
        records: The records, which may be read lazily from the same file.
        append: Add to the end of the file, in its own encoding.

    Raises:
        ArgumentError: Something in `records` is not a record that can be stored.
        OSError: The file can't be written.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.records import Record, read_records, write_records
        >>> write_records("games.jsonl", [Record(TicTacToe(), ["5"])])
        >>> write_records("games.jsonl", [Record(TicTacToe(), ["1"])], append=True)
        >>> len(list(read_records("games.jsonl")))
        2
    """
    if not isinstance(records, Iterable):
        raise ArgumentError(f"records must be a list of records, not {quote(records)}")
    lines = map(_line, records)
    if os.path.exists(path) and not os.path.isfile(path):
        # A pipe or a device has no old contents, and must not be replaced.
        with open(path, "wb") as file:
            file.writelines(line.encode() for line in lines)
    elif append:
        _append(path, "".join(lines))
    else:
        _replace(path, lines)


def _line(record: Record[Any]) -> str:
    if not isinstance(record, Record):
        raise ArgumentError(f"expected a Record, not {quote(record)}")
    return record.to_json() + "\n"


def _replace(path: str | os.PathLike[str], lines: Iterable[str]) -> None:
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".records-{os.urandom(8).hex()}")
    try:
        with open(draft, "xb") as file:
            with contextlib.suppress(FileNotFoundError):
                shutil.copymode(target, draft)
            file.writelines(line.encode() for line in lines)
            file.flush()
            os.fsync(file.fileno())
        _move_into_place(draft, target)
    except OSError as error:
        if error.filename == draft:
            error.filename = os.fspath(path)
        raise
    finally:
        with contextlib.suppress(OSError):
            os.remove(draft)


def _move_into_place(draft: str, target: str) -> None:
    try:
        os.replace(draft, target)
    except PermissionError:
        # Windows can't replace a file that is open, but can write over it.
        with open(target, "r+b") as file, open(draft, "rb") as source:
            old = file.read()
            try:
                file.seek(0)
                shutil.copyfileobj(source, file)
                file.truncate()
            except BaseException:
                file.seek(0)
                file.write(old)
                file.truncate()
                raise


def _append(path: str | os.PathLike[str], text: str) -> None:
    with open(path, "a+b", buffering=0) as file:
        file.seek(0)
        encoding = sniff_encoding(file.read(SNIFF_BYTES))
        size = file.seek(0, os.SEEK_END)
        data = _line_break(file, size, "\n".encode(encoding)) + text.encode(encoding)
        try:
            while data:
                data = data[file.write(data) :]
        except BaseException:
            file.truncate(size)
            raise


def _line_break(file: BinaryIO, size: int, newline: bytes) -> bytes:
    """What ends a last line that an editor or a crash has left open."""
    file.seek(max(0, size - len(newline)))
    if file.read() in (b"", newline):
        return b""
    return bytes(-size % len(newline)) + newline


def record_texts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Yield the first line number and the text of each record, damaged ones too."""
    splitter = _Splitter()
    for number, line in enumerate(lines, 1):
        yield from splitter.feed(number, line.lstrip(BOM))
    yield from splitter.finish()


class _Splitter:
    def __init__(self) -> None:
        self._open: list[str] = []
        self._first_line = self._indent = self._depth = self._length = 0
        self._array_line = 0
        # After damage, the indented lines up to the next record are part of it.
        self._is_skipping = False

    def feed(self, number: int, line: str) -> Iterator[tuple[int, str]]:
        text = line.lstrip()
        indent = len(line) - len(text)
        if self._open and text and self._is_cut_short_by(text, indent):
            yield self._take()
        if len(line) > _format.MAX_LENGTH:
            yield number, line
            return
        if self._is_skipping and text[:1] != "{" and (indent or text[:1] in "}"):
            return
        self._is_skipping = False

        at = 0
        while at < len(line):
            if not self._open:
                gap = _BETWEEN_RECORDS.match(line, at)
                assert gap is not None
                self._note_brackets(number, gap[0])
                if gap.end() == len(line):
                    return
                if line[gap.end()] != "{":
                    self._is_skipping, self._array_line = (
                        True,
                        self._array_line * (at > 0 or indent > 0),
                    )
                    yield number, line
                    return
                at, self._first_line, self._indent = gap.end(), number, indent
            at, is_whole = self._read_on(line, at)
            if is_whole:
                yield self._take()

    def _is_cut_short_by(self, text: str, indent: int) -> bool:
        """Whether this line can't be part of the record that is open."""
        if indent > self._indent:
            return False
        if text.rstrip(" },") == "{" and self._open[-1].rstrip().endswith(":"):
            return False
        return text[0] == "{" or (len(self._open) == 1 and text[0] not in '"}')

    def _read_on(self, line: str, start: int) -> tuple[int, bool]:
        """Add to the open record. Return where we stopped, and whether it has ended."""
        end, is_whole = len(line), False
        for found in _NEXT_BRACE.finditer(line, start):
            if found[1] == '"':
                is_whole = self._is_skipping = True
                break
            self._depth += {"{": 1, "}": -1, "": 0}[found[1]]
            if not self._depth:
                end, is_whole = found.end(), True
                break
        self._open.append(line[start:end])
        self._length += end - start + 1
        if self._length > _format.MAX_LENGTH + 1:
            is_whole = self._is_skipping = True
        return end, is_whole

    def _note_brackets(self, number: int, gap: str) -> None:
        for bracket in re.findall(r"[\[\]]", gap):
            self._array_line = number if bracket == "[" else 0

    def _take(self) -> tuple[int, str]:
        text, self._open = "\n".join(self._open), []
        self._depth = self._length = 0
        return self._first_line, text

    def finish(self) -> Iterator[tuple[int, str]]:
        if self._open:
            yield self._take()
        elif self._array_line and not self._is_skipping:
            # The file was cut between two records, which must not pass unnoticed.
            yield self._array_line, "["
