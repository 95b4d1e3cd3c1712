"""Changing some records in a file's bytes, and leaving every other byte as it is.

A function gives `None` if the file no longer has what it was to change.
"""

import io
from collections.abc import Iterator, Sequence

from pencilgames._system.writing import encoding_of
from pencilgames._text.decoding import as_text
from pencilgames.records._cut_lines import is_cut_short
from pencilgames.records._stored_values import stored_values


def in_place_of(data: bytes, replaced: bytes, text: str) -> bytes | None:
    """Put a record in place of a file's old contents, but keep what has been added."""
    if not data.startswith(replaced):
        return None
    added = data[len(replaced) :]
    if (encoding := encoding_of(data)) != "utf-8":
        added = added.decode(encoding, "replace").encode()
    return f"{text}\n".encode() + added.lstrip(b"\r\n")


def _spellings(text: str, data: bytes) -> Iterator[bytes]:
    """A record's text as a file may hold it. An indented one has line ends in it."""
    for end in ("\n", "\r\n", "\r"):
        yield text.replace("\n", end).encode(encoding_of(data))


def with_changed(data: bytes, old: str, new: str) -> bytes | None:
    for stored in _spellings(old, data):
        before, found, after = data.rpartition(stored)
        if found:
            return before + new.encode(encoding_of(data)) + after
    return None


def without_cut_line(data: bytes) -> bytes:
    """Drop the last line if a crash has cut it short."""
    encoding = encoding_of(data)
    start = _start_of_last_line(data, encoding)
    line = data[start:]
    # In UTF-16 the cut may fall inside the first character, which leaves no text.
    is_part_of_a_brace = "{".encode(encoding).startswith(line)
    text = as_text(io.BytesIO(line), encoding).read()
    return data[:start] if is_part_of_a_brace or is_cut_short(text) else data


def _start_of_last_line(data: bytes, encoding: str) -> int:
    """Step back by whole code units, as halves of two can look like a line's end."""
    ends = [end.encode(encoding) for end in "\n\r"]
    width = len(ends[0])
    start = len(data) - len(data) % width
    while start and data[start - width : start] not in ends:
        start -= width
    return start


def in_order(data: bytes, texts: Sequence[str]) -> bytes:
    """Put these records in this order, in the places that they fill now."""
    places: dict[str, slice] = {}
    wanted, at = set(texts), 0
    for _, text, _ in stored_values(as_text(io.BytesIO(data))):
        for stored in _spellings(text, data) if text in wanted else ():
            if (start := data.find(stored, at)) >= 0:
                places[text] = slice(start, at := start + len(stored))
                wanted.remove(text)
                break
    pieces: list[bytes] = []
    at = 0
    for place, text in zip(places.values(), filter(places.__contains__, texts)):
        pieces += data[at : place.start], data[places[text]]
        at = place.stop
    return b"".join(pieces) + data[at:]
