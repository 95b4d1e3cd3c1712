"""Finding the row of headings among a table's first rows."""

from collections.abc import Sequence
from typing import TypeAlias

from pencilgames._core.errors import quote
from pencilgames.pigpen._word_lists.columns import (
    EVERY_COLUMN,
    PLAYABLE_HEADINGS,
    Choice,
    ambiguity,
    ends_like_word_heading,
    heading_in,
    is_word_heading,
)
from pencilgames.pigpen._word_lists.entries import (
    has_letter,
    is_number,
    is_playable_entry,
)

Rows: TypeAlias = Sequence[Sequence[str]]

_MOST_TITLE_ROWS = 10


def find_header(rows: Rows, separator: str | None, choice: Choice) -> int | None:
    """Return the index of the header row, if any. The rows above it are a title."""
    top = rows[:_MOST_TITLE_ROWS]
    if isinstance(choice, str) and (wanted := heading_in(choice)):
        for at, row in enumerate(top):
            if wanted in map(heading_in, row):
                return at
    # A title has no playable word, so the header is at or above the first row with one.
    for at, row in enumerate(top):
        if any(map(is_playable_entry, row)):
            top = top[: at + 1]
            break
    for at, below in enumerate(rows[1 : len(top) + 1]):
        if separator == "|" and is_markdown_rule(below):
            return at
    # Each of these signs is only a guess. The surest one is tried first.
    for is_header in (_names_words, _is_text_above_numbers, _ends_like_heading):
        for at, row in enumerate(top):
            body = rows[at + 1 :]
            # A lone cell is a title, unless it heads the only column of a sheet.
            is_only_column = separator is None and not any(map(_is_divided, body))
            if (_is_divided(row) or is_only_column) and is_header(row, body):
                return at if guess_loses_no_word(row, body, choice) else None
    return None


def is_markdown_rule(row: Sequence[str]) -> bool:
    """Return whether a row is the line of dashes below a Markdown table's header."""
    return bool(row) and all("--" in cell and not has_letter(cell) for cell in row)


def _is_divided(row: Sequence[str]) -> bool:
    return sum(map(bool, row)) > 1


def _names_words(row: Sequence[str], body: Rows) -> bool:
    return any(map(is_word_heading, row))


def _is_text_above_numbers(row: Sequence[str], body: Rows) -> bool:
    filled = [at for at, cell in enumerate(row) if cell]
    if len(filled) < 2 or any(is_number(row[at]) for at in filled):
        return False
    return any(_holds_numbers(at, body) for at in filled)


def _ends_like_heading(row: Sequence[str], body: Rows) -> bool:
    """Return whether a row has a cell such as "english word", and no playable word.

    Beside a playable word, such a cell is a definition, as in "ace,tennis term".
    """
    has_heading = any(map(ends_like_word_heading, row))
    return has_heading and not any(map(is_playable_entry, row))


def _holds_numbers(at: int, body: Rows) -> bool:
    cells = _column(at, body)
    return 2 * sum(map(is_number, cells)) > len(body)


def _column(at: int, body: Rows) -> list[str]:
    return [row[at] for row in body if at < len(row) and row[at]]


def guess_loses_no_word(row: Sequence[str], body: Rows, choice: Choice) -> bool:
    """Return whether a row can be taken for the header without losing a playable word.

    If it can't, the file is refused, unless the row is the only one or the user has
    chosen a column. In those cases the row is data.
    """
    word_headings = list(filter(is_word_heading, row))
    wants_whole_column = choice == 1 and not word_headings
    for at, cell in enumerate(row):
        if not is_playable_entry(cell) or _holds_numbers(at, body):
            continue
        if heading_in(cell) in PLAYABLE_HEADINGS and not wants_whole_column:
            continue
        if choice is not None or not body:
            return False
        heading = next(iter(word_headings or _headings_above_words(row, body)), cell)
        raise ambiguity(
            f"the row with {quote(cell)} could be a header, or could hold a word",
            {
                heading: "the words below that heading",
                at + 1: f"the whole column with {quote(cell)}",
                EVERY_COLUMN: "every cell",
            },
        )
    return True


def _headings_above_words(row: Sequence[str], body: Rows) -> list[str]:
    return [
        cell
        for at, cell in enumerate(row)
        if cell and any(map(is_playable_entry, _column(at, body)))
    ]
