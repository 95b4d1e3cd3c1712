"""Changing some records in a file's bytes, and leaving every other byte as it is.

A function returns the new bytes, or `None` if what it was to change is no longer there.
"""

import io
from collections.abc import Iterator, Sequence

from pencilgames._system.writing import encoding_of
from pencilgames._text.decoding import as_text
from pencilgames.records._cut_lines import is_cut_short
from pencilgames.records._stored_values import stored_values


def in_place_of(data: bytes, replaced: bytes, text: str) -> bytes | None:
    """Put a record's text in place of `replaced`, the file's earlier contents.

    Whatever has been added to the file since then is kept. The result is UTF-8.
    """
    if not data.startswith(replaced):
        return None
    added = data[len(replaced) :]
    encoding = encoding_of(data)
    if encoding != "utf-8":
        added = added.decode(encoding, "replace").encode()
    return f"{text}\n".encode() + added.lstrip(b"\r\n")


def _spellings(text: str, data: bytes) -> Iterator[bytes]:
    """Yield a record's text in the encoding of `data`, with each kind of line end.

    The line ends matter for an indented record, which takes several lines.
    """
    for end in ("\n", "\r\n", "\r"):
        yield text.replace("\n", end).encode(encoding_of(data))


def with_changed(data: bytes, old: str, new: str) -> bytes | None:
    """Replace the last copy of the record's text `old` with the text `new`."""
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
    """Return the offset of the first byte after the last line end, or else 0."""
    # Step back by whole code units, as halves of two can look like a line end.
    ends = [end.encode(encoding) for end in "\n\r"]
    width = len(ends[0])
    start = len(data) - len(data) % width
    while start and data[start - width : start] not in ends:
        start -= width
    return start


def in_order(data: bytes, texts: Sequence[str]) -> bytes:
    """Rearrange the records with these texts into this order, moving nothing else."""
    places = _places_of(texts, data)
    present = [text for text in texts if text in places]
    pieces = []
    copied_to = 0
    for place, text in zip(places.values(), present):
        pieces.append(data[copied_to : place.start])
        pieces.append(data[places[text]])
        copied_to = place.stop
    pieces.append(data[copied_to:])
    return b"".join(pieces)


def _places_of(texts: Sequence[str], data: bytes) -> dict[str, slice]:
    """Map each record's text that `data` holds to its slice, in the file's order."""
    places = {}
    unfound = set(texts)
    searched_to = 0
    for _, text, _ in stored_values(as_text(io.BytesIO(data))):
        if text not in unfound:
            continue
        for stored in _spellings(text, data):
            start = data.find(stored, searched_to)
            if start >= 0:
                searched_to = start + len(stored)
                places[text] = slice(start, searched_to)
                unfound.remove(text)
                break
    return places
