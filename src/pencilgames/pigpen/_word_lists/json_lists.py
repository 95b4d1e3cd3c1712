"""Reading a list in JSON or JSON Lines."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from pencilgames._core.errors import NotationError
from pencilgames.pigpen._word_lists import files
from pencilgames.pigpen._word_lists.columns import (
    PLAYABLE_HEADINGS,
    Choice,
    Column,
    ends_like_word_heading,
    heading_in,
    is_word_heading,
)
from pencilgames.pigpen._word_lists.entries import is_playable_entry, words_in
from pencilgames.pigpen._word_lists.layout import definitions_follow_capitals
from pencilgames.pigpen._word_lists.tables import read_values

_START = re.compile(r'\s*(?:\[\s*(?:["\[\]{]|null|-?\d+\s*,)|\{\s*["}])')
# A comment line or a Markdown fence is no part of the JSON.
_NOT_JSON = re.compile(r"\s*(?://|#|```)")
_NOT_SPACE = re.compile(r"\S")
_STRAY_COMMA = re.compile(r",(?=\s*+[\]}])")
# An object with more keys than this is a dictionary of words, not a wrapper round one.
_MOST_FIELDS = 30
# A value is the whole file, or is in an item of a list, or is somewhere else inside.
_Place: TypeAlias = Literal["top", "item", "inside"]


def is_json(sample: Sequence[str]) -> bool:
    """Return whether a text's first lines start like a JSON list or object."""
    lines = itertools.filterfalse(_NOT_JSON.match, sample)
    return bool(_START.match("\n".join(lines)))


def read_json(lines: Iterable[files.Line], choice: Choice) -> Column:
    """Return the columns of one JSON value, or of several that are read as a list."""
    values = _values(iter(lines))
    found = Column()
    try:
        first = list(itertools.islice(values, 2))
        if len(first) == 1:
            _add(found, first[0], choice, "top")
        else:
            _add_items(found, itertools.chain(first, values), choice)
    except RecursionError:
        raise NotationError("JSON that is nested too deeply") from None
    return found


def _values(lines: Iterator[files.Line]) -> Iterator[Any]:
    """Yield the values that follow one another in a file."""
    decoder = json.JSONDecoder(strict=False)
    text = ""
    first_line = 0
    while more := _at_least(len(text), lines):
        first_line = first_line or more[0][0]
        text += "".join("\n" if _NOT_JSON.match(t) else f"{t}\n" for _, t in more)
        text = _STRAY_COMMA.sub("", text)
        at = 0
        failure = None
        try:
            while start := _NOT_SPACE.search(text, at):
                value, at = decoder.raw_decode(text, start.start())
                yield value
            at = len(text)
        except json.JSONDecodeError as error:
            last = text.count("\n", 0, min(error.pos, len(text) - 1))
            cause = error.msg.removesuffix(" starting at")
            failure = f"line {first_line + last}: {cause}"
            # An error at the very end may only mean that the value goes on.
            if error.pos < len(text):
                break
        except ValueError:
            raise NotationError("JSON that has a huge number") from None
        first_line += text.count("\n", 0, at)
        text = text[at:]
        if len(text) > files.LONGEST_VALUE:
            raise NotationError(f"{files.too_long('one JSON value')}: use JSON Lines")
    if text:
        raise NotationError(f"damaged JSON on {failure}")


def _at_least(length: int, lines: Iterator[files.Line]) -> list[files.Line]:
    """Take lines until they have more than `length` characters.

    The caller doubles its text this way, so a long value is parsed only a few times.
    """
    taken = []
    for number, text in lines:
        taken.append((number, text))
        length -= len(text) + 1
        if length < 0:
            break
    return taken


def _add(column: Column, value: Any, choice: Choice, place: _Place = "inside") -> None:
    """Put a value's words in a column, and those under each key in one inside it."""
    if isinstance(value, str):
        column.add(words_in(value.strip()), 0)
    elif isinstance(value, list):
        _add_items(column, value, choice)
    elif not isinstance(value, dict):
        return
    elif all(isinstance(value.get(key), list) for key in ("columns", "data")):
        # The pandas library saves a table's header and its rows under these two keys.
        _add_items(column, [value["columns"], *value["data"]], choice)
    elif (is_item := place == "item") or _has_fields(value, choice, place == "top"):
        for key, each in value.items():
            is_note = not is_item and not isinstance(each, list | dict)
            part = column.part(key, key, is_note)
            _add(part, each, choice, "item" if is_item else "inside")
    elif _are_groups(value):
        groups = (each if isinstance(each, list) else [each] for each in value.values())
        _add_items(column, itertools.chain.from_iterable(groups), choice)
    else:
        # The object is a dictionary, whose keys are the words.
        for key, each in value.items():
            _add(column.part(0), key, choice)
            if isinstance(each, list | dict):  # Any other value is a definition.
                _add(column.part(1), each, choice)


def _has_fields(value: dict[str, Any], choice: Choice, is_whole_file: bool) -> bool:
    """Return whether an object's keys name its parts, and are not words or groups."""
    if len(value) > _MOST_FIELDS:
        return False
    for key, each in value.items():
        if isinstance(choice, str) and heading_in(key) == heading_in(choice):
            return True
        if _names_words(key) and _has_word(each):
            return True
    keys = [key for key in value if heading_in(key) not in PLAYABLE_HEADINGS]
    # A file that is nothing but {"age": 1} has no other words to give.
    is_bare = is_whole_file and not any(
        isinstance(each, list | dict) or _names_words(key)
        for key, each in value.items()
    )
    return not (_are_groups(value) or is_bare or _has_word(keys))


def _names_words(key: str) -> bool:
    return is_word_heading(key) or ends_like_word_heading(key)


def _are_groups(keys: Iterable[str]) -> bool:
    """Return whether keys number the words, or group them by length or first letter."""
    return all(len(key) == 1 or key.isdecimal() for key in keys)


def _has_word(value: Any) -> bool:
    """Return whether a value has a playable word in it, at any depth."""
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return any(map(_has_word, parts))
    return isinstance(value, str) and is_playable_entry(value)


def _add_items(column: Column, items: Iterable[Any], choice: Choice) -> None:
    """Put the words of a list of strings, rows or objects in a column."""
    items = iter(items)
    sample = list(itertools.islice(items, files.SAMPLE_LENGTH))
    items = itertools.chain(sample, items)
    if sample and all(_is_row(item) for item in sample):
        rows = ((0, item if isinstance(item, list) else [item]) for item in items)
        read_values(column, rows, choice)
        return
    strings = [[item] for item in sample if isinstance(item, str)]
    capitals = definitions_follow_capitals(strings, choice)
    objects = [item for item in sample if isinstance(item, dict)]
    # If no key comes twice, the keys are words and not fields. An example is
    # [{"ace": 1}, {"beg": 2}].
    keys = [key for item in objects for key in item]
    are_records = len(objects) < 2 or len(set(keys)) < len(keys)
    for item in items:
        if isinstance(item, dict) and not are_records and len(item) == 1:
            item = next(iter(item))
        if isinstance(item, str):
            column.add(words_in(item.strip(), capitals), 0)
        else:
            _add(column, item, choice, "item")


def _is_row(item: object) -> bool:
    return isinstance(item, list) and not any(isinstance(c, list | dict) for c in item)
