"""Reading a list in text: an entry on each line, a run of words, or a table."""

import csv
import itertools
import re
from collections.abc import Iterator, Sequence

from pencilgames._core.errors import NotationError
from pencilgames.pigpen._word_lists.columns import Choice, Column
from pencilgames.pigpen._word_lists.entries import (
    capitals_before_lower_case,
    has_definition_mark,
    without_asides,
    words_in,
)
from pencilgames.pigpen._word_lists.files import LONGEST_VALUE, Line, take_first_lines
from pencilgames.pigpen._word_lists.layout import (
    Layout,
    decide_layout,
    decide_separator,
    separator_in,
)
from pencilgames.pigpen._word_lists.odd_lines import held_to_layout
from pencilgames.pigpen._word_lists.tables import Row, read_rows, take_first_rows

_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*\n(?:.*\n)*?---[ \t]*$", re.MULTILINE)
# Without this, the title "ABC word list" would be the word ABC and its definition.
_TITLE = re.compile(
    r"(?i)[^\w\n]*\w+ (?!an? |the )(?:\w+ )?(?:word ?list|(?:words|list)(?=.*\n\W*\n))"
    r"[^a-z\n]*(?=\n)"
)
# A code in the first cell of a flash-card export may start with a comment's mark too.
_COMMENT_LINE = re.compile(
    r'\s*(?:#(?![,;|\t])|"?(?://|;[ ;]*$|;+ |```)|(?:"#(?!")|"?%)(?!\S*\t))'
)
_INDENTED_TEXT = re.compile(r"(?:\s{2,}|\t)([^\W\d_][^,;|\t]*+)[^\t]*")


def read_text(lines: Iterator[Line], sample: Sequence[str], choice: Choice) -> Column:
    """Decide a text's layout from its first lines, and then read all of it that way."""
    lines = _lines_of_entries(lines, sample, choice)
    first_lines = take_first_lines(lines)
    texts = [text for _, text in first_lines if not _COMMENT_LINE.match(text)]
    separator = decide_separator([without_asides(t) for t in texts if t.strip()])
    lines = itertools.chain(first_lines, lines)
    rows = _csv_rows(lines, separator) if separator else _whole_lines(lines)
    table = Column()
    # The csv module has one limit for the whole process, so it is put back afterwards.
    usual_limit = csv.field_size_limit(LONGEST_VALUE)
    try:
        first = take_first_rows(rows)
        layout = decide_layout([cells for _, cells in first], separator, choice)
        rows = held_to_layout(itertools.chain(first, rows), layout, choice)
        if layout.separator == " " or layout.is_run_of_words:
            rows = _as_separate_words(rows, layout)
        read_rows(table, rows, layout)
    finally:
        csv.field_size_limit(usual_limit)
    return table


def _lines_of_entries(
    lines: Iterator[Line], sample: Sequence[str], choice: Choice
) -> Iterator[Line]:
    """Leave out front matter, a title and indented definitions, and split up cards."""
    for pattern in (_FRONT_MATTER, _TITLE):
        if found := pattern.match("\n".join(sample)):
            skipped = found[0].count("\n") + 1
            lines = itertools.islice(lines, skipped, None)
            sample = sample[skipped:]
    if len(sample) == 1 and _is_line_of_cards(sample[0]):
        return ((number, card) for number, text in lines for card in text.split(";"))
    if choice is None and _has_indented_definitions(sample):
        return (line for line in lines if not _INDENTED_TEXT.fullmatch(line[1]))
    return lines


def _is_line_of_cards(line: str) -> bool:
    """Return whether a line is flash cards with semicolons between, as Quizlet has."""
    cards = [card.strip() for card in line.split(";") if card.strip()]
    return len(cards) > 1 and all(
        separator_in(card)
        or has_definition_mark(card)
        or capitals_before_lower_case(card)
        for card in cards
    )


def _has_indented_definitions(sample: Sequence[str]) -> bool:
    """Return whether the indented lines are mostly phrases, among unindented lines."""
    found = [_INDENTED_TEXT.fullmatch(line) for line in sample if line.strip()]
    are_phrases = [len(words_in(each[1])) > 1 for each in found if each]
    return found.count(None) > 1 and 2 * sum(are_phrases) > len(are_phrases)


def _whole_lines(lines: Iterator[Line]) -> Iterator[Row]:
    """Yield each line that is not a comment as a row of one cell."""
    for number, text in lines:
        if text.isalpha() or not _COMMENT_LINE.match(text):
            yield number, [text.strip()]


def _csv_rows(lines: Iterator[Line], separator: str) -> Iterator[Row]:
    """Yield the rows of a table. A quoted cell may go on over several lines."""
    numbers: list[int] = []
    texts: list[str] = []

    def lines_for_csv() -> Iterator[str]:
        for number, text in lines:
            if not texts:
                if _COMMENT_LINE.match(text):
                    continue
                text = without_asides(text)
                # A Markdown table has a bar at each end of a row too.
                if separator == "|" and text.lstrip().startswith("|"):
                    text = text.strip()[1:].removesuffix("|")
            numbers.append(number)
            texts.append(text + "\n")
            yield texts[-1]

    try:
        for cells in csv.reader(
            lines_for_csv(), delimiter=separator, skipinitialspace=True
        ):
            if len(texts) > 1:
                # A stray quotation mark swallows the lines below it, and only a strict
                # reader tells that from a cell of several lines.
                next(
                    csv.reader(
                        texts, delimiter=separator, skipinitialspace=True, strict=True
                    )
                )
            if cells:
                yield numbers[0], cells
            numbers.clear()
            texts.clear()
    except csv.Error:
        cause = f"line {numbers[0]} opens a quotation mark that is not closed"
        raise NotationError(cause) from None


def _as_separate_words(rows: Iterator[Row], layout: Layout) -> Iterator[Row]:
    """Give each word a cell, in text that is a run of words or is divided by spaces."""
    capitals = layout.definitions_follow_capitals
    for line, cells in rows:
        if layout.separator == " ":
            cells = [word for cell in cells for word in words_in(cell, capitals)]
        elif len(cells) > 2:
            # A full stop may end a run of words, as it ends a sentence.
            cells[-1] = cells[-1].rstrip().removesuffix(".")
        yield line, cells
