"""Splitting a written game into tokens: words, numbers, labels and dashes."""

import enum
import re
from collections.abc import Callable, Set

import attrs

from pencilgames._text.typed import (
    INVISIBLE,
    LONG_DASH,
    plain_characters,
    plain_in_place,
)

# This is far more than the longest game has, and it keeps a huge text quick to refuse.
MOST_TOKENS = 20_000
_DEEPEST_BRACKETS = 10
# This stands between the arguments of a command. It is a space that no move contains.
ARGUMENT_BREAK = "\x1f"

_SEPARATORS = r"\s,;|/\N{RIGHTWARDS ARROW}\N{BULLET}"
_QUOTES_AND_MARKDOWN = "\"'`*_"
_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_ARROW = r"(?<!-)->|=>"
_IN_A_WORD = rf"(?:(?!{_ARROW})[^{_SEPARATORS}()\[\]{{}}<>#:])"
_END_OF_LABEL = rf"[{_QUOTES_AND_MARKDOWN}]*+ ?:"

_SPACE = re.compile(r"\s++")
_NOTHING_TO_READ = re.compile(
    rf"(?:[{_SEPARATORS}{_QUOTES_AND_MARKDOWN}{INVISIBLE}]++|{_ARROW}|#.*+"
    rf"|[.!\N{{HORIZONTAL ELLIPSIS}}]++(?!\w)|(?i:moves?){_END_OF_LABEL})"
)
_ALL_UP_TO_A_TOKEN = re.compile(f"{_NOTHING_TO_READ.pattern}++")
# Any other hyphen is a token, since only the other lines show whether it is a bullet.
_BULLET = re.compile(r"\+[^\S\n]|-[^\S\n]++(?=\d)")
_NUMBER = re.compile(
    rf"(?i:(?:move|turn|round) )?(?P<value>\d{{1,9}})[{_QUOTES_AND_MARKDOWN}]*+"
    r"(?>(?P<dots>(?:\. ?)?(?:\.{2,3}+|\N{HORIZONTAL ELLIPSIS}))|\.?\)|[.:])"
    r"(?:(?<=\))|(?!\d))"
)
_SIDE = re.compile(rf"(?i)(?:player )?([XO])(?:[^\S\n]+plays\b|>|{_END_OF_LABEL})")
_NAME_WORD = rf"(?![-{LONG_DASH}]){_IN_A_WORD}{{1,100}}+"
_SHORT_NAME = re.compile(rf"(?!\d+:)({_NAME_WORD}){_END_OF_LABEL}")
_LONG_NAME = re.compile(rf"(?!\d)({_NAME_WORD}(?: {_NAME_WORD}){{1,7}}){_END_OF_LABEL}")
_WORD = re.compile(rf"(?:{_IN_A_WORD}|:)++")
_DASH_RUN = re.compile(f"{LONG_DASH}+")


class Kind(enum.Enum):
    """What a token is."""

    WORD = enum.auto()
    # A hyphen or a long dash that stands alone.
    DASH = enum.auto()
    # Digits with no mark, as in "3".
    BARE_NUMBER = enum.auto()
    # Digits with a mark, as in "3." or "3)".
    NUMBER = enum.auto()
    # "X:" or "O plays", whose text is X or O.
    SIDE = enum.auto()
    NAME = enum.auto()
    # Something that can't be read. Its text is the error to raise on reaching it.
    FAULT = enum.auto()


@attrs.frozen
class Token:
    """One piece of a written game, without its quotes and punctuation.

    Attributes:
        line: The line that it is on, counting from 1.
        brackets: The opening brackets of the pairs that are round it.
        starts_line: Whether it is the first token on its line.
        is_reply: Whether it is a number such as "3...", for the second move of a pair.
    """

    kind: Kind
    text: str
    line: int
    brackets: str = ""
    starts_line: bool = False
    is_reply: bool = False

    @property
    def depth(self) -> int:
        return len(self.brackets)

    @property
    def is_number(self) -> bool:
        return self.kind in (Kind.NUMBER, Kind.BARE_NUMBER)

    @property
    def is_move(self) -> bool:
        return self.kind in (Kind.WORD, Kind.DASH)


def with_plain_line_ends(text: str) -> str:
    return re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text)


def _pattern_for(moves: Set[str]) -> re.Pattern[str] | None:
    """Compile a regular expression that matches any of these moves as a whole word."""
    if not moves:
        return None
    choices = "|".join(map(re.escape, sorted(moves, key=len, reverse=True)))
    return re.compile(rf"(?:{choices})(?![^\s,;\"')\]])")


class Tokenizer:
    """Splits a written game into tokens, in one pass from left to right."""

    def __init__(
        self, text: str, uncut_moves: Set[str], is_a_move: Callable[[str], bool]
    ) -> None:
        """Prepare to split a text. Each of `uncut_moves` will be kept as one word."""
        self._text = text
        # Patterns match in this copy. Names and uncut moves come from the text itself.
        self._plain = plain_in_place(text)
        self._uncut_move = _pattern_for(uncut_moves)
        self._is_a_move = is_a_move
        self._position = 0
        self._line = 1
        self._tokens: list[Token] = []
        self._last_line_with_a_word = 0
        # Each open bracket, with its line and the number of tokens before it.
        self._open_brackets: list[tuple[str, int, int]] = []

    def tokens(self) -> list[Token]:
        for _ in range(MOST_TOKENS):
            # An uncut move may start with a character that means nothing elsewhere.
            self._take(_SPACE if self._uncut_move else _ALL_UP_TO_A_TOKEN)
            if self._position == len(self._text):
                self._refuse_an_open_bracket()
                return self._tokens
            self._read_next()
        self._add(
            Kind.FAULT, f"a game may have {MOST_TOKENS:,} words and signs at most"
        )
        return self._tokens

    def _read_next(self) -> None:
        if self._read_uncut_move() or self._take(_NOTHING_TO_READ):
            return
        if self._is_at_start_of_line() and self._take(_BULLET):
            return
        if self._read_bracket() or self._read_number() or self._read_label():
            return
        self._read_word()

    def _read_uncut_move(self) -> bool:
        found = self._uncut_move and self._uncut_move.match(self._text, self._position)
        if found:
            self._add(Kind.WORD, found[0])
            self._position = found.end()
        return bool(found)

    def _read_bracket(self) -> bool:
        char = self._plain[self._position]
        if char not in "()[]{}<>":
            return False
        self._position += 1
        if char == self._awaited_bracket():
            self._open_brackets.pop()
        elif len(self._open_brackets) == _DEEPEST_BRACKETS and char in "([{":
            self._add(Kind.FAULT, f"brackets may be {_DEEPEST_BRACKETS} deep at most")
        elif char in "([{" or (char == "<" and not self._open_brackets):
            self._open_brackets.append((char, self._line, len(self._tokens)))
        elif char in ")]}":  # Any other < or > is an arrow, or marks a quotation.
            self._add(Kind.FAULT, f"the bracket {char} closes nothing")
        return True

    def _awaited_bracket(self) -> str | None:
        if not self._open_brackets:
            return None
        bracket, _, _ = self._open_brackets[-1]
        return _CLOSING_BRACKETS[bracket]

    def _refuse_an_open_bracket(self) -> None:
        if self._open_brackets:
            bracket, line, index = self._open_brackets[0]
            cause = f"the bracket {bracket} is never closed, or a # hides its end"
            self._tokens.insert(index, Token(Kind.FAULT, cause, line))

    def _read_number(self) -> bool:
        found = _NUMBER.match(self._plain, self._position)
        # In "(move 3)", the bracket ends the note and is no mark of a number.
        if not found or found[0][-1] == self._awaited_bracket():
            return False
        self._add(Kind.NUMBER, found["value"], is_reply=bool(found["dots"]))
        self._position = found.end()
        return True

    def _read_label(self) -> bool:
        if side := self._take(_SIDE):
            self._add(Kind.SIDE, side[1].upper())
            return True
        found = self._long_name() or _SHORT_NAME.match(self._plain, self._position)
        if not found:
            return False
        name = self._text[found.start() : found.end(1)]
        decoration = len(found[1]) - len(found[1].rstrip(_QUOTES_AND_MARKDOWN))
        self._add(Kind.NAME, name[: len(name) - decoration])
        self._position = found.end()
        return True

    def _long_name(self) -> re.Match[str] | None:
        """Match a name of several words. It must start its line or its argument."""
        starts_argument = self._text.endswith(ARGUMENT_BREAK, 0, self._position)
        if self._last_line_with_a_word == self._line and not starts_argument:
            return None
        found = _LONG_NAME.match(self._plain, self._position)
        if not found or self._is_a_move_and_a_label(found[1].split()):
            return None
        return found

    def _is_a_move_and_a_label(self, words: list[str]) -> bool:
        """Whether words before a colon are a move and then a label, not one name.

        "BEIGE Bo", "BEIGE O" and "BEIGE 2" are, and "Big Ed" is not.
        """
        first, *_, last = words
        if not self._is_a_move(_word_in(first)):
            return False
        if last.isdecimal() or last.upper() in ("X", "O"):
            return True
        return last.istitle() and not (first.isalpha() and first.istitle())

    def _read_word(self) -> None:
        found = self._take(_WORD)
        assert found is not None  # Every other character has been dealt with.
        word = _word_in(found[0])
        if word == "-" or (word == "--" and LONG_DASH in found[0]):
            self._add(Kind.DASH, word)
        elif word.isdecimal() and len(word) <= 9:
            self._add(Kind.BARE_NUMBER, word)
        else:
            self._add(Kind.WORD, word)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match a pattern at the current position, and move past it if it matches."""
        if found := pattern.match(self._plain, self._position):
            self._line += found[0].count("\n")
            self._position = found.end()
        return found

    def _is_at_start_of_line(self) -> bool:
        return not self._tokens or self._tokens[-1].line != self._line

    def _add(self, kind: Kind, text: str, is_reply: bool = False) -> None:
        brackets = "".join(bracket for bracket, _, _ in self._open_brackets)
        starts_line = self._is_at_start_of_line()
        token = Token(kind, text, self._line, brackets, starts_line, is_reply)
        self._tokens.append(token)
        if kind in (Kind.WORD, Kind.SIDE, Kind.NAME):
            self._last_line_with_a_word = self._line


def _word_in(text: str) -> str:
    """Drop a word's accents and closing punctuation, and write a long dash as `--`."""
    word = plain_characters(_DASH_RUN.sub("--", text))
    return word.rstrip(f"{_QUOTES_AND_MARKDOWN}.!")
