"""From rows to columns, whether the rows are in text, in JSON or in a workbook."""

import itertools
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any, NamedTuple

from pencilgames._core.errors import NotationError, how_to_install, quote
from pencilgames.pigpen._word_lists.columns import (
    PLAYABLE_HEADINGS,
    Choice,
    Column,
    heading_in,
    is_word_heading,
)
from pencilgames.pigpen._word_lists.entries import (
    has_letter,
    is_number,
    is_playable,
    words_in,
)

_SAMPLE_ROWS = 300
_WIDEST_SAMPLE_ROW = 100_000
_MOST_TITLE_ROWS = 10


class Row(NamedTuple):
    """A row's cells, and the line that it is on, or 0 if it has none."""

    line: int
    cells: Sequence[str]


def as_cells(values: Iterable[object]) -> list[str]:
    """Keep the strings of a row. To a table, any other value is a number."""
    return [v.strip() if isinstance(v, str) else "0" * (v is not None) for v in values]


def read_table(
    table: Column, rows: Iterable[Row], choice: Choice, *, is_sheet: bool = False
) -> bool:
    """Put each cell into its column, and return whether the rows are just one list."""
    rows = (row for row in rows if any(row.cells))
    sample: list[Row] = []
    for row in itertools.islice(rows, _SAMPLE_ROWS):
        sample.append(row)
        if sum(map(len, row.cells)) > _WIDEST_SAMPLE_ROW:
            break
    header = find_header([row.cells for row in sample], choice)
    may_head_a_sheet = header is None and is_sheet and sample
    if may_head_a_sheet and is_word_heading("".join(sample[0].cells)):
        header = 0  # It heads the sheet's only column.
    if header is not None:
        for at, name in enumerate(sample[header].cells):
            table.part(at, name)
    shape, above = _Shape(), () if header is None else sample[header].cells
    headings, first = above, 0 if header is None else header + 1
    for line, cells in itertools.chain(sample[first:], rows):
        if not is_sheet and _is_markdown_rule(cells) and above != headings:
            cure = "give it a file of its own"
            raise NotationError(f"line {line - 1} starts another table: {cure}")
        above = cells
        entries = list(map(words_in, cells))
        shape.add(cells, entries)
        for at, entry in enumerate(entries):
            table.part(at).add(entry, line)
    return header is None and choice is None and shape.is_a_list(not is_sheet)


class _Shape:
    """Tells a list that is spread over rows from a table."""

    def __init__(self) -> None:
        self._rows = self._rows_that_end_in_a_separator = 0
        self._widths: set[int] = set()
        self._has_only_lone_words = True

    def add(self, cells: Sequence[str], entries: Sequence[list[str]]) -> None:
        is_title = not self._rows and not any(map(any, entries[1:]))
        if not any(entries) or (is_title and not is_playable(" ".join(entries[0]))):
            return
        self._rows += 1
        self._rows_that_end_in_a_separator += not cells[-1]
        self._widths.add(len(cells))
        if self._has_only_lone_words:
            filled = itertools.compress(entries, cells)
            self._has_only_lone_words = all(len(entry) == 1 for entry in filled)

    def is_a_list(self, may_be_ragged: bool) -> bool:
        is_ragged = len(self._widths) > 1
        runs_on = self._rows_that_end_in_a_separator == self._rows
        return self._rows == 1 or (
            may_be_ragged and self._has_only_lone_words and (is_ragged or runs_on)
        )


def find_header(rows: Sequence[Sequence[str]], choice: Choice) -> int | None:
    """The index of the header row. Only a title may come before it."""
    top = rows[:_MOST_TITLE_ROWS]
    for at, row in enumerate(top if isinstance(choice, str) else ()):
        if heading_in(str(choice)) in filter(None, map(heading_in, row)):
            return at
    for at, row in enumerate(top):
        entries = (" ".join(words_in(cell)).lower() for cell in row)
        playable = set(filter(is_playable, entries))
        loses_no_word = playable <= PLAYABLE_HEADINGS
        below = rows[at + 1] if at + 1 < len(rows) else [""]
        if _is_markdown_rule(below):
            return at  # This is a Markdown table.
        is_first = all(_filled(earlier) < _filled(row) for earlier in top[:at])
        if (is_first or loses_no_word) and _is_text_above_numbers(row, rows[at + 1 :]):
            return at
        # In a run of words such as "bad, word, cab,", the heading is just a word.
        is_aligned = len(below) == len(row) and row[-1]
        is_title = _filled(row) == 1 and any(map(is_word_heading, below))
        names_words = len(row) > 1 and any(map(is_word_heading, row)) and not is_title
        if names_words and (is_aligned or loses_no_word):
            return at
        if playable:
            break
    return None


def _is_markdown_rule(row: Sequence[str]) -> bool:
    return len(row) > 1 and all("--" in cell and not has_letter(cell) for cell in row)


def _filled(row: Sequence[str]) -> int:
    return sum(map(bool, row))


def _is_text_above_numbers(row: Sequence[str], body: Sequence[Sequence[str]]) -> bool:
    if any(cell and is_number(cell) for cell in row):
        return False
    for at in itertools.compress(itertools.count(), row):
        below = [cells[at] for cells in body if at < len(cells) and cells[at]]
        if 2 * len(below) > len(body) and all(map(is_number, below)):
            return True
    return False


def read_workbook(file: IO[bytes], choice: Choice) -> Column:
    try:
        import openpyxl
    except ImportError:
        cure = f"Save it as CSV, or install {how_to_install('xlsx')}"
        raise NotationError(f"it is an Excel workbook. {cure}") from None
    found = Column()
    try:
        # It warns of styles and the like, which say nothing about the words.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    table = found.part(sheet.title, sheet.title)
                    if read_table(table, _rows_of(sheet), choice, is_sheet=True):
                        table.merged()
    except MemoryError:
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file.
        raise NotationError(f"a damaged workbook ({quote(str(error))})") from None
    return found


def _rows_of(sheet: Any) -> Iterator[Row]:
    # The size that a sheet claims for itself is often wrong.
    sheet.reset_dimensions()
    for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
        yield Row(line, as_cells(values))
