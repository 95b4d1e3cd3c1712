"""The columns, keys and sheets of a file, and the rule that chooses among them."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from pencilgames._core.decoding import BAD_BYTE
from pencilgames._core.errors import NotationError, quote
from pencilgames._core.user_input import plain_characters
from pencilgames.pigpen._board import MAX_WORD_LENGTH
from pencilgames.pigpen._word_lists.entries import could_be_playable

# What the user gave as `column=`.
Choice: TypeAlias = str | int | None
EVERY_COLUMN = "*"
# These headings are playable, but seldom meant as words.
PLAYABLE_HEADINGS = {"id", "idf", "def", "age"}

_WORD = r"(?:(?:head)?words?|word[ _-]?list|terms?|lemma|entry|spelling)[ _]?\d*"
# A column called "related words" counts only if none is called just "word".
_WORD_HEADINGS = re.compile(_WORD), re.compile(rf"\w{{1,30}}[ _]{_WORD}")


class Column:
    """A column, key or sheet, with its playable words and any columns inside it.

    Attributes:
        name: Its heading, if it has one.
        number: Its place beside the others, counting from 1.
        is_note: Whether it is a lone value beside a list, to be read only by name.
        fault: Why one of its entries can't be read. It matters only if it is chosen.
    """

    def __init__(self, name: str = "", number: int = 1, is_note: bool = False) -> None:
        self.name, self.number, self.is_note = name, number, is_note
        self.words: set[str] = set()
        self.has_text = self.has_phrase = False
        self.fault = ""
        self.inner: dict[str | int, Column] = {}

    def part(self, key: str | int, name: str = "", is_note: bool = False) -> "Column":
        """The column inside this one that has this key, or this index."""
        if key not in self.inner:
            number = key + 1 if isinstance(key, int) else len(self.inner) + 1
            self.inner[key] = Column(name, number, is_note)
        return self.inner[key]

    def add(self, entry: list[str], line: int) -> None:
        """Keep an entry if it is one playable word."""
        self.has_text |= bool(entry)
        self.has_phrase |= len(entry) > 1
        if len(entry) != 1 or not could_be_playable(word := entry[0]):
            return
        if BAD_BYTE not in word and len(word) <= MAX_WORD_LENGTH:
            self.words.add(word)
        elif not self.fault:
            self.fault = f"line {line} has " if line else "it has "
            self.fault += (
                "a word that doesn't decode: save the file as UTF-8, or name its "
                "encoding with encoding= or --encoding"
                if BAD_BYTE in word
                else f"a word of {len(word)} letters: the limit is {MAX_WORD_LENGTH}"
            )

    def merged(self) -> "Column":
        """Make the columns inside this one into one list, and return it."""
        for each in self.inner.values():
            self.words |= each.words
            self.has_text |= each.has_text
            self.fault = self.fault or each.fault
        self.inner = {}
        return self

    def walk(self) -> Iterator["Column"]:
        yield self
        for each in self.inner.values():
            yield from each.walk()

    def find(self, is_wanted: Callable[["Column"], object]) -> Iterator["Column"]:
        """The outermost columns inside this one that pass a test."""
        for each in self.inner.values():
            yield from [each] if is_wanted(each) else each.find(is_wanted)


def heading_in(cell: str) -> str:
    return plain_characters(cell).strip(" \t#*_`:\"'").casefold()


def is_word_heading(cell: str) -> bool:
    return any(pattern.fullmatch(heading_in(cell)) for pattern in _WORD_HEADINGS)


def chosen_words(file: Column, choice: Choice) -> set[str]:
    """Read the columns that the user names, or else those that must be the list."""
    if choice == EVERY_COLUMN:
        chosen = _with_words(file)
    else:
        named = [file] if choice is None else _named(file, choice)
        chosen = [column for each in named for column in _the_list_in(each)]
    _raise_any_fault(chosen)
    if not chosen:
        raise NotationError(
            "no playable word: a word needs two or more letters, all from A to I, "
            "and phrases and definitions are not read"
        )
    return set().union(*(each.words for each in chosen))


def _named(file: Column, choice: str | int) -> list[Column]:
    if isinstance(choice, str):
        named = file.find(lambda c: c.name and heading_in(c.name) == heading_in(choice))
    else:
        named = (c for c in file.walk() if c.number == choice and not c.inner)
    if found := list(named):
        return found
    names = list(dict.fromkeys(quote(each.name) for each in file.walk() if each.name))
    known = f"its columns are {', '.join(names[:20])}" if names else "it has no header"
    raise NotationError(f"there is no column {quote(choice)}: {known}")


def _the_list_in(column: Column) -> list[Column]:
    """Those that are called "word" or the like, or else the only one with words."""
    for pattern in _WORD_HEADINGS:
        if named := _called(pattern, column):
            # A JSON list may have bare words among its objects.
            bare = [column] if column.words or column.fault else []
            return bare + [found for each in named for found in _the_list_in(each)]
    candidates = _with_words(column)
    if len(candidates) > 1:
        _raise_any_fault(candidates)
        raise _ambiguous(column, candidates)
    return candidates


def _called(pattern: re.Pattern[str], column: Column) -> list[Column]:
    # A column of numbers may be called "words" too.
    named = column.find(lambda each: pattern.fullmatch(heading_in(each.name)))
    return [each for each in named if any(part.has_text for part in each.walk())]


def _with_words(column: Column) -> list[Column]:
    read = [each for each in column.walk() if each is column or not each.is_note]
    return [each for each in read if each.words or each.fault]


def _raise_any_fault(columns: list[Column]) -> None:
    for each in columns:
        if each.fault:
            raise NotationError(each.fault)


def _ambiguous(column: Column, candidates: list[Column]) -> NotationError:
    # They are named at the level where they part, such as that of a workbook's sheets.
    while len(parts := [p for p in column.inner.values() if _with_words(p)]) == 1:
        if column in candidates:
            break
        [column] = parts
    labels = [each.name or each.number for each in parts]
    examples = [min(_with_words(each)[0].words).upper() for each in parts]
    places = [f"{quote(at)} has {word}" for at, word in zip(labels[:4], examples)]
    return NotationError(
        f"more than one column, key or sheet has playable words ({', '.join(places)}): "
        f"{how_to_choose(labels[0], 'them all')}"
    )


def how_to_choose(example: str | int, everything: str) -> str:
    return (
        f"choose with column= or --column, as in column={example!r}, or read "
        f"{everything} with column='*'"
    )
