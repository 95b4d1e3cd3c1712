"""Reading typed and pasted text, which editors and chat programs may have changed."""

import re
import unicodedata
from collections.abc import Callable, Iterable

from pencilgames._core.errors import NotationError

_SINGLE_QUOTES = "\u2018\u2019\u201a\u201b\u2039\u203a\u00b4\u02bc"
_DOUBLE_QUOTES = "\u201c\u201d\u201e\u201f\u00ab\u00bb\u300c\u300d"
_HYPHENS = "\u2010\u2011\u2012\u2013\u2212"
# An editor makes any of these out of one hyphen or two.
DASHES = "\u2012\u2013\u2014\u2015\u2212"


class _PlainCharacters(dict[int, str]):
    """A table for `str.translate` that fills itself in.

    Normalising a whole text would do the same, but takes quadratic time over a long
    run of accents.
    """

    def __missing__(self, code: int) -> str:
        parts = unicodedata.normalize("NFKD", chr(code))
        # These categories are the accents and the invisible characters.
        plain = "".join(c for c in parts if unicodedata.category(c) not in ("Mn", "Cf"))
        # A lone accent is an accent on a space, and must not become a space.
        self[code] = chr(code) if plain == " " and len(parts) > 1 else plain
        return self[code]


_PLAIN = _PlainCharacters(
    dict.fromkeys(map(ord, _SINGLE_QUOTES), "'")
    | dict.fromkeys(map(ord, _DOUBLE_QUOTES), '"')
    | dict.fromkeys(map(ord, _HYPHENS), "-")
)
_DASH = re.compile(f"[{DASHES}]+")
_WRAPPING = " \t\r\n\"'`*_()[]{}<>"
_MOVE_NUMBER = re.compile(r"\d{1,4}(?:\.{1,3}|[):])")
_LEADING_NUMBER = re.compile(rf"{_MOVE_NUMBER.pattern}(?:\s+|(?=[^\d\s.]))")
_LABEL = re.compile(r"(?i)\bmoves?:|\b[XO](?: plays\b|[:>])")
_SEPARATOR = re.compile(r"(?:[\s,;|/\N{RIGHTWARDS ARROW}\N{BULLET}]|(?<!-)->|=>)+")
_POSITION_LABEL = re.compile(r"(?im)\bposition\b[*_]*\s*[:=]?\s*(.+)|\.State (.+)")


def plain_characters(text: str) -> str:
    """Drop accents and invisible characters, and straighten quotes and spaces."""
    return text if text.isascii() else text.translate(_PLAIN)


def unwrap_move(text: str) -> str:
    """Take away what surrounds a move: a number, quotes, brackets and punctuation."""
    text = plain_characters(_DASH.sub("--", text)).strip()
    text = _LABEL.sub("", text, 1).lstrip(_WRAPPING.replace("(", ""))
    if number := _LEADING_NUMBER.match(text):
        text = text[number.end() :] or text
    return text.lstrip(_WRAPPING).rstrip(_WRAPPING + ".,;!")


def split_moves(
    text: str, parse_move: Callable[[str], str], is_legal: Callable[[list[str]], bool]
) -> list[str]:
    """Split a pasted game into moves. One that can't be read is left as it was.

    Where moves are numbers, "3." could be a move or a move's number. Numbers that count
    up from 1 are numbers. Otherwise the reading must be the only legal one.
    """
    text = _LABEL.sub(" ", plain_characters(_DASH.sub("--", text)))
    parts = [part for part in _SEPARATOR.split(text) if part.strip(_WRAPPING + ".")]
    as_moves = _read_parts(parts, parse_move)
    numbers = _places_of_numbers(parts)
    rest = [part for at, part in enumerate(parts) if at not in numbers]
    if not numbers or (numbered := _read_parts(rest, parse_move)) == as_moves:
        return as_moves

    marked = [n for n in map(_number_in, parts) if n is not None]
    # In "3. 7." every part has a full stop, so nothing sets a number apart.
    are_all_marked = len(marked) == len(parts)
    if are_all_marked:
        counts_on = marked == list(range(1, len(marked) + 1))
        is_regular = len(parts) == 2 * len(numbers) and not counts_on
    else:
        # The last move may have the full stop of its sentence.
        is_regular = all(_number_in(part) is None for part in rest[:-1])
    if marked[0] == 1 and is_regular:
        return numbered
    if not is_legal(numbered):
        return as_moves
    if not is_legal(as_moves):
        return numbered
    if are_all_marked:
        return as_moves
    raise NotationError(
        f"this could be the moves {' '.join(as_moves)}, or with move numbers "
        f"{' '.join(numbered)}: give the moves with no punctuation"
    )


def _number_in(part: str) -> int | None:
    found = _MOVE_NUMBER.fullmatch(part.lstrip("[\"'"))
    return int(found[0].rstrip(".):")) if found else None


def _places_of_numbers(parts: list[str]) -> set[int]:
    """Find numbers that count up from the first part, each with a move after it."""
    places: set[int] = set()
    last = None
    for at, part in enumerate(parts[:-1]):
        number = _number_in(part)
        if number is None or at - 1 in places:
            continue
        # In chess style, "1..." numbers the reply to move 1.
        if at == 0 or (last is not None and number == last + (not part.endswith(".."))):
            places.add(at)
            last = number
    return places


def _read_parts(parts: list[str], parse_move: Callable[[str], str]) -> list[str]:
    def parsed(*texts: str) -> list[str]:
        try:
            return [parse_move(text) for text in texts]
        except NotationError:
            return []

    moves, parts = [], parts.copy()
    while parts:
        part = parts.pop(0)
        if found := parsed(part):
            moves += found
        elif parts and _number_in(part) is not None:
            continue  # It can't be a move, so it is a move's number.
        elif parts and part[-1].isalpha() and (found := parsed(f"{part} {parts[0]}")):
            moves += found  # As in "T 5".
            parts.pop(0)
        elif parsed("--"):
            moves.append(part)  # Where a dash is a move, it can't also separate them.
        elif pieces := [piece for piece in part.split("-") if piece]:
            moves += parsed(*pieces) or [part]
    return moves


def unwrap_position(text: str) -> str:
    """Take away a position's label and quotes, and restore its dots and dashes."""
    text = plain_characters(_DASH.sub("-", text))
    if label := _POSITION_LABEL.search(text):
        text = label[1] or label[2]
    text = text.lstrip(_WRAPPING).rstrip(_WRAPPING + ",;")
    if " " in text:
        text = text.removesuffix(".").rstrip(_WRAPPING)
    return re.sub(r"\s*/\s*", "/", text)


def letters_and_digits(name: str) -> str:
    """A name in lower case, with nothing but its letters and digits."""
    return "".join(filter(str.isalnum, plain_characters(name[:200]))).lower()


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question that names the nearest known name, if any is near."""
    import difflib  # Only an error needs it.

    names = {letters_and_digits(each): each for each in known}
    nearest = difflib.get_close_matches(letters_and_digits(name), names, 1, 0.5)
    return f" (did you mean {names[nearest[0]]}?)" if nearest else ""
