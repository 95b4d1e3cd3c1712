"""Reading typed and pasted text, which editors and chat programs may have changed."""

import re
import unicodedata
from collections.abc import Iterable

from pencilgames._core.errors import NotationError

_SINGLE_QUOTES = "\u2018\u2019\u201a\u201b\u2039\u203a\u00b4\u02bc"
_DOUBLE_QUOTES = "\u201c\u201d\u201e\u201f\u00ab\u00bb\u300c\u300d"
_HYPHENS = "\u2010\u2011\u2012\u2013\u2212"
# An editor makes any of these out of one hyphen or two.
DASHES = "\u2012\u2013\u2014\u2015\u2212"
# `plain_in_place` writes these for any such dash, and for any invisible character.
LONG_DASH = "\N{EM DASH}"
INVISIBLE = "\N{ZERO WIDTH SPACE}"


class _PlainCharacters(dict[int, str]):
    """A table for `str.translate` that maps each character to its plain form.

    It works each one out when it is first needed. Normalising a whole text would do the
    same, but takes quadratic time over a long run of accents.
    """

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code))
        # These categories are the accents and the invisible characters.
        plain = "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))
        # Unicode decomposes a lone accent into an accented space, but it is no space.
        self[code] = chr(code) if plain == " " and len(parts) > 1 else plain
        return self[code]


_PLAIN = _PlainCharacters(
    dict.fromkeys(map(ord, _SINGLE_QUOTES), "'")
    | dict.fromkeys(map(ord, _DOUBLE_QUOTES), '"')
    | dict.fromkeys(map(ord, _HYPHENS), "-")
)


class _PlainInPlace(dict[int, str]):
    """A table for `str.translate` that gives exactly one character for each."""

    def __missing__(self, code: int) -> str:
        plain = _PLAIN[code] or INVISIBLE
        self[code] = plain if len(plain) == 1 else chr(code)
        return self[code]


_PLAIN_IN_PLACE = _PlainInPlace(dict.fromkeys(map(ord, DASHES), LONG_DASH))
_DASH = re.compile(f"[{DASHES}]+")
_WRAPPING = " \t\r\n\"'`*_()[]{}<>"
_LEADING_NUMBER = re.compile(r"\d{1,4}(?:\.{1,3}|[):])(?:\s+|(?=[^\d\s.]))")
_SIDE_LABEL = re.compile(r"(?i)\b([XO])(?: plays\b|[:>])")
_LABEL = re.compile(rf"{_SIDE_LABEL.pattern}|\bmoves?:")
_POSITION_LABEL = re.compile(r"(?im)\bposition\b[*_]*\s*[:=]?\s*(.+)|\.State (.+)")


def plain_characters(text: str) -> str:
    """Drop accents and invisible characters, and straighten quotes and spaces."""
    return text if text.isascii() else text.translate(_PLAIN)


def plain_in_place(text: str) -> str:
    """Make characters plain without moving any, so that an index fits both texts."""
    return text if text.isascii() else text.translate(_PLAIN_IN_PLACE)


def unwrap_move(text: str) -> str:
    """Take away what surrounds a move: a number, quotes, brackets and punctuation."""
    text = plain_characters(_DASH.sub("--", text)).strip()
    text = _LABEL.sub("", text, 1).lstrip(_WRAPPING.replace("(", ""))
    if number := _LEADING_NUMBER.match(text):
        text = text[number.end() :] or text
    return text.lstrip(_WRAPPING).rstrip(_WRAPPING + ".,;!")


def side_labels_in(text: str) -> list[re.Match[str]]:
    """Find the labels such as "X:" or "O plays". A label's first group is X or O."""
    return list(_SIDE_LABEL.finditer(plain_in_place(text)))


def check_side(label: str, mover: str) -> None:
    """Refuse a label that gives a move to the player whose turn it is not."""
    if label.upper() != mover:
        raise NotationError(
            f"this move is labelled {label.upper()}, but it is {mover}'s turn"
        )


def unwrap_position(text: str) -> str:
    """Take away a position's label and quotes, and restore its dots and dashes."""
    text = plain_characters(_DASH.sub("-", text))
    if label := _POSITION_LABEL.search(text):
        text = label[1] or label[2]
    text = text.lstrip(_WRAPPING).rstrip(_WRAPPING + ",;")
    if " " in text:
        text = text.removesuffix(".").rstrip(_WRAPPING)
    return re.sub(r"\s*/\s*", "/", text)


def letters_and_digits(name: str) -> str:
    """A name in lower case, with nothing but its letters and digits."""
    return "".join(filter(str.isalnum, plain_characters(name[:200]))).lower()


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """Return " (did you mean NAME?)" for the nearest known name, or else ""."""
    import difflib  # Only an error needs it.

    names = {letters_and_digits(each): each for each in known}
    nearest = difflib.get_close_matches(letters_and_digits(name), names, 1, 0.5)
    return f" (did you mean {names[nearest[0]]}?)" if nearest else ""
