"""Reading word lists in the forms that people have them."""

import csv
import os
import re
import unicodedata
from collections.abc import Iterator, Sequence

from pencilgames._core.errors import NotationError
from pencilgames._core.text import BOM, printable, sniff_encoding
from pencilgames.pigpen._board import MAX_WORD_LENGTH

MAX_FILE_BYTES = 256 * 2**20

_BINARY_KINDS = {
    b"PK\x03\x04": "a zip archive or a workbook; save it as CSV or text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or text",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"%PDF-": "a PDF; save it as text",
}
_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
# Saved output of `grep --color` has these.
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[mK]")
_END_OF_FILE_MARK = "\x1a"

_COMMENT = re.compile(r"^(?:#|//|%|;\W|;$).*|\s(?:#|//).*")
_PLAYABLE = re.compile(r"[A-Ia-i]{2,}")
# A rank, a count or a bullet may come first. Scrabble lists flag words with #+*$.
_ENTRY = re.compile(
    r"(?:\d[\d.,]*[.):]?\s+|[-*\N{BULLET}]\s+)*"
    r"(?P<word>[^\s/:=(\[]*?)[#+*$]?(?:$|[\s/:=(\[](?P<rest>.*))"
)
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_NUMBER = re.compile(r"[\d\s.,%+-]*")

_WORD_HEADING = re.compile(
    r"(?:\w+[ _])?(?:(?:head)?words?|term|lemma|entry|spelling)[ _]?\d*", re.IGNORECASE
)
_TITLE_WORD = re.compile(
    r"\b(?:words?|(?:word)?lists?|dictionary|lexicon|vocabulary|glossary)\b",
    re.IGNORECASE,
)
_PHRASE = re.compile(r"[^\W\d_]+:? [^\W\d_]")
_UNDERLINE = re.compile(r"[\W_]*")
_MOST_TITLE_LINES = 10


def read_word_list(path: str | os.PathLike[str], lowercase_only: bool) -> list[str]:
    """Return the playable words of a file."""
    try:
        return _playable_words(_read_text(path), lowercase_only)
    except NotationError as error:
        raise NotationError(f"{printable(os.fsdecode(path))}: {error}") from None


def _read_text(path: str | os.PathLike[str]) -> str:
    with open(path, "rb") as file:
        # A pipe has no size until it has been read.
        size = os.fstat(file.fileno()).st_size
        data = file.read(MAX_FILE_BYTES + 1) if size <= MAX_FILE_BYTES else b""
    if max(size, len(data)) > MAX_FILE_BYTES:
        raise NotationError(f"larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    for signature, kind in _BINARY_KINDS.items():
        if data.startswith(signature):
            raise NotationError(f"a binary file, not a word list: it is {kind}")
    encoding = sniff_encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        if encoding != "utf-8":
            raise NotationError(f"a binary file, or damaged {encoding} text") from None
        # Line by line, since lists get joined from files in both encodings.
        text = "\n".join(map(_decode_line, data.splitlines()))
    text = _COLOUR_CODE.sub("", text)
    if code := _CONTROL_CODE.search(text):
        line = len(text[: code.end()].splitlines())
        raise NotationError(
            f"a binary file, not a word list: line {line} has {code[0]!r}"
        )
    return text.replace(BOM, "").removesuffix(_END_OF_FILE_MARK)


def _decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8")
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _playable_words(text: str, lowercase_only: bool) -> list[str]:
    words = []
    capitalised = 0
    for number, entry in _entries(text.splitlines()):
        word = entry if entry.isascii() else _without_accents(entry)
        if not _PLAYABLE.fullmatch(word):
            continue
        if len(word) > MAX_WORD_LENGTH:
            raise NotationError(
                f"line {number} has a word of {len(word)} letters, "
                f"and the limit is {MAX_WORD_LENGTH}"
            )
        if lowercase_only and not word.islower():
            capitalised += 1
        else:
            words.append(word)
    if words:
        return words
    if capitalised:
        cause = "each has a capital letter, so lowercase_only drops them all"
    elif text.strip():
        cause = "a word needs two or more letters, all from A to I"
    else:
        cause = "the file is empty"
    raise NotationError(f"no playable word: {cause}")


def _without_accents(word: str) -> str:
    parts = unicodedata.normalize("NFKD", word)
    return "".join(part for part in parts if not unicodedata.combining(part))


def _entries(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield whatever stands in a word's place, with its line number."""
    start, delimiter, columns = _read_top(lines)
    rest = lines[start:]
    if columns:
        for number, row in _rows(rest, delimiter):
            if row and not row[0].startswith("#"):
                for column in columns:
                    if column < len(row):
                        yield start + number, _split(row[column])[0]
        return
    for number, line in enumerate(rest, start + 1):
        for entry in [line] if line.isalpha() else _entries_of_line(line):
            yield number, entry


def _rows(lines: list[str], delimiter: str) -> list[tuple[int, list[str]]]:
    table = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(table.line_num, row) for row in table]
    except csv.Error:
        # Not true CSV, so a stray quotation mark must not swallow the lines after it.
        return [(n, _fields(line, delimiter)) for n, line in enumerate(lines, 1)]


def _entries_of_line(line: str) -> list[str]:
    line = _uncommented(line)
    delimiter = _delimiter(line)
    fields = [f for f in _fields(line, delimiter) if not _NUMBER.fullmatch(f)]
    if not fields:
        return []
    first, definition = _split(fields[0])
    # A tab leads to a definition, unless the row is nothing but words.
    if definition or (
        delimiter == "\t" and not (len(fields) > 2 and "".join(fields).isalpha())
    ):
        return [first]
    words = [word for word, more in map(_split, fields) if not more[:1].isalpha()]
    # A full stop may end a row of words, but a lone word with one is an abbreviation.
    return [word.removesuffix(".") for word in words] if len(words) > 1 else words


def _uncommented(line: str) -> str:
    return _COMMENT.sub("", line.strip())


def _delimiter(line: str) -> str:
    found = re.search(r"[,;|\t]", line)
    return found[0] if found else ","


def _fields(line: str, delimiter: str) -> list[str]:
    fields = line.split(delimiter)
    if '"' in line and len(line) < csv.field_size_limit():
        fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [field.strip() for field in fields]


def _split(field: str) -> tuple[str, str]:
    """Part a field into its word and whatever follows that."""
    entry = _ENTRY.match(field.strip())
    if entry is None:
        return "", ""
    quoted = _QUOTED.fullmatch(entry["word"])
    return quoted[2] if quoted else entry["word"], entry["rest"] or ""


def _read_top(lines: Sequence[str]) -> tuple[int, str, list[int]]:
    """Find the first line of words, and the delimiter and word columns of a table."""
    top: list[tuple[int, str]] = []
    for index, line in enumerate(lines):
        if not _UNDERLINE.fullmatch(_uncommented(line)):
            top.append((index, line))
            if len(top) > _MOST_TITLE_LINES:
                break

    for index, line in top:
        delimiter = _delimiter(line)
        headings = _fields(line, delimiter)
        columns = [
            n for n, text in enumerate(headings) if _WORD_HEADING.fullmatch(text)
        ]
        playable = {text.upper() for text in headings if _PLAYABLE.fullmatch(text)}
        if (
            columns
            and sum(map(bool, headings)) > 1
            and playable <= {"ID", "IDF", "DEF"}
        ):
            return index + 1, delimiter, columns
        if playable:
            break

    start = 0
    for index, line in top[:-1]:
        set_off = bool(_UNDERLINE.fullmatch(lines[index + 1]))
        if _is_title(line.strip(), top[-1][1].strip(), set_off):
            start = index + 1
        elif any(
            map(_PLAYABLE.fullmatch, map(_without_accents, _entries_of_line(line)))
        ):
            break
    return start, ",", []


def _is_title(line: str, sample: str, set_off: bool) -> bool:
    """Tell "Big bad word list" from "BAD not good", by how a later entry looks."""
    line, sample = line.lstrip('"'), sample.lstrip('"')
    if not _PHRASE.match(line):
        return False
    has_definitions = bool(_PHRASE.match(sample))
    if _TITLE_WORD.search(line) and (set_off or not has_definitions):
        return True
    return line.split()[0].istitle() and not sample.split()[0].istitle()
