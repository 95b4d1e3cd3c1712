"""Reading rows into columns, whether the rows are in text, JSON or a workbook."""

import itertools
from collections.abc import Iterable, Iterator
from typing import TypeAlias

from pencilgames.pigpen._word_lists.columns import Choice, Column
from pencilgames.pigpen._word_lists.entries import PLAINLY_UNPLAYABLE, words_in
from pencilgames.pigpen._word_lists.files import SAMPLE_LENGTH, SAMPLE_WIDTH
from pencilgames.pigpen._word_lists.layout import Layout, decide_layout

# A row is the number of its line, or 0 if it has none, and its cells.
Row: TypeAlias = tuple[int, list[str]]


def read_values(
    table: Column, lines: Iterable[tuple[int, Iterable[object]]], choice: Choice
) -> None:
    """Read the numbered rows of a sheet or of a JSON list into a table's columns."""
    rows = ((line, list(map(_as_cell, values))) for line, values in lines)
    first = take_first_rows(rows)
    layout = decide_layout([cells for _, cells in first], None, choice)
    read_rows(table, itertools.chain(first, rows), layout)


def _as_cell(value: object) -> str:
    """Return a value as a cell. Any value that is not text counts as a number."""
    if isinstance(value, str):
        return value.strip()
    return "" if value is None else "0"


def take_first_rows(rows: Iterator[Row]) -> list[Row]:
    """Take the rows that the layout is decided from, and leave out the empty ones."""
    first = []
    for line, cells in rows:
        stripped = [cell.strip() for cell in cells]
        if any(stripped):
            first.append((line, stripped))
        if len(first) == SAMPLE_LENGTH or sum(map(len, cells)) > SAMPLE_WIDTH:
            break
    return first


def read_rows(table: Column, rows: Iterator[Row], layout: Layout) -> None:
    """Put the playable word of each cell into its column of a table.

    Every format's rows are read here, so the separator never changes the result.
    """
    headings: list[str] = []
    if layout.header is not None:
        _, headings = next(itertools.islice(rows, layout.header, None))
    for at, heading in enumerate(headings):
        table.part(at, heading)
    for at in layout.text_columns:
        table.part(at).has_text = True
    for at in layout.definition_columns:
        table.part(at).holds_definitions = True
    for line, cells in rows:
        for at, cell in enumerate(cells):
            if not PLAINLY_UNPLAYABLE.match(cell):
                column = table if layout.is_run_of_words else table.part(at)
                column.add(words_in(cell, layout.definitions_follow_capitals), line)
