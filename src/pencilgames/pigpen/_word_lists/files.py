"""Opening a word list's file, unpacking it, and reading it as lines of text.

Each step works a piece at a time, so that a large file is never held in memory.
"""

import contextlib
import gzip
import itertools
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator
from typing import IO, TextIO, TypeAlias, cast

from pencilgames._core.errors import NotationError, quote
from pencilgames._text.decoding import without_litter

# A line is its number, counting from 1, and its text.
Line: TypeAlias = tuple[int, str]

MAX_BYTES = 256 * 2**20
# An entry or a JSON value is parsed whole, which takes many times its length in memory.
LONGEST_VALUE = 64 * 2**20
# A list's format and layout are decided from this many lines or rows. The sample ends
# early at a line or row that has more than `SAMPLE_WIDTH` characters.
SAMPLE_LENGTH = 1000
SAMPLE_WIDTH = 100_000
_COPIED_AT_ONCE = 2**16
_LONG_LINE = 2**20
_IN_MEMORY = 2**22
_MOST_WRAPPINGS = 3

_DOCUMENT = "{}, which can't be read: save it as text or CSV"
_ARCHIVE = "{}, which can't be read: unpack it first"
_REFUSED_BY_START = {
    rb"(\xef\xbb\xbf)?\s*\{\\rtf": _DOCUMENT.format("an RTF document"),
    rb"%PDF-": _DOCUMENT.format("a PDF"),
    rb"\xd0\xcf\x11\xe0": _DOCUMENT.format("an old Word or Excel document"),
    rb"SQLite format 3\x00": _DOCUMENT.format("an SQLite database"),
    rb"BZh\d1AY": _ARCHIVE.format("a bzip2 file"),
    rb"\xfd7zXZ": _ARCHIVE.format("an xz file"),
    rb"\x28\xb5\x2f\xfd": _ARCHIVE.format("a Zstandard file"),
    rb"7z\xbc\xaf": _ARCHIVE.format("a 7z archive"),
    rb"Rar!\x1a": _ARCHIVE.format("a RAR archive"),
    rb"(?s).{257}ustar[\x00 ][0 ]": _ARCHIVE.format("a tar archive"),
}
_REFUSED_BY_MEMBER = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary Excel workbook",
    "META-INF/manifest.xml": "an OpenDocument file",
    "Index/Document.iwa": "a Pages or Numbers document",
}
_MARKUP = re.compile(r"(?i)\s*<(?:(\?xml)|!doctype html|html\b)")
# Folders, hidden files and what a system adds to a zip are never the list. The dots in
# "./words.txt" and "../words.txt" name a folder, and do not hide the file.
_LITTER = re.compile(r"(?i)(^|/)(__MACOSX/|\.(?!\.?/)|thumbs\.db|desktop\.ini)|/$")
_ABOUT = re.compile(r"(?i)(^|/)(read_?me|licen[cs]e|copying|copyright|notice)[^/]*$")

_CONTROL_CODE = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


@contextlib.contextmanager
def unpacked(path: str | os.PathLike[str]) -> Iterator[tuple[IO[bytes], bool]]:
    """Open and unpack a list, and give its file and whether it is a workbook."""
    with contextlib.ExitStack() as stack:
        file: IO[bytes] = stack.enter_context(open(path, "rb"))
        _check_size(os.fstat(file.fileno()).st_size)
        if not os.path.isfile(path):
            file = _copy(file, stack)  # A pipe has no size, and can be read only once.
        try:
            file, is_workbook = _unwrap(file, stack)
        except (MemoryError, NotationError):
            raise
        except Exception as error:
            # Each kind of compression has errors of its own, and bzip2's is an OSError.
            raise NotationError(f"a damaged gzip or zip file ({error})") from None
        yield file, is_workbook


def _unwrap(file: IO[bytes], stack: contextlib.ExitStack) -> tuple[IO[bytes], bool]:
    """Unpack gzip and zip until a list is left, and say whether it is a workbook."""
    for _ in range(_MOST_WRAPPINGS + 1):
        start = file.read(512)
        file.seek(0)
        if start.startswith(b"\x1f\x8b"):
            file = _copy(cast(IO[bytes], gzip.GzipFile(fileobj=file, mode="rb")), stack)
        elif start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            archive = stack.enter_context(zipfile.ZipFile(file))
            if "xl/workbook.xml" in archive.namelist():
                _check_size(sum(member.file_size for member in archive.infolist()))
                return file, True
            file = _copy(_open_only_list(archive), stack)
        else:
            for pattern, what in _REFUSED_BY_START.items():
                if re.match(pattern, start):
                    raise NotationError(f"it is {what}")
            return file, False
    raise NotationError(f"packed more than {_MOST_WRAPPINGS} times over")


def _open_only_list(archive: zipfile.ZipFile) -> IO[bytes]:
    for member, what in _REFUSED_BY_MEMBER.items():
        if member in archive.namelist():
            raise NotationError(f"it is {_DOCUMENT.format(what)}")
    names = [name for name in archive.namelist() if not _LITTER.search(name)]
    names = [name for name in names if not _ABOUT.search(name)] or names
    if len(names) != 1:
        listed = ", ".join(map(quote, names[:5])) or "no file"
        raise NotationError(f"a zip must hold one list, and this holds {listed}")
    _check_size(archive.getinfo(names[0]).file_size)
    try:
        return archive.open(names[0])
    except RuntimeError:
        message = "a zip with a password or an unusual compression: unpack it first"
        raise NotationError(message) from None


def _copy(source: IO[bytes], stack: contextlib.ExitStack) -> IO[bytes]:
    """Copy a stream to a temporary file, which can be read more than once."""
    copy = stack.enter_context(tempfile.SpooledTemporaryFile(_IN_MEMORY))  # noqa: SIM115
    while piece := source.read(_COPIED_AT_ONCE):
        _check_size(copy.tell() + len(piece))
        copy.write(piece)
    copy.seek(0)
    return copy


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise NotationError(f"larger than the limit of {MAX_BYTES >> 20} MiB")


def too_long(what: str) -> NotationError:
    """Return the error for an entry or a JSON value that is too long to parse."""
    return NotationError(f"{what} is over the limit of {LONGEST_VALUE >> 20} MiB")


def refuse_markup(first_line: str) -> None:
    """Refuse a file whose first line shows that it is HTML or XML."""
    if found := _MARKUP.match(first_line):
        what = "an XML document" if found[1] else "an HTML page"
        raise NotationError(f"it is {_DOCUMENT.format(what)}")


def take_first_lines(lines: Iterator[Line]) -> list[Line]:
    """Take the lines that a text's format and separator are decided from."""
    first = []
    for number, text in itertools.islice(lines, SAMPLE_LENGTH):
        first.append((number, text))
        if len(text) > SAMPLE_WIDTH:
            break
    return first


def read_lines(file: TextIO) -> Iterator[Line]:
    """Yield the numbered lines of a text, and refuse a file that is binary."""
    count = 0
    for block in map(without_litter, _blocks(file)):
        if code := _CONTROL_CODE.search(block):
            line = count + len(block[: code.end()].splitlines())
            cause = f"line {line} has {code[0]!r}"
            raise NotationError(f"a binary file, not a word list: {cause}")
        lines = block.splitlines()
        yield from enumerate(lines, count + 1)
        count += len(lines)
        if lines and not block.endswith("\n"):
            # The last line was cut, and its next piece keeps the same number.
            count -= 1


def _blocks(file: TextIO) -> Iterator[str]:
    """Yield blocks of whole lines, but cut a very long line between two words."""
    rest = ""
    try:
        while more := file.read(_COPIED_AT_ONCE) + file.readline(_LONG_LINE):
            text = rest + more
            is_whole = text.endswith("\n") or len(more) < _LONG_LINE
            end = len(text) if is_whole else max(map(text.rfind, ",;|\t ")) + 1
            block = text[:end]
            rest = text[end:]
            if len(rest) > LONGEST_VALUE:
                raise too_long("an entry")
            yield block
    except UnicodeError as error:
        message = f"it is not in the encoding {file.encoding}: {error}"
        raise NotationError(message) from None
    yield rest
