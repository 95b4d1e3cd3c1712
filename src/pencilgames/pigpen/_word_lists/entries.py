"""Finding the word in an entry, which is one line of a list or one cell of a table."""

import re

from pencilgames._text.decoding import BAD_BYTE
from pencilgames._text.typed import plain_characters

_LETTERS = "ABCDEFGHIabcdefghi"
_NUMBER = re.compile(
    r"[\d\s.,%+$:/?\N{EN DASH}\N{EM DASH}-]*+(?:(?<=\d)[eE][+-]?\d+)?"
    r"|NaN|nan|N/?A|n/a|NULL|null|None|-?inf|#[A-Z/0]+[!?]?"
)
# A word may come after a number, a bullet, a tick box or an opening bracket.
_LEADER = re.compile(
    r"(?:\(?\d[\d.,]*+(?:[):]|(?<=\.)|\s)|(?:[-+>]|[a-z]\))\s|\[[ xX]\]"
    r"|[\s(\[*_`\N{BULLET}\N{WHITE BULLET}"
    r"\N{BLACK SMALL SQUARE}\N{BLACK CIRCLE}\N{MIDDLE DOT}])*+"
)
# Each of these marks starts a definition, a pronunciation or a comment.
_DEFINITION = re.compile(r"[:\t(\[=\N{EM DASH}]|\s(?:--?\s|#|/\S|[a-z]{2}:\S)")
# This matches a note in brackets or a comment, either of which may hold a separator.
_ASIDE = re.compile(
    r"(?<=[^\s,;|])(?: ?\([^()\t|]*+\)| ?\[[^\[\]\t|]*+\]| +(?:#(?!\d)|//)[^\t|]*$)"
)
_MAY_HAVE_ASIDE = re.compile(r"[(\[#/]")
_HUNSPELL_FLAGS = re.compile(r"/\S+")
# This matches the words in capitals at the start of an entry, if lower case follows.
_CAPITALS = re.compile(r"[^\sa-z]{2,}+(?: [A-Z]{2,}+(?= ))*+(?=\s.*[a-z])")
# A word may be wrapped in quotes or Markdown, or carry a word-game list's flag.
_DECORATION = '"`*_()[]#+$%!?^\N{DAGGER}'
# Flash-card programs leave these HTML tags in the fields that they export.
_HTML = re.compile(r"</?(?:[biup]|br|div|em|strong) ?/?>|&nbsp;")
_HAS_LETTER = re.compile(rf"[^\W\d_]|{BAD_BYTE}")
_LONE_BAD_BYTE = re.compile(rf"(?<!\S){BAD_BYTE}(?=\s)")

# Most cells of a large list start with a word that has a letter after I, or are
# numbers or phrases. This pattern rules those out much faster than `words_in` can.
PLAINLY_UNPLAYABLE = re.compile(
    r"[a-iA-I]*+[j-zJ-Z](?!\))|[\d.]*+$|[a-zA-Z][a-z]*+ [a-z]++(?!:)"
)


def is_playable(word: str) -> bool:
    """Return whether a word has two or more letters, all from A to I."""
    return len(word) > 1 and not word.strip(_LETTERS)


def could_be_playable(word: str) -> bool:
    """Return whether a word is playable, or might be if all of its bytes decoded."""
    return is_playable(word.replace(BAD_BYTE, "e"))


def is_playable_entry(entry: str) -> bool:
    """Return whether an entry gives exactly one word, and that word could be played."""
    words = words_in(entry)
    return len(words) == 1 and could_be_playable(words[0])


def is_number(entry: str) -> bool:
    """Return whether an entry is a number, a date or a missing number."""
    return bool(_NUMBER.fullmatch(entry))


def has_letter(text: str) -> bool:
    """Return whether a text has a letter of any alphabet, or a byte that may be one."""
    return bool(_HAS_LETTER.search(text))


def has_definition_mark(entry: str) -> bool:
    """Return whether an entry has a mark, such as a colon, that starts a definition."""
    return bool(_DEFINITION.search(_without_leader(entry)))


def capitals_before_lower_case(entry: str) -> str:
    """Return the "ACE" of an entry such as "ACE a card", or else an empty string."""
    found = _CAPITALS.match(_without_leader(entry))
    return found[0] if found and found[0].isupper() else ""


def without_asides(line: str) -> str:
    """Take notes in brackets and a comment off a line, unless it has quoted cells."""
    if '"' in line or not _MAY_HAVE_ASIDE.search(line):
        return line
    return _ASIDE.sub("", line)


def words_in(entry: str, definitions_follow_capitals: bool = False) -> list[str]:
    """Return the words of an entry, without its number, decoration or definition.

    A phrase gives several words, and a number gives none. They may be unplayable.
    """
    if entry.isalpha() and entry.isascii():
        return [entry]
    text = plain_characters(_HTML.sub(" ", entry))
    # A byte that doesn't decode and stands alone may be a bullet or a dash. The words
    # beside it are marked as undecoded too, so that the user is asked for the encoding.
    if BAD_BYTE in text and (dashed := _LONE_BAD_BYTE.sub("-", text)) != text:
        words = words_in(dashed, definitions_follow_capitals)
        return [word + BAD_BYTE for word in words]
    text = _DEFINITION.split(_without_leader(text), maxsplit=1)[0]
    if definitions_follow_capitals:
        text = capitals_before_lower_case(text) or text
    text = _HUNSPELL_FLAGS.sub("", text)
    return [_undecorated(word) for word in text.split() if has_letter(word)]


def _without_leader(entry: str) -> str:
    leader = _LEADER.match(entry)
    return entry[leader.end() :] if leader else entry


def _undecorated(word: str) -> str:
    word = word.strip(_DECORATION)
    # An apostrophe on one side only, as in 'ead, is a part of the word.
    return word[1:-1] if word.startswith("'") and word.endswith("'") else word
