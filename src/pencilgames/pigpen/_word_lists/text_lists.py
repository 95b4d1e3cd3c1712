"""Word lists in text: an entry to a line, a run of words, or a table such as CSV."""

import csv
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from pencilgames._core.errors import NotationError
from pencilgames._core.user_input import plain_characters
from pencilgames.pigpen._word_lists.columns import (
    EVERY_COLUMN,
    Choice,
    Column,
    how_to_choose,
)
from pencilgames.pigpen._word_lists.entries import (
    before_definition,
    has_letter,
    is_playable,
    words_in,
)
from pencilgames.pigpen._word_lists.files import Line
from pencilgames.pigpen._word_lists.tables import Row, find_header, read_table

_ENOUGH_LONE_WORDS = 300
_SEPARATOR = re.compile(r"[,;|\t]")
_COMMENT_LINE = re.compile(r'"?(?:#(?![,;|\t"])|//|%|;[ ;]*$|;+ |```)')
_QUOTED = re.compile(r'"[^"]*+"|&nbsp;')
_ASIDE = re.compile(r"(?<!^)(?:\([^()]*+\)|\[[^\[\]]*+\])|\s(?:#|//).*")
# Without this, the title "ABC word list" would be the word ABC and its definition.
_TITLE = re.compile(
    r"(?i)\W*\w+ (?!an? |the )(?:\w+ )?(?:words|(?:word ?)?list)[\W\d]*"
)


_FRONT_MATTER = re.compile(r"---\s*\n[\w-]+:.*\n(?:.*\n)*?---\s*$", re.MULTILINE)
_INDENTED_TEXT = re.compile(r"(?:\s{2,}|\t)([^\W\d_][^,;|\t]*+)[^\t]*")
# A heading that can't be played, and then three or more words that all can.
_HEADING_AND_WORDS = re.compile(
    r"(?i)(?![\W\d]*+[a-i]++\W*:)[^:]*+:\W*+(?:[a-i]{2,}+\s*[,;]\s*){2,}[a-i]{2,}+\W*"
)


def read_text(lines: Iterable[Line], sample: Sequence[str], choice: Choice) -> Column:
    if front_matter := _FRONT_MATTER.match("\n".join(sample)):
        skipped = front_matter[0].count("\n") + 1
        lines, sample = itertools.islice(lines, skipped, None), sample[skipped:] or [""]
    if len(sample) == 1 and _is_run_of_entries(sample[0]):
        lines = [Line(n, entry) for n, line in lines for entry in line.split(";")]
        sample = sample[0].split(";")
    lines = itertools.islice(lines, int(bool(_TITLE.fullmatch(sample[0]))), None)
    if choice is None and _has_indented_definitions(sample):
        lines = (line for line in lines if not _INDENTED_TEXT.fullmatch(line.text))
    entries = [line for line in sample if not _COMMENT_LINE.match(line.lstrip())]
    votes = Counter(filter(None, map(_separator_in, entries)))
    separator = max(reversed(votes), key=votes.__getitem__, default="")
    split = [_cells(line, separator or ",") for line in entries]
    table, spaces = Column(), _Spaces()
    if find_header(list(filter(any, split)), choice) is not None:
        read_table(table, _rows(iter(lines), separator), choice)
        return table
    is_a_list = read_table(table, spaces.watch(_rows(iter(lines), "")), choice)
    if choice is None and separator == "\t":
        _take_off_definitions(table)
    return spaces.table_for(choice) or (table.merged() if is_a_list else table)


def _is_run_of_entries(line: str) -> bool:
    """Whether semicolons part entries with definitions, as a flash-card export has."""
    parts = [part.strip() for part in line.split(";") if part.strip()]
    has_more = (_separator_in(part) or before_definition(part)[1] for part in parts)
    return len(parts) > 1 and all(has_more)


def _has_indented_definitions(sample: Sequence[str]) -> bool:
    """Whether the indented lines are mostly phrases, below lines that are not."""
    found = [_INDENTED_TEXT.fullmatch(line) for line in sample if line.strip()]
    are_phrases = [len(words_in(each[1])) > 1 for each in found if each]
    return found.count(None) > 1 and 2 * sum(are_phrases) > len(are_phrases)


def _separator_in(line: str) -> str:
    """What parts a line's cells, if anything does before a definition begins."""
    line = _ASIDE.sub("", _QUOTED.sub("quoted", plain_characters(line).lstrip(" ")))
    found = _SEPARATOR.search(line)
    if not found or found[0] == "\t":
        return found[0] if found else ""
    first = line[: found.start()]
    return "" if has_letter(first) and before_definition(first)[1] else found[0]


def _rows(lines: Iterator[Line], tables_separator: str) -> Iterator[Row]:
    """With no header to go by, each line is split at whichever separator it has."""
    for number, line in lines:
        if line.isalpha():
            yield Row(number, (line,))
        elif _COMMENT_LINE.match(line.lstrip()):
            continue
        elif not (separator := tables_separator or _separator_in(line)):
            if _HEADING_AND_WORDS.fullmatch(line):
                raise NotationError(
                    f"line {number} could be a word with its definition, or a heading "
                    "with its words: put a heading on a line of its own"
                )
            yield Row(number, (line.strip(),))
        elif line.count('"') % 2:
            yield Row(number, _cells_over_lines(Line(number, line), lines, separator))
        elif tables_separator or '"' in line:
            yield Row(number, _cells(line, separator))
        else:
            yield Row(number, _cells(_ASIDE.sub("", line.lstrip(" ")), separator))


def _cells(line: str, separator: str) -> list[str]:
    if separator == "|":  # A Markdown table has a bar at each end of a row too.
        line = line.strip().removeprefix("|").removesuffix("|")
    if '"' in line and len(line) < csv.field_size_limit():
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    if len(cells) > 2:  # A full stop may end a run of words.
        cells[-1] = cells[-1].rstrip().removesuffix(".")
    return [cell.strip() for cell in cells]


def _cells_over_lines(first: Line, later: Iterator[Line], separator: str) -> list[str]:
    texts = (f"{line.text}\n" for line in itertools.chain([first], later))
    rows = csv.reader(texts, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return [cell.strip() for cell in next(rows)]
    except csv.Error:
        message = f"line {first.number} opens a quotation mark that is not closed"
        raise NotationError(message) from None


class _Spaces:
    """Each row's first entry, split at its spaces, in case those part the words."""

    def __init__(self) -> None:
        self._table = Column()
        self._phrases = self._lone_words = 0
        self._has_cells = False

    def watch(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            # Most of a dictionary is lone words that can't be played. A few will do.
            if self._lone_words > _ENOUGH_LONE_WORDS and _is_other_word(row.cells):
                self._lone_words += 1
                continue
            words = next(filter(None, map(words_in, row.cells)), [])
            self._has_cells |= any(row.cells[1:])
            self._phrases += len(words) > 1
            self._lone_words += len(words) == 1
            for at, word in enumerate(words):
                self._table.part(at).add([word], row.line)
            yield row

    def table_for(self, choice: Choice) -> Column | None:
        """The words by their places, unless the phrases are just to be dropped."""
        if choice == EVERY_COLUMN and not self._has_cells:
            return self._table
        has_words = any(each.words or each.fault for each in self._table.walk())
        if self._phrases < max(1, self._lone_words) or not has_words:
            return None
        if choice is not None:
            return None if self._has_cells else self._table
        if self._phrases + self._lone_words == 1:  # A single row is a list.
            return None if self._has_cells else self._table.merged()
        raise NotationError(
            "many lines have spaces, so they could be phrases, words with definitions "
            f"or rows of words: {how_to_choose(1, 'every word')}"
        )


def _is_other_word(cells: Sequence[str]) -> bool:
    word = cells[0]
    is_word = len(cells) == 1 and word.isascii() and word.isalpha()
    return is_word and not is_playable(word)


def _take_off_definitions(table: Column) -> None:
    """A tab leads to a definition, unless the rows are nothing but several words."""
    texts = [each for each in table.inner.values() if each.has_text]
    is_grid = len(texts) > 2 and not any(each.has_phrase for each in texts)
    if texts and texts[0].words and not is_grid:
        table.inner = {0: texts[0]}
