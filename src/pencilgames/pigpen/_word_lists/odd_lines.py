"""Refusing a line of text that breaks the list's layout and would lose a word."""

import itertools
import re
from collections.abc import Iterator

from pencilgames._core.errors import NotationError
from pencilgames.pigpen._word_lists.columns import EVERY_COLUMN, Choice, ambiguity
from pencilgames.pigpen._word_lists.entries import (
    is_playable,
    is_playable_entry,
    without_asides,
    words_in,
)
from pencilgames.pigpen._word_lists.headers import is_markdown_rule
from pencilgames.pigpen._word_lists.layout import Layout, separator_in
from pencilgames.pigpen._word_lists.tables import Row

# An entry can hide a playable word only if it has a run of the letters A to I, or a
# character that may be one of them with an accent.
_MAY_HIDE_A_WORD = re.compile(r"(?<![a-zA-Z])[a-iA-I]{2,}+(?![a-zA-Z])|[^\x00-\x7f]")
# This matches a heading that can't be played, and then three or more words that can.
_HEADING_AND_WORDS = re.compile(
    r"(?i)(?![\W\d]*+[a-i]++\W*:)[^:]*+:\W*+(?:[a-i]{2,}+\s*[,;]\s*){2,}[a-i]{2,}+\W*"
)


def held_to_layout(
    rows: Iterator[Row], layout: Layout, choice: Choice
) -> Iterator[Row]:
    """Yield the rows of a text, but refuse one that the layout would lose a word of.

    If the user has chosen a column, that choice says how to read such a row.
    """
    if layout.separator == "|":
        rows = _of_one_markdown_table(rows, layout)
    if layout.header is not None:
        yield from itertools.islice(rows, layout.header + 1)
    for line, cells in rows:
        if not cells[0].isalnum() and _MAY_HIDE_A_WORD.search(cells[0]):
            _refuse_heading_with_words(line, cells)
            cells = _settle_other_separator(line, cells, layout, choice)
            cells = _settle_playable_phrase(line, cells, layout, choice)
        yield line, cells


def _of_one_markdown_table(rows: Iterator[Row], layout: Layout) -> Iterator[Row]:
    """Refuse a second table with other headings, since its words may be elsewhere."""
    headings: list[str] = []
    above: list[str] = []
    for at, (line, cells) in enumerate(rows):
        stripped = [cell.strip() for cell in cells]
        if at == layout.header:
            headings = stripped
        if len(above) > 1 and is_markdown_rule(cells) and above != headings:
            cure = "give it a file of its own"
            raise NotationError(f"line {line - 1} starts another table: {cure}")
        above = stripped
        yield line, cells


def _refuse_heading_with_words(line: int, cells: list[str]) -> None:
    if ":" in cells[0] and _HEADING_AND_WORDS.fullmatch(",".join(cells)):
        raise NotationError(
            f"line {line} could be a word with its definition, or a heading with its "
            "words: put a heading on a line of its own"
        )


def _settle_other_separator(
    line: int, cells: list[str], layout: Layout, choice: Choice
) -> list[str]:
    """Refuse a line whose own separator sets a playable word apart, or divide it."""
    entry = without_asides(cells[0].strip())
    separator = separator_in(entry)
    if separator in ("", layout.separator):
        return cells
    parts = entry.split(separator)
    playable = [at for at, part in enumerate(parts) if is_playable_entry(part)]
    if not playable:
        return cells
    if choice is None:
        raise ambiguity(
            f"line {line} is divided by {separator!r}, and the first lines are not",
            {playable[0] + 1: "that cell of each line", EVERY_COLUMN: "every cell"},
        )
    return parts + cells[1:]


def _settle_playable_phrase(
    line: int, cells: list[str], layout: Layout, choice: Choice
) -> list[str]:
    """Refuse to drop a line of three or more playable words as if it were a phrase."""
    if len(cells) > 1 or layout.separator == " ":
        return cells
    words = words_in(cells[0], layout.definitions_follow_capitals)
    if len(words) < 3 or not all(map(is_playable, words)):
        return cells
    if choice is None:
        raise ambiguity(
            f"line {line} could be a phrase, or a run of playable words",
            {1: "the first column without its phrases", EVERY_COLUMN: "every word"},
        )
    return words if choice == EVERY_COLUMN else cells
