"""Finding each record in a file: on a line, indented over many, or in an array."""

import re
from collections.abc import Iterable, Iterator

from pencilgames._core.text import BOM
from pencilgames.records import _format

# Everything up to the next brace, or up to a string that the line doesn't close.
_NEXT_BRACE = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"|[^"{}]++)*+([{}"]?)')
_BETWEEN_RECORDS = re.compile(r"[\s,\x1e]*+\]?[\s,]*+\[?\s*+\]?\s*+")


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
