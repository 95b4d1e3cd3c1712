"""Reading word lists in the forms that people have them.

There are three steps. The format is found from the file's content, that format's
parser yields the entries, and `cleaning` turns each entry into a word or drops it.

The guessing of layouts is frozen, because a new guess would change what someone's file
gives. A layout that it doesn't know is read with `column=`.
"""

import csv
import os
import warnings
from collections.abc import Iterable
from typing import TextIO

from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.text import as_text, printable
from pencilgames.pigpen._board import MAX_WORD_LENGTH
from pencilgames.pigpen._word_lists import files, json_lists, plain
from pencilgames.pigpen._word_lists.cleaning import Entry, ReadContext, is_playable
from pencilgames.pigpen._word_lists.files import read_lines, read_sample
from pencilgames.pigpen._word_lists.tables import find_table, workbook_entries


def read_word_list(
    path: str | os.PathLike[str], lowercase_only: bool, column: str | int | None
) -> Iterable[str]:
    """Return the playable words of a file, and warn of any doubt about them."""
    if not (isinstance(column, str | None) or (type(column) is int and column > 0)):
        raise ArgumentError(
            f"column must be a heading, or a number from 1 up, not {quote(column)}"
        )
    name, context = printable(os.fsdecode(path)), ReadContext(column)
    try:
        with files.unpacked(path) as (file, is_workbook):
            if is_workbook:
                words = _playable(workbook_entries(file, context), lowercase_only)
            else:
                text = as_text(file)
                try:
                    words = _playable(_entries(text, context), lowercase_only)
                except csv.Error:
                    # It is not true CSV, so a stray quotation mark must not swallow
                    # the lines after it.
                    context = ReadContext(column, one_row_to_a_line=True)
                    words = _playable(_entries(text, context), lowercase_only)
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    for doubt in context.doubts:
        warnings.warn(f"{name}: {printable(doubt)}", stacklevel=3)
    return words


def _entries(file: TextIO, context: ReadContext) -> Iterable[Entry]:
    sample = read_sample(file)
    if not "".join(sample).strip():
        raise NotationError("no playable word: the file is empty")
    files.refuse_markup(sample)
    if (found := json_lists.entries(file, sample, context)) is not None:
        return found
    if table := find_table(sample, context):
        return table.entries(read_lines(file), context)
    return plain.entries(read_lines(file), sample, context)


def _playable(entries: Iterable[Entry], lowercase_only: bool) -> Iterable[str]:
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
