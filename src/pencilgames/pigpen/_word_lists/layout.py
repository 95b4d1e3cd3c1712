"""Deciding a list's layout, once, from its first rows.

Apart from the separator, which only text has, the same functions decide for text, for
the rows of a JSON list and for a sheet. So the same cells give the same words in each.
"""

import itertools
import re
from collections import Counter
from collections.abc import Sequence

import attrs

from pencilgames._core.errors import NotationError, quote
from pencilgames._text.typed import plain_characters
from pencilgames.pigpen._word_lists.columns import EVERY_COLUMN, Choice, ambiguity
from pencilgames.pigpen._word_lists.entries import (
    capitals_before_lower_case,
    has_definition_mark,
    has_letter,
    is_playable,
    is_playable_entry,
    words_in,
)
from pencilgames.pigpen._word_lists.headers import Rows, find_header

# A comma between two digits may be a part of a number, so it shows no separator.
_SEPARATOR = re.compile(r"[;|\t]|,(?!\d)|(?<!\d),")
_QUOTED = re.compile(r'"[^"]*+"|&nbsp;')


@attrs.frozen
class Layout:
    """How the rows of one list are to be read.

    Attributes:
        separator: The character between the cells of a line. It is empty if each line
            is one entry, and None if the rows come from JSON or a workbook.
        header: The index of the row of headings, if there is one.
        definitions_follow_capitals: Whether "ACE a card" is a word and its definition.
            If not, such an entry is a phrase.
        text_columns: The indexes of the columns that have more than numbers.
        definition_columns: The indexes of those that hold definitions.
        is_run_of_words: Whether the cells are all one list, as in "ace, bead, cab".
    """

    separator: str | None
    header: int | None
    definitions_follow_capitals: bool
    text_columns: tuple[int, ...] = ()
    definition_columns: tuple[int, ...] = ()
    is_run_of_words: bool = False


def decide_layout(rows: Rows, separator: str | None, choice: Choice) -> Layout:
    """Return the layout that a list's first rows show, or refuse if they show two."""
    header = find_header(rows, separator, choice)
    body = rows if header is None else rows[header + 1 :]
    capitals = definitions_follow_capitals(body, choice)
    is_plain_list = separator == "" and header is None
    if is_plain_list and _spaces_separate_words(body, capitals, choice):
        separator = " "
        body = [words_in(line, capitals) for [line] in body]
    # With no header and no chosen column, only the rows show where the words are.
    is_guessed = header is None and choice is None
    if is_guessed and _is_run_of_words(body, separator):
        return Layout(separator, header, capitals, is_run_of_words=True)
    is_mostly_phrases = _columns_of_text(body, capitals)
    text_columns = tuple(sorted(is_mostly_phrases))
    # A column that is mostly phrases holds definitions, unless it is the first column
    # of text, which has nothing before it to define.
    definitions = tuple(at for at in text_columns[1:] if is_mostly_phrases[at])
    if is_guessed and text_columns and is_mostly_phrases[text_columns[0]]:
        _refuse_phrases_that_start_with_words(body, text_columns)
    return Layout(separator, header, capitals, text_columns, definitions)


def decide_separator(lines: Sequence[str]) -> str:
    """Return the separator of a text's first lines, or "" if each line is one entry.

    The separator that most lines have wins. If more lines have none, as when a licence
    stands above a plain list, it is used only if it sets a playable word apart. It is
    not used at all if it is more often the punctuation of a definition.
    """
    votes: Counter[str] = Counter()
    needed = set()
    whole_lines = []
    for line in lines:
        if separator := separator_in(line):
            cells = line.split(separator)
            if any(len(words_in(cell)) == 1 for cell in cells):
                votes[separator] += 1
            if any(map(is_playable_entry, cells)):
                needed.add(separator)
        else:
            whole_lines.append(line)
    # The later separator wins a tie, since the earlier one may be in a title.
    winner = max(reversed(votes), key=votes.__getitem__, default="")
    as_punctuation = sum(f"{winner} " in line for line in whole_lines)
    if not winner or as_punctuation > votes[winner]:
        return ""
    undivided = sum(not _SEPARATOR.search(line) for line in whole_lines)
    return winner if winner in needed or votes[winner] >= undivided else ""


def separator_in(line: str) -> str:
    """Return a line's first separator, or "" if it has none outside a definition."""
    line = _QUOTED.sub("quoted", plain_characters(line).lstrip(" "))
    found = _SEPARATOR.search(line)
    if not found:
        return ""
    before = line[: found.start()]
    is_defined = has_definition_mark(before) or capitals_before_lower_case(before)
    # A definition may hold commas and the like, but it never holds a tab.
    if is_defined and has_letter(before):
        return "\t" if "\t" in line else ""
    return found[0]


def definitions_follow_capitals(rows: Rows, choice: Choice) -> bool:
    """Return whether lower case after a word in capitals is that word's definition.

    It is so in a list whose words are written in capitals. A table has other columns
    for its definitions, so there it must also be true of every entry.
    """
    entries = [next(filter(has_letter, row), "") for row in rows]
    entries = [entry for entry in entries if words_in(entry)]
    words = [words_in(entry, definitions_follow_capitals=True) for entry in entries]
    in_capitals = sum(each[0].isupper() for each in words if each)
    has_lower_case = any(len(each) == 1 and each[0].islower() for each in words)
    if has_lower_case or 2 * in_capitals <= len(entries):
        return False
    is_table = any(len(row) > 1 for row in rows)
    if not is_table or all(map(capitals_before_lower_case, entries)):
        return True
    if choice is None:
        _refuse_capitals_before_lower_case(rows)
    return False


def _refuse_capitals_before_lower_case(rows: Rows) -> None:
    """Refuse a table of words in capitals that has an entry such as "BIG deal"."""
    for row in rows:
        entry = next(filter(has_letter, row), "")
        word = capitals_before_lower_case(entry)
        if is_playable_entry(word) and not is_playable_entry(entry):
            raise NotationError(
                f"{quote(entry)} could be a phrase, or a word and its definition: drop "
                f"phrases with column={row.index(entry) + 1} or --column, or put a "
                "colon before each definition"
            )


def _spaces_separate_words(rows: Rows, capitals: bool, choice: Choice) -> bool:
    """Return whether the lines of a plain list are rows of words, and not entries."""
    if choice == EVERY_COLUMN:
        return True
    lengths = [len(words_in(line, capitals)) for [line] in rows]
    phrases = sum(length > 1 for length in lengths)
    lone_words = lengths.count(1)
    if phrases == 0 or phrases < lone_words:
        return False
    if choice is None and phrases + lone_words > 1:
        raise ambiguity(
            "many lines have spaces, so they could be phrases, words with definitions "
            "or rows of words",
            {1: "the first word of each", EVERY_COLUMN: "every word"},
        )
    return True


def _columns_of_text(rows: Rows, capitals: bool) -> dict[int, bool]:
    """Map the index of each column that has text to whether it is mostly phrases."""
    entries: Counter[int] = Counter()
    phrases: Counter[int] = Counter()
    for row in rows:
        for at, cell in enumerate(row):
            if words := words_in(cell, capitals):
                entries[at] += 1
                phrases[at] += len(words) > 1
    return {at: 2 * phrases[at] > entries[at] for at in entries}


def _refuse_phrases_that_start_with_words(rows: Rows, columns: Sequence[int]) -> None:
    """Refuse a table whose first column of phrases may be where the words are."""
    for row in rows:
        words = next(filter(None, map(words_in, row)), [""])
        # A row of one cell may be a note, such as a workbook has on its first sheet.
        if len(row) > 1 and is_playable(words[0]):
            readings = {at + 1: "that column's lone words" for at in columns[:2]}
            raise ambiguity("the first column of text is mostly phrases", readings)


def _is_run_of_words(rows: Rows, separator: str | None) -> bool:
    """Return whether the rows are one row, or are lines of lone words that run on."""
    below_title = itertools.dropwhile(_is_title, rows)
    rows = [row for row in below_title if any(map(words_in, row))]
    if len(rows) == 1:
        return True
    cells = filter(None, itertools.chain.from_iterable(rows))
    if not separator or not all(len(words_in(cell)) == 1 for cell in cells):
        return False
    widths = {len(row) for row in rows}
    # Rows of one or two cells could be words of which only some have a definition.
    is_ragged = len(widths) > 1 and max(widths) > 2
    return is_ragged or all(row[-1] == "" for row in rows)


def _is_title(row: Sequence[str]) -> bool:
    return len(row) == 1 and not is_playable_entry(row[0])
