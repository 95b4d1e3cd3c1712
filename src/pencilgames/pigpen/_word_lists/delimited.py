"""Telling whether a text is a table, such as CSV, and splitting it into rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pencilgames.pigpen._word_lists import tables
from pencilgames.pigpen._word_lists.cleaning import Entry, Reading, is_number
from pencilgames.pigpen._word_lists.tables import Layout, Row

DELIMITER = re.compile(r"[,;|\t]")


class Table(NamedTuple):
    delimiter: str
    layout: Layout

    def entries(self, lines: Iterable[str], reading: Reading) -> Iterator[Entry]:
        return self.layout.entries(_rows(lines, self.delimiter, reading))


def fields(line: str, delimiter: str) -> list[str]:
    """Split one line, whatever quotation marks it leaves open."""
    cells = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _rows(
    lines: Iterable[str], delimiter: str, reading: Reading, strict: bool = True
) -> Iterator[tuple[int, Row]]:
    if delimiter == "|":
        # A Markdown table has a bar at each end of a row too.
        lines = (line.strip().removeprefix("|").removesuffix("|") for line in lines)
    if reading.one_row_to_a_line:
        yield from enumerate((fields(line, delimiter) for line in lines), 1)
        return
    # The line break keeps two lines of one cell from joining into a word.
    ended = (f"{line}\n" for line in lines)
    table = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for row in table:
        yield table.line_num, [cell.strip() for cell in row]


def find_table(sample: Sequence[str], reading: Reading) -> Table | None:
    """Return the table that the lines form, or `None` if they are plain text."""
    delimiters = dict.fromkeys(DELIMITER.findall("\n".join(sample)))
    splits = {
        each: [row for _, row in _rows(sample, each, reading, strict=False)]
        for each in delimiters
    }
    by_regularity = sorted(splits, key=lambda each: -_regularity(splits[each]))
    for delimiter in by_regularity:
        rows = splits[delimiter]
        header = tables.find_header(rows, reading.column)
        if header is not None and len(rows[header]) > 1:
            return Table(delimiter, tables.find_layout(rows, reading))
    for delimiter in by_regularity[:1]:
        rows = splits[delimiter]
        if isinstance(reading.column, int):
            return Table(delimiter, tables.find_layout(rows, reading))
        if reading.column is None and _is_table_with_no_header(rows, delimiter):
            return Table(delimiter, _layout_with_no_header(rows, delimiter, reading))
    return None


def _regularity(rows: Sequence[Row]) -> float:
    """The share of the rows that have the most usual number of cells, above one."""
    widths = Counter(len(row) for row in rows if tables.is_content(row))
    return max((n for width, n in widths.items() if width > 1), default=0) / max(
        1, widths.total()
    )


def _is_table_with_no_header(rows: Sequence[Row], delimiter: str) -> bool:
    body = [row for row in rows if tables.is_content(row)]
    if len(body) < 2 or _regularity(body) < 0.8:
        return False
    columns = [tables.cells_in(body, at) for at in range(max(map(len, body)))]
    filled = [cells for cells in columns if cells]
    text = [cells for cells in filled if not all(map(is_number, cells))]
    if len(filled) < 2 or not text:
        return False
    # The commas of "BAD not good, rotten" are in a definition, and make no table.
    share = tables.share_of_words(text[0])
    return share > 0.5 or (share > 0 and (delimiter == "\t" or len(text) == 1))


def _layout_with_no_header(
    rows: Sequence[Row], delimiter: str, reading: Reading
) -> Layout:
    trial = Reading(None)
    layout = tables.find_layout(rows, trial)
    if layout.columns is None and delimiter == "\t" and max(map(len, rows)) == 2:
        # One tab nearly always leads to a definition.
        reading.doubt("the first column was read", "both", "*")
        return Layout(layout.first_row, [0])
    reading.doubts += trial.doubts
    return layout
