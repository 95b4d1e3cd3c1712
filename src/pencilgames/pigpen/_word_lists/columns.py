"""The columns, keys and sheets of a file, and the rule that chooses among them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from pencilgames._core.errors import NotationError, quote
from pencilgames._text.decoding import BAD_BYTE
from pencilgames._text.typed import plain_characters
from pencilgames.pigpen._board import MAX_WORD_LENGTH
from pencilgames.pigpen._word_lists.entries import could_be_playable

# A choice is what the user gave as `column=`.
Choice: TypeAlias = str | int | None
EVERY_COLUMN = "*"
# These words can be played, but in a header they are almost always headings.
PLAYABLE_HEADINGS = {"id", "idf", "def", "age"}
_MOST_READINGS = 4

_WORD = r"(?:(?:head)?words?|word[ _-]?list|terms?|lemma|entry|spelling)[ _]?\d*"
_WORD_HEADING = re.compile(_WORD)
_ENDS_LIKE_WORD_HEADING = re.compile(rf"\w{{1,30}}[ _]{_WORD}")


class Column:
    """A column, key or sheet, with its playable words and any columns inside it.

    Attributes:
        name: The column's heading, or an empty string if it has none.
        number: The column's place beside the others, counting from 1.
        is_note: Whether it is a lone JSON value beside a list, which is read only if
            the user names it.
        holds_definitions: Whether it is mostly phrases, and so is never guessed to be
            the list.
        words: The playable words that have been found in it.
        has_text: Whether any of its entries is known to be text, and not a number.
        fault: Why one of its entries can't be read. This is raised as an error only if
            the column could be the list.
        inner: The columns inside it, by key or by index.
    """

    def __init__(self, name: str = "", number: int = 1, is_note: bool = False) -> None:
        self.name = name
        self.number = number
        self.is_note = is_note
        self.holds_definitions = False
        self.words: set[str] = set()
        self.has_text = False
        self.fault = ""
        self.inner: dict[str | int, Column] = {}

    def part(self, key: str | int, name: str = "", is_note: bool = False) -> "Column":
        """Return the inner column with this key or index, making it if it is new."""
        if key not in self.inner:
            number = key + 1 if isinstance(key, int) else len(self.inner) + 1
            self.inner[key] = Column(name, number, is_note)
        return self.inner[key]

    def add(self, entry: list[str], line: int) -> None:
        """Keep an entry if it is one playable word."""
        self.has_text |= bool(entry)
        if len(entry) != 1 or not could_be_playable(word := entry[0]):
            return
        if BAD_BYTE not in word and len(word) <= MAX_WORD_LENGTH:
            self.words.add(word)
        elif not self.fault:
            self.fault = _fault_of(word, line)

    def walk(self) -> Iterator["Column"]:
        """Yield this column, and then every column inside it at any depth."""
        yield self
        for each in self.inner.values():
            yield from each.walk()

    def find(self, is_wanted: Callable[["Column"], object]) -> Iterator["Column"]:
        """Yield the outermost columns inside this one that pass a test."""
        for each in self.inner.values():
            yield from [each] if is_wanted(each) else each.find(is_wanted)


def _fault_of(word: str, line: int) -> str:
    place = f"line {line}" if line else "it"
    if BAD_BYTE in word:
        return (
            f"{place} has a word that doesn't decode: save the file as UTF-8, or name "
            "its encoding with encoding= or --encoding"
        )
    return f"{place} has a word of {len(word)} letters: the limit is {MAX_WORD_LENGTH}"


def heading_in(cell: str) -> str:
    """Return a cell as headings are compared, without accents, marks or capitals."""
    return plain_characters(cell).strip(" \t#*_`:\"'").casefold()


def is_word_heading(cell: str) -> bool:
    """Return whether a cell is "word", "term", "lemma" or the like."""
    return bool(_WORD_HEADING.fullmatch(heading_in(cell)))


def ends_like_word_heading(cell: str) -> bool:
    """Return whether a cell is like "english word", or like "tennis term"."""
    return bool(_ENDS_LIKE_WORD_HEADING.fullmatch(heading_in(cell)))


def ambiguity(cause: str, readings: Mapping[Any, str]) -> NotationError:
    """Return the error for a file with several readings, with the `column=` of each."""
    ways = [f"column={column!r} reads {what}" for column, what in readings.items()]
    return NotationError(
        f"{cause}: choose with column= or --column ({'; '.join(ways)})"
    )


def chosen_words(file: Column, choice: Choice) -> set[str]:
    """Read the columns that the user names, or else those that must be the list."""
    if choice == EVERY_COLUMN:
        chosen = _with_words(file)
    else:
        named = [file] if choice is None else _named(file, choice)
        chosen = [column for each in named for column in _the_list_in(each)]
    _raise_any_fault(chosen)
    if not chosen:
        raise _no_playable_word(file, choice)
    return set().union(*(each.words for each in chosen))


def _no_playable_word(file: Column, choice: Choice) -> NotationError:
    for each in _with_words(file):
        if each.holds_definitions and choice is None:
            cause = "no playable word outside a column that is mostly phrases"
            return ambiguity(cause, {each.name or each.number: "that column"})
    return NotationError(
        "no playable word: a word needs two or more letters, all from A to I, "
        "and phrases and definitions are not read"
    )


def _named(file: Column, choice: str | int) -> list[Column]:
    """Return the columns that have the heading or the number that the user gave."""
    if isinstance(choice, str):
        wanted = heading_in(choice)
        found = list(
            file.find(lambda each: each.name and heading_in(each.name) == wanted)
        )
    else:
        found = _numbered([file], choice)
    if found:
        return found
    names = list(dict.fromkeys(quote(each.name) for each in file.walk() if each.name))
    known = f"its columns are {', '.join(names[:20])}" if names else "it has no header"
    raise NotationError(f"there is no column {quote(choice)}: {known}")


def _numbered(level: list[Column], number: int) -> list[Column]:
    """Return the outermost columns with this number, such as one on each sheet."""
    found = [each for each in level if each.number == number and not each.inner]
    inner = [part for each in level for part in each.inner.values()]
    if not inner or any(each.has_text and not each.is_note for each in found):
        return found
    return _numbered(inner, number) or found


def _the_list_in(column: Column) -> list[Column]:
    """Return the columns called "word" or the like, or else the only one with words."""
    candidates = [
        each
        for each in _with_words(column)
        if each is column or not each.holds_definitions
    ]
    named = _called(is_word_heading, column) or _called_loosely(column, candidates)
    if named:
        # A JSON list may have bare words among its objects.
        bare = [column] if column.words or column.fault else []
        return bare + [found for each in named for found in _the_list_in(each)]
    if len(candidates) > 1:
        _raise_any_fault(candidates)
        raise _several_lists(column, candidates)
    return candidates


def _called(is_heading: Callable[[str], bool], column: Column) -> list[Column]:
    # A column of numbers may be called "words" too, so the column must have text.
    named = column.find(lambda each: is_heading(each.name))
    return [each for each in named if any(part.has_text for part in each.walk())]


def _called_loosely(column: Column, candidates: list[Column]) -> list[Column]:
    """Return the columns with a heading such as "english word", if they come first.

    After a column of playable words, such a heading may be a definition in a first row
    that was data, as in "zoo,tennis term". It then settles nothing.
    """
    named = _called(ends_like_word_heading, column)
    for each in column.find(lambda each: each in named or each in candidates):
        return named if each in named and not each.holds_definitions else []
    return []


def _with_words(column: Column) -> list[Column]:
    """Return the columns in this one that have a playable word, or may have one."""
    read = [each for each in column.walk() if each is column or not each.is_note]
    return [each for each in read if each.words or each.fault]


def _raise_any_fault(columns: list[Column]) -> None:
    for each in columns:
        if each.fault:
            raise NotationError(each.fault)


def _several_lists(column: Column, candidates: list[Column]) -> NotationError:
    """Return the error for a file in which several columns could be the word list.

    It names the candidates by sheet if they are on different sheets, or else by column.
    """
    wanted = set(candidates)
    parts = [each for each in column.inner.values() if wanted.intersection(each.walk())]
    if len(parts) == 1 and column not in wanted:
        return _several_lists(parts[0], candidates)
    readings: dict[str | int, str] = {}
    for part in sorted(parts, key=lambda each: each.number)[:_MOST_READINGS]:
        example = min(word for each in part.walk() for word in each.words)
        # A heading such as "age" may be a word, which only the number would read.
        may_be_word = heading_in(part.name) in PLAYABLE_HEADINGS
        label = part.name if part.name and not may_be_word else part.number
        readings[label] = f"the one with {example.upper()}"
    readings[EVERY_COLUMN] = "them all"
    return ambiguity("more than one column, key or sheet has playable words", readings)
