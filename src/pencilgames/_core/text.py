"""Text from other people's files, and text for other people's terminals."""

import codecs
import io
import re
import unicodedata
from typing import IO, cast

from pencilgames._core.errors import NotationError

SNIFF_BYTES = 512
# The categories of accents and of invisible characters.
_NO_WIDTH = ("Mn", "Me", "Cf")
_LARGEST_SMALL_FILE = 4 * 2**20

# UTF-32 comes first, because its little-endian mark starts like UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
BOM = "\ufeff"
END_OF_FILE_MARK = "\x1a"
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
# Text that was saved from a terminal may have these.
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Control codes and line breaks.
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Changes of direction.
    "\ud800-\udfff\ufffe\uffff]"  # Neither UTF-8 nor XML can hold these.
)


def sniff_encoding(head: bytes) -> str:
    """Name the Unicode encoding that a file starts in. It leaves a BOM in the text."""
    for mark, encoding in _BYTE_ORDER_MARKS:
        if head.startswith(mark):
            return encoding
    # With no mark, Latin text in UTF-16 shows as a zero in every other byte.
    even, odd = head[0:SNIFF_BYTES:2], head[1:SNIFF_BYTES:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def as_text(
    file: IO[bytes], errors: str = "strict", encoding: str | None = None
) -> io.TextIOWrapper:
    """Turn a file's bytes into text. Every reader in the library starts here.

    With an `encoding`, and in UTF-16 and UTF-32, `errors` says what becomes of damage.
    In any other file, bytes that are not UTF-8 are kept as surrogates, so that a reader
    can either refuse them or pass them to `as_windows_1252_if_need_be`.
    """
    buffered = io.BufferedReader(cast(io.RawIOBase, file))
    if encoding is None:
        encoding = sniff_encoding(buffered.peek(SNIFF_BYTES))
        errors = "surrogateescape" if encoding == "utf-8" else errors
    return io.TextIOWrapper(buffered, encoding, errors)


def has_undecoded_bytes(text: str) -> bool:
    return not text.isascii() and bool(_UNDECODED_BYTE.search(text))


def as_windows_1252_if_need_be(text: str) -> str:
    if not has_undecoded_bytes(text):
        return text
    return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")


def read_small_text(path: str) -> str:
    """Read a file that a person has typed, in whatever encoding it was saved."""
    with open(path, "rb") as file:
        data = file.read(_LARGEST_SMALL_FILE + 1)
    if len(data) > _LARGEST_SMALL_FILE:
        raise NotationError(
            f"{path} is larger than the limit of {_LARGEST_SMALL_FILE >> 20} MiB"
        )
    try:
        text = as_windows_1252_if_need_be(as_text(io.BytesIO(data)).read())
    except UnicodeDecodeError:
        raise NotationError(f"{path} is not plain text") from None
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise NotationError(f"{path} is not plain text")
    return COLOUR_CODE.sub("", text).replace(BOM, "").removesuffix(END_OF_FILE_MARK)


def printable(text: str) -> str:
    """Escape only what can control a terminal or reorder text, or is no text."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def columns_filled(text: str) -> int:
    """How many columns of a terminal the text fills."""
    spacing = [char for char in text if unicodedata.category(char) not in _NO_WIDTH]
    wide = [char for char in spacing if unicodedata.east_asian_width(char) in "WF"]
    return len(spacing) + len(wide)
