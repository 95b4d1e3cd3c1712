"""Plain text: an entry to a line, or a run of words."""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence

from pencilgames._core.errors import NotationError, quote
from pencilgames._core.user_input import plain_characters
from pencilgames.pigpen._word_lists.cleaning import (
    EVERY_COLUMN,
    Entry,
    ReadContext,
    has_no_text,
    is_number,
    is_playable,
    split_entry,
    uncommented,
    word_of_cell,
)
from pencilgames.pigpen._word_lists.tables import DELIMITER, fields, share_of_words

_TITLE_WORD = re.compile(
    r"(?i)\b(?:words?|(?:word)?lists?|dictionary|lexicon|vocabulary|glossary)\b"
)
_PHRASE = re.compile(r"[^\W\d_]+:? [^\W\d_]")
_MOST_TITLE_LINES = 10
_ANY_SEPARATOR = re.compile(r"[\s,;|]+")
_BEFORE_DEFINITION = re.compile(r": | [-=] |\N{EM DASH}")
# A definition can hardly do without these, and a list has each of them once at most.
_SMALL_WORDS = {"a", "an", "the", "of", "to", "or", "not", "that", "with", "for", "in"}


def entries(
    lines: Iterable[str], sample: Sequence[str], context: ReadContext
) -> Iterator[Entry]:
    sample = list(map(plain_characters, sample))
    start = _lines_of_title(sample)
    numbered = itertools.islice(enumerate(lines, 1), start, None)
    content = [
        text for text in map(uncommented, sample[start:]) if not has_no_text(text)
    ]
    column = context.column
    if isinstance(column, str) and column != EVERY_COLUMN:
        if not content or word_of_cell(content[0]).casefold() != column.casefold():
            raise NotationError(f"there is no column {quote(column)}: it has no header")
        heading = sample.index(next(filter(uncommented, sample[start:]))) + 1
        return ((n, word_of_cell(line)) for n, line in numbered if n > heading)
    if column is None and _is_run_of_words(content, context):
        column = EVERY_COLUMN
    if column is not None:
        return _split_at_spaces(numbered, column)
    return _line_by_line(numbered, _has_separator(content))


def _split_at_spaces(
    lines: Iterable[tuple[int, str]], column: str | int
) -> Iterator[Entry]:
    for number, line in lines:
        parts = _ANY_SEPARATOR.split(uncommented(plain_characters(line)))
        for part in parts[column - 1 : column] if isinstance(column, int) else parts:
            yield number, word_of_cell(part)


def _line_by_line(
    lines: Iterable[tuple[int, str]], has_separator: bool
) -> Iterator[Entry]:
    for number, line in lines:
        if line.isalpha() and line.isascii():
            yield number, line
            continue
        text = uncommented(plain_characters(line))
        if has_separator and len(parts := _BEFORE_DEFINITION.split(text, 1)) > 1:
            yield number, word_of_cell(parts[0])
        else:
            for word in _words_of_line(text):
                yield number, word


def _words_of_line(line: str) -> list[str]:
    found = DELIMITER.search(line)
    delimiter = found[0] if found else ","
    cells = [cell for cell in fields(line, delimiter) if not is_number(cell)]
    if not cells:
        return []
    first, definition = split_entry(cells[0])
    # A tab leads to a definition, unless the row is nothing but words.
    if (first and definition) or (
        delimiter == "\t" and not (len(cells) > 2 and "".join(cells).isalpha())
    ):
        return [first]
    if len(cells) == 1 or " " in definition:
        return [first]
    # A full stop may end a row of words, but a lone word with one is an abbreviation.
    return [word_of_cell(cell.removesuffix(".")) for cell in cells]


def _has_separator(lines: Sequence[str]) -> bool:
    """Whether the lines are "word: definition", so that a phrase shows as one."""
    splits = [_BEFORE_DEFINITION.split(line, 1) for line in lines]
    heads = [parts[0] for parts in splits if len(parts) > 1]
    return len(heads) >= 0.8 * len(lines) and share_of_words(heads) > 0.5


def _is_run_of_words(lines: Sequence[str], context: ReadContext) -> bool:
    """Tell words with spaces between from words with definitions, and say which."""
    rows = [line.split() for line in lines]
    parts = [part for row in rows for part in row]
    if len(parts) < 1.9 * len(rows) or not rows or any(map(DELIMITER.search, lines)):
        return False
    if share_of_words(parts) < 0.95 or any(
        ":" in part or "(" in part for part in parts
    ):
        return False
    words = [word_of_cell(part) for part in parts]
    if all(row[0].isupper() and not row[-1].isupper() for row in rows if len(row) > 1):
        return False  # As in "BAD not good".

    lower = [word.lower() for word in words]
    in_order = sum(a < b for a, b in itertools.pairwise(lower)) >= 0.9 * (
        len(lower) - 1
    )
    is_even = len(set(map(len, words))) == 1 or all(map(is_playable, words))
    small = [word for word in lower if word in _SMALL_WORDS]
    is_prose = len(small) > len(set(small)) or len(small) >= 0.15 * len(words)
    fewest = min(map(len, rows[:-1] or rows))
    if fewest >= 3 and (
        in_order or is_even or (not is_prose and (fewest >= 5 or len(rows) == 1))
    ):
        taken = "it was read as a run of words with spaces between"
        context.doubt(taken, "only the first word of each line", 1)
        return True
    if not is_prose or len(rows) == 1:
        taken = "each line was read as a word and its definition"
        context.doubt(taken, "every word", EVERY_COLUMN)
    return False


def _lines_of_title(lines: Sequence[str]) -> int:
    top = [
        (at, line)
        for at, line in enumerate(lines)
        if not has_no_text(uncommented(line))
    ]
    top = top[: _MOST_TITLE_LINES + 1]
    start = 0
    for at, line in top[:-1]:
        if _is_title(line.strip(), top[-1][1].strip(), has_no_text(lines[at + 1])):
            start = at + 1
        elif any(map(is_playable, _words_of_line(uncommented(line)))):
            break
    return start


def _is_title(line: str, later_entry: str, is_set_off: bool) -> bool:
    """Tell "Big bad word list" from "BAD not good", by how a later entry looks."""
    line, later_entry = line.lstrip('"'), later_entry.lstrip('"')
    if not _PHRASE.match(line):
        return False
    has_definitions = bool(_PHRASE.match(later_entry))
    if _TITLE_WORD.search(line) and (is_set_off or not has_definitions):
        return True
    return line.split()[0].istitle() and not later_entry.split()[0].istitle()
