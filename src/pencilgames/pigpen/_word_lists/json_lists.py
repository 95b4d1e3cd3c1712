"""Word lists in JSON and JSON Lines."""

import itertools
import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO

from pencilgames._core.errors import NotationError, quote
from pencilgames.pigpen._word_lists import tables
from pencilgames.pigpen._word_lists.cleaning import (
    EVERY_COLUMN,
    Entry,
    ReadContext,
    is_number,
    is_playable,
    word_of_cell,
)
from pencilgames.pigpen._word_lists.files import read_pieces

# One value is parsed whole, which takes many times its length in memory.
_LONGEST_VALUE = 64 * 2**20
_START = re.compile(r'\s*(?:\[\s*(?:["\[\]{]|null|-?\d+\s*,)|\{\s*["}])')
# A comment line or a Markdown fence is no part of the JSON.
_SPACE = re.compile(r"(?:\s++|(?://|#|```).*\n|```\Z)*+")
_OPEN_STRING = re.compile(r'"(?:[^"\\]++|\\.?)*+', re.DOTALL)
_LIST_KEYS = {
    "data",
    "list",
    "wordlist",
    "word_list",
    "entries",
    "items",
    "results",
    "rows",
}
# An object with more keys than this is a dictionary of words, not a wrapper round one.
_MOST_FIELDS = 12
_SAMPLE_ITEMS = 300


def entries(
    file: TextIO, sample: Sequence[str], context: ReadContext
) -> Iterable[Entry] | None:
    """Return the entries, or `None` if the file is not JSON."""
    start = "\n".join(sample)
    if not _START.match(_SPACE.sub("", start, 1)):
        return None
    values = _values(file, context)
    try:
        first = list(itertools.islice(values, 2))
    except NotationError:
        # A list of strings with a stray comma still reads well as plain text.
        if "{" in start or not _ends_with_bracket(file):
            raise
        return None
    if len(first) == 1:
        words = _words_of(first[0], context)
    else:
        words = _words_of_items(itertools.chain(first, values), context)
    return ((0, word) for word in words)


def _ends_with_bracket(file: TextIO) -> bool:
    file.buffer.seek(max(0, file.buffer.seek(0, os.SEEK_END) - 64))
    return file.buffer.read().rstrip(b" ;\r\n\0").endswith(b"]")


def _values(file: TextIO, context: ReadContext) -> Iterator[Any]:
    """Yield the values that follow one another in a file."""
    decoder, pieces = json.JSONDecoder(strict=False), read_pieces(file)
    text, lines_before, has_ended = "", 0, False
    while not has_ended:
        # Each try reads as much again, so that a long value is parsed only a few times.
        parts, wanted = [text], max(1, len(text))
        while wanted > 0 and not (has_ended := (piece := next(pieces, None)) is None):
            parts.append(context.decoded(piece or ""))
            wanted -= len(parts[-1])
        text, at = "".join(parts), 0
        try:
            while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
                value, at = decoder.raw_decode(text, at)
                yield value
        except json.JSONDecodeError as error:
            # An error in the last line that we have may only mean that more is to come.
            rest = text[error.pos :]
            is_final = "\n" in rest.strip() and not _OPEN_STRING.fullmatch(rest)
            if has_ended or is_final:
                line = lines_before + error.lineno
                raise NotationError(
                    f"damaged JSON on line {line}: {error.msg}"
                ) from None
        except (RecursionError, ValueError):
            raise NotationError(
                "JSON that is nested too deeply, or has a huge number"
            ) from None
        lines_before += text.count("\n", 0, at)
        text = text[at:]
        if len(text) >= _LONGEST_VALUE:
            raise NotationError(
                f"one JSON value is over the limit of {_LONGEST_VALUE >> 20} MiB: "
                "use JSON Lines"
            )


def _words_of(value: Any, context: ReadContext, depth: int = 0) -> Iterable[str]:
    if isinstance(value, list):
        return _words_of_items(value, context)
    if not isinstance(value, dict) or depth > _MOST_FIELDS:
        return ()
    column = context.column
    if isinstance(column, str) and isinstance(value.get(column), list | dict):
        return _words_of(value[column], ReadContext(None), depth + 1)
    if all(map(is_number, value)):
        items = (each if isinstance(each, list) else [each] for each in value.values())
        return _words_of_items(itertools.chain.from_iterable(items), context)
    if column == 1:
        return map(word_of_cell, value)
    lists = {key: each for key, each in value.items() if isinstance(each, list)}
    if (key := _key_of_list(value, lists, context)) is not None:
        return _words_of(value[key], context, depth + 1)
    if _is_record(value, column):
        return _words_of_items([value], context)
    if lists and _are_groups(value, lists, context):
        return _words_of_items(itertools.chain.from_iterable(lists.values()), context)
    if column is not None:
        return _words_of_items(value.values(), context)
    return map(word_of_cell, value)


def _key_of_list(
    value: dict[str, Any], lists: dict[str, list[Any]], context: ReadContext
) -> str | None:
    """The key that the words are under, if the object only wraps them."""
    if len(value) > _MOST_FIELDS:
        return None
    inner = [key for key, each in value.items() if isinstance(each, list | dict)]
    for names in (tables.is_word_heading, _LIST_KEYS.__contains__):
        if named := [key for key in inner if names(key.lower())]:
            return named[0]
    if _is_record(value, context.column) or context.column == EVERY_COLUMN:
        return None
    if lists and len(lists) < len(value):
        longest, *others = sorted(lists, key=lambda key: -len(lists[key]))
        if others:
            taken = f"the list under {quote(longest)} was read"
            context.doubt(taken, f"that under {quote(others[0])}", others[0])
        return longest
    if len(inner) == 1 and not is_playable(word_of_cell(inner[0])):
        return inner[0]
    return None


def _is_record(value: dict[str, Any], column: str | int | None) -> bool:
    """Whether an object is a single entry, with a field for its word."""
    return len(value) <= _MOST_FIELDS and any(
        word_of_cell(each) and (key == column or tables.is_word_heading(key))
        for key, each in value.items()
    )


def _are_groups(
    value: dict[str, Any], lists: dict[str, list[Any]], context: ReadContext
) -> bool:
    """Tell {"nouns": ["ace"], "verbs": ["beg"]} from {"ace": ["a card"]}."""
    if context.column == EVERY_COLUMN or all(len(key) == 1 for key in value):
        return True
    if len(value) <= _MOST_FIELDS and not any(
        is_playable(word_of_cell(key)) for key in value
    ):
        if len(lists) > 1:
            context.doubt(
                "the lists under every key were read", "one", next(iter(lists))
            )
        return True
    inside = list(itertools.islice(itertools.chain(*lists.values()), _SAMPLE_ITEMS))
    if tables.share_of_words(inside) > 0.8:
        context.doubt("the keys were read", "the lists under them", EVERY_COLUMN)
    return False


def _words_of_items(items: Iterable[Any], context: ReadContext) -> Iterator[str]:
    """The words of a list of strings, of rows, or of objects."""
    items = iter(items)
    sample = list(itertools.islice(items, _SAMPLE_ITEMS))
    everything = itertools.chain(sample, items)
    objects = [item for item in sample if isinstance(item, dict)]
    if sample and all(isinstance(item, list) for item in sample):
        layout = tables.find_layout(list(map(tables.as_row, sample)), context)
        rows = ((0, tables.as_row(item)) for item in everything)
        yield from (word for _, word in layout.entries(rows))
        return
    keys = list(dict.fromkeys(key for item in objects for key in item))
    if len(objects) > 1 and len(keys) == sum(map(len, objects)):
        # No key comes twice, so these are not fields, as in [{"ace": 1}, {"beg": 2}].
        for item in everything:
            yield from map(word_of_cell, item if isinstance(item, dict) else [item])
        return
    keys = keys[:_SAMPLE_ITEMS]
    if keys:
        body = [tables.as_row([item.get(key) for key in keys]) for item in objects]
        columns = tables.choose_columns(keys, body, context)
        keys = keys if columns is None else [keys[at] for at in columns]
    elif context.column not in (None, 1, EVERY_COLUMN):
        raise NotationError(
            f"there is no column {quote(context.column)}: it is a plain list"
        )
    for item in everything:
        for cell in map(item.get, keys) if isinstance(item, dict) else [item]:
            yield from map(word_of_cell, cell if isinstance(cell, list) else [cell])
