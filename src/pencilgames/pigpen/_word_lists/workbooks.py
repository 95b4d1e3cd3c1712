"""Reading the visible sheets of an Excel workbook."""

import warnings
from typing import IO

from pencilgames._core.errors import NotationError, how_to_install, quote
from pencilgames.pigpen._word_lists.columns import Choice, Column
from pencilgames.pigpen._word_lists.tables import read_values


def read_workbook(file: IO[bytes], choice: Choice) -> Column:
    """Return a column for the workbook, with a table inside it for each sheet."""
    try:
        import openpyxl
    except ImportError:
        cure = f"Save it as CSV, or install {how_to_install('xlsx')}"
        raise NotationError(f"it is an Excel workbook. {cure}") from None
    found = Column()
    try:
        # openpyxl warns of styles and the like, which say nothing about the words.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # The size that a sheet claims for itself is often wrong.
                    sheet.reset_dimensions()
                    rows = enumerate(sheet.iter_rows(values_only=True), 1)
                    read_values(found.part(sheet.title, sheet.title), rows, choice)
    except (MemoryError, NotationError):
        raise
    except Exception as error:
        # openpyxl has no error of its own for a damaged file.
        raise NotationError(f"a damaged workbook ({quote(str(error))})") from None
    return found
