"""Reading word lists in the forms that people have them.

There are three steps. The format is found from the file's content, that format's
parser yields the entries, and `cleaning` turns each entry into a word or drops it.

The guessing of layouts is frozen, because a new guess would change what someone's file
gives. A layout that it doesn't know is read with `column=`.
"""

import csv
import io
import os
import warnings
from collections.abc import Collection, Iterable
from typing import TextIO

from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.text import as_text, printable
from pencilgames.pigpen._board import MAX_WORD_LENGTH
from pencilgames.pigpen._word_lists import files, json_lists, plain
from pencilgames.pigpen._word_lists.cleaning import (
    EVERY_COLUMN,
    Entry,
    ReadContext,
    is_playable,
)
from pencilgames.pigpen._word_lists.files import read_lines, read_sample
from pencilgames.pigpen._word_lists.tables import find_table, workbook_entries


def read_word_list(
    path: str | os.PathLike[str],
    lowercase_only: bool,
    column: str | int | None,
    encoding: str | None,
) -> Iterable[str]:
    """Return the playable words of a file, and warn of any doubt about them."""
    if not (isinstance(column, str | None) or (type(column) is int and column > 0)):
        raise ArgumentError(
            f"column must be a heading, or a number from 1 up, not {quote(column)}"
        )
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise ArgumentError(f"there is no text encoding {quote(encoding)}") from None
    name, context = printable(os.fsdecode(path)), ReadContext(column)
    try:
        with files.unpacked(path) as (file, is_workbook):
            if is_workbook:
                words = _playable(workbook_entries(file, context), lowercase_only)
            else:
                text = as_text(file, encoding=encoding)
                try:
                    words = _playable(_entries(text, context), lowercase_only)
                except csv.Error:
                    # It is not true CSV, so a stray quotation mark must not swallow
                    # the lines after it.
                    context = ReadContext(column, one_row_to_a_line=True)
                    words = _playable(_entries(text, context), lowercase_only)
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    _doubt_what_was_guessed(words, context)
    for doubt in context.doubts:
        warnings.warn(f"{name}: {printable(doubt)}", stacklevel=3)
    return words


def _doubt_what_was_guessed(words: Collection[str], context: ReadContext) -> None:
    if left_out := context.in_unread_columns.difference(words):
        taken = f"it was read as a table, which leaves out {_some_of(left_out)}"
        context.doubt(taken, "every cell", EVERY_COLUMN)
    if guessed := context.with_guessed_letters.intersection(words):
        context.doubts.append(
            "it is not UTF-8 or UTF-16, so it was read as Windows-1252, which gives "
            f"{_some_of(guessed)}. To name its encoding, use encoding= or --encoding"
        )


def _some_of(words: Collection[str]) -> str:
    more = f" and {len(words) - 5} more" if len(words) > 5 else ""
    return ", ".join(sorted(words)[:5]) + more


def _entries(file: TextIO, context: ReadContext) -> Iterable[Entry]:
    sample = read_sample(file)
    if not "".join(sample).strip():
        raise NotationError("no playable word: the file is empty")
    files.refuse_markup(sample)
    if (found := json_lists.entries(file, sample, context)) is not None:
        return found
    if table := find_table(sample, context):
        return table.entries(read_lines(file, context), context)
    return plain.entries(read_lines(file, context), sample, context)


def _playable(entries: Iterable[Entry], lowercase_only: bool) -> Collection[str]:
    words: dict[str, None] = {}
    cause = "a word needs two or more letters, all from A to I"
    for line, word in entries:
        if not is_playable(word):
            continue
        if len(word) > MAX_WORD_LENGTH:
            where = f"line {line}" if line else "the list"
            raise NotationError(
                f"{where} has a word of {len(word)} letters, "
                f"and the limit is {MAX_WORD_LENGTH}"
            )
        if lowercase_only and not word.islower():
            cause = "each has a capital letter, so lowercase_only drops them all"
        else:
            words[word.upper()] = None
    if not words:
        raise NotationError(f"no playable word: {cause}")
    return words
