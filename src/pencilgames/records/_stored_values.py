"""Finding each record in a file, whether it is on one line, indented or in an array."""

import json
import re
from collections.abc import Iterator
from typing import IO, NamedTuple

from pencilgames._core.errors import NotationError
from pencilgames._text.decoding import BOM
from pencilgames.records import _format

_DECODER = json.JSONDecoder()
_BETWEEN_RECORDS = re.compile(rf"(?:[\s,\x1e\]{BOM}]|\[(?=\s*+(?:[\]{{]|\Z)))*+")
# After damage, the next record is the first thing that can't be a part of this one: a
# line that is indented no deeper, a compact record, or the next object of an array.
_NEXT_RECORD = r'(?m)^[ \t]{0,%d}(?=[^\s"}\],])|^[ \t]*(?=\{")|(?<=\})[ ,]*(?=\{)'
_DEEPEST_INDENT = 80
# This stands for a line that is over the limit. It is not valid anywhere in JSON.
_LONG_LINE = "\0long\n"


class Stored(NamedTuple):
    """One record of a file: its first line's number, its text and its JSON value.

    If the text is damaged, the value is the error that says how.
    """

    line: int
    text: str
    value: object | NotationError


def stored_values(file: IO[str]) -> Iterator[Stored]:
    """Yield each record's JSON value in a file, or the error for a damaged one.

    Damage spoils only the record that it is in.
    """
    window = _Window(file)
    # This is the line on which an array was opened, or 0 if no array is open.
    array_line = 0
    while window.rest() or window.read_more():
        line = window.line
        gap = window.take_gap()
        if gap.rfind("[") > gap.rfind("]"):
            array_line = line + gap.count("\n", 0, gap.rfind("["))
        elif "]" in gap:
            array_line = 0
        if window.rest():
            found = window.take_value()
            yield found
            if isinstance(found.value, NotationError) and not window.rest():
                array_line = 0  # The damage has run to the end, and is reported.
    if array_line:
        # The file was cut between two records, which must not pass unnoticed.
        error = _format.NotJSONError("not JSON, or cut short (the array has no end)")
        yield Stored(array_line, "[", error)


class _Window:
    """A buffer of whole lines from a file, with the position that has been read to."""

    def __init__(self, file: IO[str]) -> None:
        self._file = file
        self._text = ""
        self._at = 0
        self.line = 1

    def rest(self) -> int:
        """Count the characters in the buffer that have not been read."""
        return len(self._text) - self._at

    def take_gap(self) -> str:
        """Read and return the spaces, commas and brackets between two records."""
        found = _BETWEEN_RECORDS.match(self._text, self._at)
        return self._take(found.end() if found else self._at)

    def take_value(self) -> Stored:
        """Read one record, or else the damaged text up to the next record."""
        line = self.line
        try:
            value, end = self._decode()
        except NotationError as error:
            return Stored(line, self._take(self._end_of_damage()), error)
        text = self._take(end)
        return Stored(line, text, _format.fault_in(text) or value)

    def _take(self, end: int) -> str:
        text = self._text[self._at : end]
        self._at = end
        self.line += text.count("\n")
        return text

    def read_more(self) -> bool:
        """Add lines to the buffer, and return whether the file had any more.

        The unread part is doubled each time, so that a long record is parsed only a few
        times.
        """
        lines = []
        wanted = max(1, self.rest())
        while wanted > 0 and (line := self._read_line()):
            lines.append(line)
            wanted -= len(line)
        if lines:
            start = self._text.rfind("\n", 0, self._at) + 1
            self._text = self._text[start:] + "".join(lines)
            self._at -= start
        return bool(lines)

    def _read_line(self) -> str:
        line = self._file.readline(_format.MAX_LENGTH + 1)
        if len(line.removesuffix("\n")) <= _format.MAX_LENGTH:
            return line
        while line and not line.endswith("\n"):
            line = self._file.readline(2**20)
        return _LONG_LINE

    def _decode(self) -> tuple[object, int]:
        """Parse the next JSON object, and return it with the index where it ends."""
        if self._text.startswith(_LONG_LINE, self._at):
            raise _format.too_long()
        while self.rest() <= 2 * _format.MAX_LENGTH:
            with _format.json_errors(self._at):
                try:
                    value, end = _DECODER.raw_decode(self._text, self._at)
                    if isinstance(value, dict):
                        return value, end
                    raise json.JSONDecodeError("Expecting '{'", self._text, self._at)
                except json.JSONDecodeError as error:
                    if error.pos < len(self._text) or not self.read_more():
                        raise
        raise _format.too_long()

    def _end_of_damage(self) -> int:
        """Find the index where the next record starts, after a damaged one."""
        column = self._at - self._text.rfind("\n", 0, self._at) - 1
        next_record = re.compile(_NEXT_RECORD % min(column, _DEEPEST_INDENT))
        while not (found := next_record.search(self._text, self._at + 1)):
            if self.rest() > _format.MAX_LENGTH or not self.read_more():
                return len(self._text)
        return found.end()
