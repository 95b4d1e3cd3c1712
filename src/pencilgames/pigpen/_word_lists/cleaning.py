"""Turning an entry into a word. Every format's entries pass through here."""

import re
from typing import TypeAlias

from pencilgames._core.text import as_windows_1252_if_need_be, has_undecoded_bytes
from pencilgames._core.user_input import plain_characters

# A line or row number, or 0 if there is none, and a word that may not be playable.
Entry: TypeAlias = tuple[int, str]

EVERY_COLUMN = "*"
_LETTERS = "ABCDEFGHIabcdefghi"
_COMMENT = re.compile(r"^(?:#|//|%|;\W|;$).*|\s(?:#|//).*")
_NO_TEXT = re.compile(r"[\W_]*")
_NUMBER = re.compile(
    r"[\d\s.,%+$:/-]*+(?:(?<=\d)[eE][+-]?\d+)?|NaN|N/A|n/a|#[A-Z/0]+[!?]?"
)
_LEADER = re.compile(
    r"(?:\(?\d[\d.,]*+[):]?\s++"  # A rank or a count.
    r"|\(?\d++[.):]"  # Numbering with no space after it.
    r"|[-*+>]\s++|[\N{BULLET}\N{WHITE BULLET}\N{BLACK SMALL SQUARE}\N{MIDDLE DOT}]\s*+"
    r"|\[[ xX]\]\s++)*+"
)
# The word may be in quotes, brackets or Markdown. Scrabble lists flag words with #+*$.
_WORD = re.compile(
    r"(?P<open>[\"'`*_\[(]{0,4})"
    r"(?P<word>[^\W\d_]++(?:['.-][^\W\d_]++)*+)"
    r"(?P<close>:?[\"'`*_\])]{0,4})[#+$]?"
    r"(?P<rest>$|[\s/:=(\[\N{EM DASH}].*)",
    re.DOTALL,
)
_LETTER_RUN = re.compile(r"[^\W\d_]+")
_CLOSERS = str.maketrans("[(", "])")


class ReadContext:
    """The user's choice of column, and our doubts about a file."""

    def __init__(
        self, column: str | int | None, one_row_to_a_line: bool = False
    ) -> None:
        self.column = column
        self.one_row_to_a_line = one_row_to_a_line
        self.doubts: list[str] = []
        # Playable words, in upper case, that a user would want to hear about.
        self.in_unread_columns: set[str] = set()
        self.with_guessed_letters: set[str] = set()

    def decoded(self, text: str) -> str:
        """Guess at bytes that were not UTF-8, and note the words that have them."""
        if not has_undecoded_bytes(text):
            return text
        text = as_windows_1252_if_need_be(text)
        words = (
            plain_characters(w) for w in _LETTER_RUN.findall(text) if not w.isascii()
        )
        self.with_guessed_letters.update(w.upper() for w in words if is_playable(w))
        return text

    def doubt(self, taken: str, otherwise: str, column: str | int) -> None:
        """Note which of two ways was taken, and the column that chooses the other."""
        flag = f"'{column}'" if column == EVERY_COLUMN or " " in str(column) else column
        self.doubts.append(
            f"{taken}. To read {otherwise}, use column={column!r} or --column {flag}"
        )


def is_playable(word: str) -> bool:
    return len(word) > 1 and not word.strip(_LETTERS)


def is_number(text: str) -> bool:
    """Whether a cell is a number, a date, a missing number or empty."""
    return bool(_NUMBER.fullmatch(text))


def has_no_text(text: str) -> bool:
    """Whether a line is blank, or a rule such as a row of dashes."""
    return bool(_NO_TEXT.fullmatch(text))


def uncommented(line: str) -> str:
    return _COMMENT.sub("", line.strip())


def split_entry(text: str) -> tuple[str, str]:
    """Part an entry into its word and whatever follows. The word may be empty."""
    text = plain_characters(text).strip()
    leader = _LEADER.match(text)
    found = _WORD.match(text, leader.end() if leader else 0)
    if not found:
        return "", text
    # Marks must come in pairs, or 'ead and the first half of "big top" would be words.
    opening, closing = found["open"].lstrip("["), found["close"].strip(":]")
    if closing not in (opening[::-1].translate(_CLOSERS), "*" if not opening else None):
        return "", text
    if "[" in found["open"] and "]" not in found["close"] and not opening:
        return "", text
    return found["word"], found["rest"].strip()


def word_of_cell(cell: object) -> str:
    """The word that fills a cell. A phrase is no word, but a note may follow one."""
    if not isinstance(cell, str):
        return ""
    if cell.isalpha() and cell.isascii():
        return cell
    word, rest = split_entry(cell)
    is_note = rest[:1] in ("", "(", "[", "/") or is_number(rest)
    return word if is_note else ""
