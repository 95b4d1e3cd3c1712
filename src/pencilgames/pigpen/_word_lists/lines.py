"""Decoding a text file a piece at a time, so that its size doesn't matter."""

import itertools
import re
from collections.abc import Iterator
from typing import TextIO

from pencilgames._core.errors import NotationError
from pencilgames._core.text import (
    BOM,
    COLOUR_CODE,
    END_OF_FILE_MARK,
    as_windows_1252_if_need_be,
)

_PIECE = 2**16
# A longer line is a run of words, and is cut between two of them.
_LONGEST_LINE = 2**20
_SAMPLE_LINES = 300
_SAMPLE_LINE_LENGTH = 10_000

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def read_pieces(file: TextIO) -> Iterator[str]:
    """Yield the text from its start, a piece at a time, so that any size will do."""
    file.seek(0)
    try:
        while text := file.read(_PIECE):
            yield text.replace(BOM, "").replace(END_OF_FILE_MARK, "")
    except UnicodeDecodeError:
        raise NotationError(f"a binary file, or damaged {file.encoding} text") from None


def read_lines(file: TextIO) -> Iterator[str]:
    count = 0
    for block in _blocks_of_lines(file):
        text = COLOUR_CODE.sub("", block)
        if code := _CONTROL_CODE.search(text):
            line = count + len(text[: code.end()].splitlines())
            raise NotationError(
                f"a binary file, not a word list: line {line} has {code[0]!r}"
            )
        lines = text.splitlines()
        count += len(lines)
        # Each line is judged alone, since lists get joined from files in two encodings.
        yield from lines if text.isascii() else map(as_windows_1252_if_need_be, lines)


def _blocks_of_lines(file: TextIO) -> Iterator[str]:
    pending: list[str] = []
    for piece in read_pieces(file):
        end = piece.rfind("\n") + 1
        if not end and len(pending) * _PIECE >= _LONGEST_LINE:
            end = max(map(piece.rfind, " ,;|\t\u2028")) + 1
        if end:
            yield "".join([*pending, piece[:end]])
            pending.clear()
        pending.append(piece[end:])
    yield "".join(pending)


def read_sample(file: TextIO) -> list[str]:
    """The first lines, from which the layout is worked out."""
    lines, sample = read_lines(file), []
    for line in lines:
        sample.append(line[:_SAMPLE_LINE_LENGTH])
        if line.strip():
            break
    rest = itertools.islice(lines, _SAMPLE_LINES)
    return sample + [line[:_SAMPLE_LINE_LENGTH] for line in rest]
