"""Reading word lists in the forms that people have them.

There are three steps. The format is found from the file's content, that format's
parser yields the entries, and `cleaning` turns each entry into a word or drops it.
"""

import csv
import os
import warnings
from collections.abc import Iterable
from typing import IO

from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.text import printable
from pencilgames.pigpen._board import MAX_WORD_LENGTH
from pencilgames.pigpen._word_lists import containers, json_lists, plain, workbooks
from pencilgames.pigpen._word_lists.cleaning import Entry, Reading, is_playable
from pencilgames.pigpen._word_lists.delimited import find_table
from pencilgames.pigpen._word_lists.lines import read_lines, read_sample


def read_word_list(
    path: str | os.PathLike[str], lowercase_only: bool, column: str | int | None
) -> Iterable[str]:
    """Return the playable words of a file, and warn of any doubt about them."""
    if not (isinstance(column, str | None) or (type(column) is int and column > 0)):
        raise ArgumentError(
            f"column must be a heading, or a number from 1 up, not {quote(column)}"
        )
    name, reading = printable(os.fsdecode(path)), Reading(column)
    try:
        with containers.unpacked(path) as (file, is_workbook):
            try:
                words = _playable(_entries(file, is_workbook, reading), lowercase_only)
            except csv.Error:
                # It is not true CSV, so a stray quotation mark must not swallow the
                # lines after it.
                reading = Reading(column, one_row_to_a_line=True)
                words = _playable(_entries(file, is_workbook, reading), lowercase_only)
    except NotationError as error:
        raise NotationError(f"{name}: {error}") from None
    for doubt in reading.doubts:
        warnings.warn(f"{name}: {printable(doubt)}", stacklevel=3)
    return words


def _entries(file: IO[bytes], is_workbook: bool, reading: Reading) -> Iterable[Entry]:
    if is_workbook:
        return workbooks.entries(file, reading)
    sample = read_sample(file)
    if not "".join(sample).strip():
        raise NotationError("no playable word: the file is empty")
    containers.refuse_markup(sample)
    if (found := json_lists.entries(file, sample, reading)) is not None:
        return found
    if table := find_table(sample, reading):
        return table.entries(read_lines(file), reading)
    return plain.entries(read_lines(file), sample, reading)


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
