"""Reading word lists in the forms that people have them.

Each format is read into a tree of `Column`s, which keep their playable words, and
`columns.chosen_words` then says which columns are the list. Three rules hold:

1. The layout is decided once, from the first rows, by `layout.decide_layout`. A later
   line that breaks it and would lose a word is refused by `odd_lines.held_to_layout`.
2. The separator never changes the result, because `tables.read_rows` reads the rows of
   text, JSON and workbooks alike.
3. A guess never discards a playable word. The reader raises `columns.ambiguity`, which
   gives the `column=` for each reading. `headers.guess_loses_no_word` checks a header.
"""

import io
import itertools
import os
from collections.abc import Iterator

from pencilgames._core.checks import check_that
from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._system.streams import FilePath
from pencilgames._text.decoding import as_text
from pencilgames._text.display import printable
from pencilgames.pigpen._word_lists import files, json_lists, text_lists, workbooks
from pencilgames.pigpen._word_lists.columns import Choice, Column, chosen_words


def read_word_list(
    path: FilePath, lowercase_only: bool, column: Choice, encoding: str | None
) -> list[str]:
    """Return the playable words of a file."""
    is_right = isinstance(column, str | None) or (type(column) is int and column > 0)
    check_that("column", column, is_right, "a heading, or a number from 1 up")
    try:
        io.TextIOWrapper(io.BytesIO(), "utf-8" if encoding is None else encoding)
    except (LookupError, TypeError, ValueError):
        raise ArgumentError(f"there is no text encoding {quote(encoding)}") from None
    try:
        with files.unpacked(path) as (file, is_workbook):
            if is_workbook:
                found = workbooks.read_workbook(file, column)
            else:
                with as_text(file, encoding) as text:
                    found = _read_text(files.read_lines(text), column)
        words = chosen_words(found, column)
        kept = [word for word in words if word.islower() or not lowercase_only]
        if not kept:
            cause = "each has a capital letter, so lowercase_only drops them all"
            raise NotationError(f"no playable word: {cause}")
    except NotationError as error:
        raise NotationError(printable(f"{os.fsdecode(path)}: {error}")) from None
    return kept


def _read_text(lines: Iterator[files.Line], column: Choice) -> Column:
    """Read a text as JSON if it starts like JSON, and otherwise as lines of entries."""
    lines = itertools.dropwhile(lambda line: not line[1].strip(), lines)
    first = files.take_first_lines(lines)
    sample = [text[: files.SAMPLE_WIDTH] for _, text in first]
    if not sample:
        raise NotationError("no playable word: the file is empty")
    files.refuse_markup(sample[0])
    if json_lists.is_json(sample):
        return json_lists.read_json(itertools.chain(first, lines), column)
    return text_lists.read_text(itertools.chain(first, lines), sample, column)
