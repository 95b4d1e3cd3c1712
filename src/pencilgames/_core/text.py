"""Text from other people's files, and text for other people's terminals."""

import codecs
import re

from pencilgames._core.errors import NotationError

SNIFF_BYTES = 512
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
# Text that was saved from a terminal may have these.
COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")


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


def read_small_text(path: str) -> str:
    """Read a file that a person has typed, in whatever encoding it was saved."""
    with open(path, "rb") as file:
        data = file.read(_LARGEST_SMALL_FILE + 1)
    if len(data) > _LARGEST_SMALL_FILE:
        raise NotationError(
            f"{path} is larger than the limit of {_LARGEST_SMALL_FILE >> 20} MiB"
        )
    try:
        text = data.decode(sniff_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise NotationError(f"{path} is not plain text")
    return COLOUR_CODE.sub("", text).replace(BOM, "").removesuffix("\x1a")


def printable(text: str) -> str:
    """Escape whatever could move a terminal's cursor or change its state."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
