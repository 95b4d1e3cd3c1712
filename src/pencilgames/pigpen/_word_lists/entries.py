"""Finding the word in an entry. Every format's cells pass through here."""

import re

from pencilgames._core.decoding import BAD_BYTE
from pencilgames._core.user_input import plain_characters

_LETTERS = "ABCDEFGHIabcdefghi"
_NUMBER = re.compile(
    r"[\d\s.,%+$:/-]*+(?:(?<=\d)[eE][+-]?\d+)?"
    r"|NaN|N/?A|n/a|NULL|null|None|-?inf|#[A-Z/0]+[!?]?"
)
# What may come before a word: a number, a bullet, a tick box or an opening bracket.
_LEADER = re.compile(
    r"(?:\(?\d[\d.,]*+(?:[):]|(?<=\.)|\s)|(?:[-+>]|[a-z]\))\s|\[[ xX]\]"
    r"|[\s(\[*_`\N{BULLET}\N{WHITE BULLET}"
    r"\N{BLACK SMALL SQUARE}\N{BLACK CIRCLE}\N{MIDDLE DOT}])*+"
)
_DEFINITION = re.compile(r"[:\t(\[=\N{EM DASH}]|/(?=\S)|\s(?:--?\s|#|//|[a-z]{2}:\S)")
_WORD_IN_CAPITALS = re.compile(r"([^\sa-z]++)\s")
# Quotes, Markdown, and the flags that word-game lists put on a word.
_DECORATION = '"`*_()[]#+$%!?^\N{DAGGER}'
# Flash-card programs export their fields with these.
_HTML = re.compile(r"</?(?:[biup]|br|div|em|strong) ?/?>|&nbsp;")
_HAS_LETTER = re.compile(rf"[^\W\d_]|{BAD_BYTE}")
_LONE_BAD_BYTE = re.compile(rf"(?<!\S){BAD_BYTE}(?=\s)")


def is_playable(word: str) -> bool:
    return len(word) > 1 and not word.strip(_LETTERS)


def could_be_playable(word: str) -> bool:
    """Whether it is playable, or would be if its bad bytes were the right letters."""
    return is_playable(word.replace(BAD_BYTE, "e"))


def is_number(text: str) -> bool:
    """Whether a cell is a number, a date, a missing number or empty."""
    return bool(_NUMBER.fullmatch(text))


def has_letter(text: str) -> bool:
    return bool(_HAS_LETTER.search(text))


def before_definition(entry: str) -> tuple[str, bool]:
    """An entry with no leader and no definition, and whether it had a definition."""
    leader = _LEADER.match(entry)
    head, *definition = _DEFINITION.split(entry[leader.end() if leader else 0 :], 1)
    first = _WORD_IN_CAPITALS.match(head)
    if first and first[1].isupper() and not head.isupper() and len(first[1]) > 1:
        return first[1], True
    return head, bool(definition)


def words_in(cell: str) -> list[str]:
    """The words of an entry, of which a phrase has several. They may be unplayable."""
    if cell.isalpha() and cell.isascii():
        return [cell]
    if cell.isdigit() or not cell:
        return []
    text = plain_characters(_HTML.sub(" ", cell))
    # Standing alone, a byte that doesn't decode may be a bullet or a dash.
    if BAD_BYTE in text and (dashed := _LONE_BAD_BYTE.sub("-", text)) != text:
        return [word + BAD_BYTE for word in words_in(dashed)]
    head, _ = before_definition(text)
    return [_undecorated(word) for word in head.split() if has_letter(word)]


def _undecorated(word: str) -> str:
    word = word.strip(_DECORATION)
    # An apostrophe on one side only, as in 'ead, is a part of the word.
    return word[1:-1] if word.startswith("'") and word.endswith("'") else word
