"""Decoding a text file a piece at a time, so that its size doesn't matter."""

import codecs
import itertools
import re
from collections.abc import Iterator
from typing import IO

from pencilgames._core.errors import NotationError
from pencilgames._core.text import BOM, COLOUR_CODE, SNIFF_BYTES, sniff_encoding

_PIECE = 2**16
# A longer line is a run of words, and is cut between two of them.
_LONGEST_LINE = 2**20
_SAMPLE_LINES = 300
_SAMPLE_LINE_LENGTH = 10_000

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")
_END_OF_FILE_MARK = "\x1a"


def read_pieces(file: IO[bytes]) -> Iterator[str]:
    """Yield the text from its start. Bytes that are not UTF-8 become surrogates."""
    file.seek(0)
    encoding = sniff_encoding(file.read(SNIFF_BYTES))
    errors = "surrogateescape" if encoding == "utf-8" else "strict"
    file.seek(0)
    try:
        for text in codecs.iterdecode(
            iter(lambda: file.read(_PIECE), b""), encoding, errors
        ):
            yield text.replace(BOM, "").replace(_END_OF_FILE_MARK, "")
    except UnicodeDecodeError:
        raise NotationError(f"a binary file, or damaged {encoding} text") from None


def as_windows_1252_if_need_be(text: str) -> str:
    if not _NOT_UTF_8.search(text):
        return text
    return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")


def read_lines(file: IO[bytes]) -> Iterator[str]:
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


def _blocks_of_lines(file: IO[bytes]) -> Iterator[str]:
    pending: list[str] = []
    for piece in read_pieces(file):
        # A carriage return at the very end may be half of a line break.
        end = max(piece.rfind("\n"), piece.rfind("\r", 0, -1)) + 1
        if not end and len(pending) * _PIECE >= _LONGEST_LINE:
            end = max(map(piece.rfind, " ,;|\t\u2028")) + 1
        if end:
            yield "".join([*pending, piece[:end]])
            pending.clear()
        pending.append(piece[end:])
    yield "".join(pending)


def read_sample(file: IO[bytes]) -> list[str]:
    """The first lines, from which the layout is worked out."""
    lines, sample = read_lines(file), []
    for line in lines:
        sample.append(line[:_SAMPLE_LINE_LENGTH])
        if line.strip():
            break
    rest = itertools.islice(lines, _SAMPLE_LINES)
    return sample + [line[:_SAMPLE_LINE_LENGTH] for line in rest]
