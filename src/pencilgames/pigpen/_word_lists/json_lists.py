"""Word lists in JSON and JSON Lines."""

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
    heading_in,
    is_word_heading,
)
from pencilgames.pigpen._word_lists.entries import could_be_playable, words_in
from pencilgames.pigpen._word_lists.tables import Row, as_cells, read_table

_START = re.compile(r'\s*(?:\[\s*(?:["\[\]{]|null|-?\d+\s*,)|\{\s*["}])')
# A comment line or a Markdown fence is no part of the JSON.
_NOT_JSON = re.compile(r"\s*(?://|#|```)")
_NOT_SPACE = re.compile(r"\S")
_STRAY_COMMA = re.compile(r",(?=\s*+[\]}])")
# An object with more keys than this is a dictionary of words, not a wrapper round one.
_MOST_FIELDS = 30
_SAMPLE_ITEMS = 300
# Where a value is: the whole file, in an item of a list, or elsewhere.
_Place: TypeAlias = Literal["top", "item", "inside"]


def is_json(sample: Sequence[str]) -> bool:
    return bool(_START.match("\n".join(itertools.filterfalse(_NOT_JSON.match, sample))))


def read_json(lines: Iterable[files.Line], choice: Choice) -> Column:
    values, found = _values(iter(lines)), Column()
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
    decoder, text, first_line = json.JSONDecoder(strict=False), "", 0
    while more := _at_least(len(text), lines):
        first_line = first_line or more[0].number
        text += "".join("\n" if _NOT_JSON.match(t) else f"{t}\n" for _, t in more)
        text, at, failure = _STRAY_COMMA.sub("", text), 0, None
        try:
            while start := _NOT_SPACE.search(text, at):
                value, at = decoder.raw_decode(text, start.start())
                yield value
            at = len(text)
        except json.JSONDecodeError as error:
            last = text.count("\n", 0, min(error.pos, len(text) - 1))
            cause = error.msg.removesuffix(" starting at")
            failure = f"line {first_line + last}: {cause}"
            if error.pos < len(text):
                break
        except ValueError:
            raise NotationError("JSON that has a huge number") from None
        text, first_line = text[at:], first_line + text.count("\n", 0, at)
        if len(text) > files.LONGEST_VALUE:
            raise NotationError(f"{files.too_long('one JSON value')}: use JSON Lines")
    if text:
        raise NotationError(f"damaged JSON on {failure}")


def _at_least(length: int, lines: Iterator[files.Line]) -> list[files.Line]:
    """Each try reads as much again, so that a long value is parsed only a few times."""
    taken = []
    for line in lines:
        taken.append(line)
        if (length := length - len(line.text) - 1) < 0:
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
        _add_items(column, [value["columns"], *value["data"]], choice)  # As pandas has.
    elif (is_item := place == "item") or _has_fields(value, choice, place == "top"):
        for key, each in value.items():
            part = column.part(key, key, not (is_item or isinstance(each, list | dict)))
            _add(part, each, choice, "item" if is_item else "inside")
    elif _are_groups(value):
        groups = (each if isinstance(each, list) else [each] for each in value.values())
        _add_items(column, itertools.chain.from_iterable(groups), choice)
    else:
        for key, each in value.items():
            _add(column.part(0), key, choice)
            if isinstance(each, list | dict):  # Any other value is a definition.
                _add(column.part(1), each, choice)


def _has_fields(value: dict[str, Any], choice: Choice, is_whole_file: bool) -> bool:
    """Whether an object's keys are the names of its parts, and not words or groups."""
    if len(value) > _MOST_FIELDS:
        return False
    for key, each in value.items():
        if isinstance(choice, str) and heading_in(key) == heading_in(choice):
            return True
        if is_word_heading(key) and _has_word(each):
            return True
    keys = [key for key in value if heading_in(key) not in PLAYABLE_HEADINGS]
    # A file that is nothing but {"age": 1} has no other words to give.
    is_bare = is_whole_file and not any(
        isinstance(each, list | dict) or is_word_heading(key)
        for key, each in value.items()
    )
    return not (_are_groups(value) or is_bare or _has_word(keys))


def _are_groups(keys: Iterable[str]) -> bool:
    """Whether the words are numbered, or grouped by their length or first letter."""
    return all(len(key) == 1 or key.isdecimal() for key in keys)


def _has_word(value: Any) -> bool:
    if isinstance(value, list | dict):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return any(map(_has_word, parts))
    return isinstance(value, str) and could_be_playable(" ".join(words_in(value)))


def _add_items(column: Column, items: Iterable[Any], choice: Choice) -> None:
    """Add a list of strings, of rows, or of objects."""
    items = iter(items)
    sample = list(itertools.islice(items, _SAMPLE_ITEMS))
    items = itertools.chain(sample, items)
    if sample and all(_is_row(item) for item in sample):
        rows = (Row(0, as_cells(i if isinstance(i, list) else [i])) for i in items)
        if read_table(column, rows, choice):
            column.merged()
        return
    objects = [item for item in sample if isinstance(item, dict)]
    # If no key comes twice, they are not fields, as in [{"ace": 1}, {"beg": 2}].
    keys = [key for item in objects for key in item]
    are_records = len(objects) < 2 or len(set(keys)) < len(keys)
    for item in items:
        if isinstance(item, dict) and not are_records and len(item) == 1:
            item = next(iter(item))
        _add(column, item, choice, "item")


def _is_row(item: object) -> bool:
    return isinstance(item, list) and not any(isinstance(c, list | dict) for c in item)
