"""Tables in text or in a workbook: finding their header and their words."""

import csv
import itertools
import re
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any, NamedTuple, TypeAlias

from pencilgames._core.errors import NotationError, how_to_install, quote
from pencilgames._core.user_input import plain_characters
from pencilgames.pigpen._word_lists.cleaning import (
    EVERY_COLUMN,
    Entry,
    ReadContext,
    has_no_text,
    is_number,
    is_playable,
    word_of_cell,
)

Row: TypeAlias = Sequence[str]

_WORD_NAMES = r"(?:(?:head)?words?|terms?|lemma|entry|spelling)[ _]?\d*"
_WORD_HEADING = re.compile(_WORD_NAMES)
_LONGER_WORD_HEADING = re.compile(rf"\w{{1,30}}[ _]{_WORD_NAMES}")
_LIKELY_HEADINGS = {
    *("text", "name", "token", "english", "en", "answer", "front", "value")
}
_OTHER_HEADINGS = _LIKELY_HEADINGS | {
    *("id", "idf", "def", "age", "definition", "meaning", "description", "clue"),
    *("back", "note", "notes", "pos", "type", "category", "count", "freq"),
    *("frequency", "rank"),
}
_MOST_TITLE_ROWS = 10

DELIMITER = re.compile(r"[,;|\t]")
_SAMPLE_ROWS = 300


class Layout(NamedTuple):
    """Where the words of a table are. With no columns, every cell is a word."""

    first_row: int
    columns: Sequence[int] | None
    # With no header, the choice of column is a guess, so the other words are kept here.
    left_out: set[str] | None = None

    def entries(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Entry]:
        for index, (line, row) in enumerate(rows):
            if index >= self.first_row and not _is_comment(row):
                for column, cell in enumerate(row):
                    if not self.columns or column in self.columns:
                        yield line, word_of_cell(cell)
                    elif self.left_out is not None and is_playable(
                        word := word_of_cell(cell)
                    ):
                        self.left_out.add(word.upper())


def find_layout(rows: Sequence[Row], context: ReadContext) -> Layout:
    """Work out a table's layout from its first rows."""
    header = find_header(rows, context.column)
    if header is None:
        first_row = _rows_of_title(rows)
        columns = choose_columns([], rows[first_row:], context)
        is_guess = context.column is None and not _is_glossary(rows[first_row:])
        return Layout(
            first_row, columns, context.in_unread_columns if is_guess else None
        )
    headings, body = rows[header], rows[header + 1 :]
    is_underlined = bool(body) and _is_markdown_rule(body[0])
    if not (is_underlined or _has_usual_headings(headings)):
        unusual = [cell for cell in headings if is_playable(_name(cell))]
        if context.column is None and set(map(_name, unusual)) - _OTHER_HEADINGS:
            taken = f"the row with {quote(unusual[0])} was taken for a header"
            context.doubt(taken, "every cell", EVERY_COLUMN)
    return Layout(header + 1, choose_columns(headings, body, context))


def find_header(rows: Sequence[Row], column: str | int | None) -> int | None:
    """The index of the header row. Only a title may come before it."""
    if isinstance(column, str) and column != EVERY_COLUMN:
        named = (at for at, row in enumerate(rows) if _name(column) in map(_name, row))
        if (found := next(named, None)) is not None:
            return found
    listed = [(at, row) for at, row in enumerate(rows) if is_content(row)]
    for number, (at, row) in enumerate(listed[:_MOST_TITLE_ROWS]):
        body = [later for _, later in listed[number + 1 :]]
        playable = {name for name in map(_name, row) if is_playable(name)}
        is_underlined = at + 1 < len(rows) and _is_markdown_rule(rows[at + 1])
        # In a row such as "bad,word,cab", the heading is more likely a word.
        leads_with_heading = _word_headings(row[:1]) and column != EVERY_COLUMN
        if sum(map(bool, row)) > 1 and (
            _has_usual_headings(row)
            or (_has_number_columns(row, body) and column != EVERY_COLUMN)
            or is_underlined
            or (_word_headings(row) and playable <= _OTHER_HEADINGS)
            or (leads_with_heading and body and len(body[0]) == len(row))
        ):
            return at
        if playable:
            break
    return None


def choose_columns(
    headings: Row, body: Sequence[Row], context: ReadContext
) -> list[int] | None:
    """The columns to read, or `None` for all of them."""
    body = [row for row in body if is_content(row)]
    width = max(map(len, [headings, *body]))
    if context.column is not None:
        return _chosen_column(context.column, headings, width)
    if named := _word_headings(headings):
        return named
    filled = [at for at in range(width) if cells_in(body, at)]
    wordy = [at for at in filled if share_of_words(cells_in(body, at)) >= 0.8]
    text = [at for at in filled if not all(map(is_number, cells_in(body, at)))]
    if not headings and len(filled) > 1 and wordy == filled:
        if len(body) > 1:
            context.doubt(
                "every column was read as words", "the first alone", filled[0] + 1
            )
        return None

    likely = [at for at, cell in enumerate(headings) if _name(cell) in _LIKELY_HEADINGS]
    half = [at for at in text if share_of_words(cells_in(body, at)) >= 0.5]
    best = ([at for at in half if at in likely] or half or text or [0])[0]
    if others := [at for at in wordy if at != best]:
        first, other = (
            headings[at] if at < len(headings) and headings[at] else at + 1
            for at in (best, others[0])
        )
        context.doubt(
            f"column {quote(first)} was read", f"column {quote(other)}", other
        )
    return [best]


def _chosen_column(column: str | int, headings: Row, width: int) -> list[int] | None:
    names = list(map(_name, headings))
    if column == EVERY_COLUMN:
        return None
    if isinstance(column, str) and _name(column) in names:
        return [names.index(_name(column))]
    if isinstance(column, int) and column <= width:
        return [column - 1]
    known = ", ".join(quote(cell) for cell in headings[:20] if cell)
    there = (
        f"its columns are {known}"
        if known
        else f"it has no header, and is {width} wide"
    )
    raise NotationError(f"there is no column {quote(column)}: {there}")


def as_row(values: object) -> list[str]:
    """Keep the strings of a row. To a table, any other value is a number."""
    cells = values if isinstance(values, list | tuple) else [values]
    return [c if isinstance(c, str) else "" if c is None else "0" for c in cells]


def is_content(row: Row) -> bool:
    return not (_is_comment(row) or all(map(has_no_text, row)))


def cells_in(rows: Sequence[Row], column: int) -> list[str]:
    return [row[column] for row in rows if column < len(row) and row[column].strip()]


def share_of_words(cells: Sequence[str]) -> float:
    return sum(bool(word_of_cell(cell)) for cell in cells) / max(1, len(cells))


def is_word_heading(cell: str) -> bool:
    return bool(_word_headings([cell]))


def _name(cell: str) -> str:
    return plain_characters(cell).strip(" \t#*_`:\"'").casefold()


def _is_comment(row: Row) -> bool:
    return bool(row) and row[0].startswith("#")


def _is_markdown_rule(row: Row) -> bool:
    return len(row) > 1 and "--" in "".join(row) and all(map(has_no_text, row))


def _word_headings(row: Row) -> list[int]:
    names = list(map(_name, row))
    for pattern in (_WORD_HEADING, _LONGER_WORD_HEADING):
        if found := [at for at, name in enumerate(names) if pattern.fullmatch(name)]:
            return found
    return []


def _has_usual_headings(row: Row) -> bool:
    names = [name for name in map(_name, row) if name]
    return all(name in _OTHER_HEADINGS or is_word_heading(name) for name in names)


def _has_number_columns(row: Row, body: Sequence[Row]) -> bool:
    """Whether this row has text above a column of numbers, as only a header does."""
    if not body or any(cell and is_number(cell) for cell in row):
        return False
    columns = [cells_in(body, at) for at, cell in enumerate(row) if cell]
    return any(
        2 * len(cells) > len(body) and all(map(is_number, cells)) for cells in columns
    )


def _is_glossary(rows: Sequence[Row]) -> bool:
    """Whether rows have a number, a word and its meaning, so are no list of words."""
    body = [row for row in rows if is_content(row)]
    columns = [cells_in(body, at) for at in range(max(map(len, body), default=0))]
    has_numbers = any(cells and all(map(is_number, cells)) for cells in columns)
    return has_numbers and sum(share_of_words(cells) > 0.5 for cells in columns) == 1


def _rows_of_title(rows: Sequence[Row]) -> int:
    """How many rows at the top hold one phrase, or nothing."""
    for at, row in enumerate(rows):
        cells = [cell for cell in row if cell]
        if is_content(row) and (len(cells) > 1 or word_of_cell(cells[0])):
            return at
    return 0


class Table(NamedTuple):
    delimiter: str
    layout: Layout

    def entries(self, lines: Iterable[str], context: ReadContext) -> Iterator[Entry]:
        return self.layout.entries(_rows(lines, self.delimiter, context))


def fields(line: str, delimiter: str) -> list[str]:
    """Split one line, whatever quotation marks it leaves open."""
    cells = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip() for cell in cells]


def _rows(
    lines: Iterable[str], delimiter: str, context: ReadContext, strict: bool = True
) -> Iterator[tuple[int, Row]]:
    if delimiter == "|":
        # A Markdown table has a bar at each end of a row too.
        lines = (line.strip().removeprefix("|").removesuffix("|") for line in lines)
    if context.one_row_to_a_line:
        yield from enumerate((fields(line, delimiter) for line in lines), 1)
        return
    # The line break keeps two lines of one cell from joining into a word.
    ended = (f"{line}\n" for line in lines)
    table = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=strict)
    for row in table:
        yield table.line_num, [cell.strip() for cell in row]


def find_table(sample: Sequence[str], context: ReadContext) -> Table | None:
    """Return the table that the lines form, or `None` if they are plain text."""
    delimiters = dict.fromkeys(DELIMITER.findall("\n".join(sample)))
    splits = {
        each: [row for _, row in _rows(sample, each, context, strict=False)]
        for each in delimiters
    }
    by_regularity = sorted(splits, key=lambda each: -_regularity(splits[each]))
    for delimiter in by_regularity:
        rows = splits[delimiter]
        header = find_header(rows, context.column)
        if header is not None and len(rows[header]) > 1:
            return Table(delimiter, find_layout(rows, context))
    for delimiter in by_regularity[:1]:
        rows = splits[delimiter]
        if isinstance(context.column, int):
            return Table(delimiter, find_layout(rows, context))
        if context.column is None and _is_table_with_no_header(rows, delimiter):
            return Table(delimiter, _layout_with_no_header(rows, delimiter, context))
        if context.column == EVERY_COLUMN and _is_table_with_no_header(rows, delimiter):
            return Table(delimiter, find_layout(rows, context))
    return None


def _regularity(rows: Sequence[Row]) -> float:
    """The share of the rows that have the most usual number of cells, above one."""
    widths = Counter(len(row) for row in rows if is_content(row))
    return max((n for width, n in widths.items() if width > 1), default=0) / max(
        1, widths.total()
    )


def _is_table_with_no_header(rows: Sequence[Row], delimiter: str) -> bool:
    body = [row for row in rows if is_content(row)]
    if len(body) < 2 or _regularity(body) < 0.8:
        return False
    columns = [cells_in(body, at) for at in range(max(map(len, body)))]
    filled = [cells for cells in columns if cells]
    text = [cells for cells in filled if not all(map(is_number, cells))]
    if len(filled) < 2 or not text:
        return False
    # The commas of "BAD not good, rotten" are in a definition, and make no table.
    share = share_of_words(text[0])
    return share > 0.5 or (share > 0 and (delimiter == "\t" or len(text) == 1))


def _layout_with_no_header(
    rows: Sequence[Row], delimiter: str, context: ReadContext
) -> Layout:
    trial = ReadContext(None)
    trial.in_unread_columns = context.in_unread_columns
    layout = find_layout(rows, trial)
    if layout.columns is None and delimiter == "\t" and max(map(len, rows)) == 2:
        # One tab nearly always leads to a definition.
        context.doubt("the first column was read", "both", "*")
        return Layout(layout.first_row, [0])
    context.doubts += trial.doubts
    return layout


def workbook_entries(file: IO[bytes], context: ReadContext) -> Iterator[Entry]:
    try:
        import openpyxl
    except ImportError:
        cure = f"Save it as CSV, or install {how_to_install('xlsx')}"
        raise NotationError(f"it is an Excel workbook. {cure}") from None
    try:
        # It warns of styles and the like, which say nothing about the words.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        sheet, sample = _choose_sheet(book, context)
        yield from find_layout(sample, context).entries(
            enumerate(_sheet_rows(sheet), 1)
        )
    except (NotationError, MemoryError):
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file.
        raise NotationError(f"a damaged workbook ({quote(str(error))})") from None


def _choose_sheet(book: Any, context: ReadContext) -> tuple[Any, list[Row]]:
    """The first visible sheet with a header, or failing that with anything in it."""
    found = []
    for sheet in book.worksheets:
        sample = list(itertools.islice(_sheet_rows(sheet), _SAMPLE_ROWS))
        if sheet.sheet_state == "visible" and any(map(is_content, sample)):
            found.append((sheet, sample))
    if not found:
        raise NotationError("no playable word: the workbook is empty")
    found.sort(key=lambda each: find_header(each[1], context.column) is None)
    if len(found) > 1:
        context.doubts.append(
            f"the sheet {quote(found[0][0].title)} was read. To read another, such as "
            f"{quote(found[1][0].title)}, save it as a file of its own"
        )
    return found[0]


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    # The size that a sheet claims for itself is often wrong.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        yield [cell.strip() for cell in as_row(row)]
