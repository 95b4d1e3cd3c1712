"""Making anyone's text safe to show, and measuring it for a terminal."""

import re
import unicodedata

# The categories of accents and of invisible characters.
_NO_WIDTH = ("Mn", "Me", "Cf")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u2028\u2029"  # Control codes and line breaks.
    "\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"  # Changes of direction.
    "\ud800-\udfff\ufffe\uffff]"  # Neither UTF-8 nor XML can hold these.
)


def printable(text: str) -> str:
    """Escape the characters that could control a terminal or reorder the text.

    Any other character, in any language, is left as it is.
    """
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def columns_filled(text: str) -> int:
    """How many columns of a terminal the text fills."""
    if text.isascii():
        return len(text)
    spacing = [char for char in text if unicodedata.category(char) not in _NO_WIDTH]
    wide = [char for char in spacing if unicodedata.east_asian_width(char) in "WF"]
    return len(spacing) + len(wide)


def count_of(count: int, noun: str) -> str:
    """A number with its noun, such as "1 game" or "2 games"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def padded(text: str, columns: int, filler: str = " ") -> str:
    """Add filler to the right of a text, until it fills so many terminal columns."""
    return text + filler * (columns - columns_filled(text))
