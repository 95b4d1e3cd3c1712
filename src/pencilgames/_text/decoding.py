"""Turning a user's file into text. Every reader in the library starts here."""

import codecs
import io
import json
import re
from typing import IO, cast

from pencilgames._core.errors import NotationError

# This stands in the text for each byte that doesn't decode. No real text can hold it.
BAD_BYTE = "\udcff"
BOM = "\ufeff"
# What a terminal, an old editor or the joining of two files leaves in saved text.
_LITTER = re.compile(rf"\x1b\[[\d;]*[mK]|[{BOM}\x1a]")
_LARGEST_SMALL_FILE = 4 * 2**20


def _mark_bad_bytes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return BAD_BYTE * (error.end - error.start), error.end


# Python's own "surrogateescape" fails on UTF-16, and "replace" gives a real character.
codecs.register_error("pencilgames.mark", _mark_bad_bytes)


def as_text(file: IO[bytes], encoding: str | None = None) -> io.TextIOWrapper:
    """Decode a binary file as UTF-8, UTF-16 or UTF-32, or in a named encoding.

    Each byte that doesn't decode becomes `BAD_BYTE`.
    """
    buffered = io.BufferedReader(cast(io.RawIOBase, file))
    encoding = encoding or json.detect_encoding(buffered.peek(4))
    return io.TextIOWrapper(buffered, encoding, "pencilgames.mark")


def without_litter(text: str) -> str:
    """Remove terminal colour codes, byte order marks and end-of-file marks."""
    return _LITTER.sub("", text)


def read_small_text(path: str) -> str:
    """Return the text of a file that a person has typed, such as one of clues.

    A file that is too large, is not plain text or doesn't decode is refused.
    """
    with open(path, "rb") as file:
        data = file.read(_LARGEST_SMALL_FILE + 1)
    if len(data) > _LARGEST_SMALL_FILE:
        limit = _LARGEST_SMALL_FILE >> 20
        raise NotationError(f"{path} is larger than the limit of {limit} MiB")
    text = as_text(io.BytesIO(data)).read()
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise NotationError(f"{path} is not plain text")
    if BAD_BYTE in text:
        line = text.count("\n", 0, text.index(BAD_BYTE)) + 1
        raise NotationError(f"{path}: line {line} is not UTF-8: save the file as UTF-8")
    return without_litter(text)
