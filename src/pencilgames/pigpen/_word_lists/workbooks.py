"""Word lists in Excel workbooks."""

import itertools
import warnings
from collections.abc import Iterator
from typing import IO, Any

from pencilgames._core.errors import NotationError, how_to_install, quote
from pencilgames.pigpen._word_lists import tables
from pencilgames.pigpen._word_lists.cleaning import Entry, ReadContext

_SAMPLE_ROWS = 300


def entries(file: IO[bytes], context: ReadContext) -> Iterator[Entry]:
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
        yield from tables.find_layout(sample, context).entries(
            enumerate(_rows(sheet), 1)
        )
    except (NotationError, MemoryError):
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file.
        raise NotationError(f"a damaged workbook ({quote(str(error))})") from None


def _choose_sheet(book: Any, context: ReadContext) -> tuple[Any, list[tables.Row]]:
    """The first visible sheet with a header, or failing that with anything in it."""
    found = []
    for sheet in book.worksheets:
        sample = list(itertools.islice(_rows(sheet), _SAMPLE_ROWS))
        if sheet.sheet_state == "visible" and any(map(tables.is_content, sample)):
            found.append((sheet, sample))
    if not found:
        raise NotationError("no playable word: the workbook is empty")
    found.sort(key=lambda each: tables.find_header(each[1], context.column) is None)
    if len(found) > 1:
        context.doubts.append(
            f"the sheet {quote(found[0][0].title)} was read. To read another, such as "
            f"{quote(found[1][0].title)}, save it as a file of its own"
        )
    return found[0]


def _rows(sheet: Any) -> Iterator[tables.Row]:
    # The size that a sheet claims for itself is often wrong.
    sheet.reset_dimensions()
    for row in sheet.iter_rows(values_only=True):
        yield [cell.strip() for cell in tables.as_row(row)]
