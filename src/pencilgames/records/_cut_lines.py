"""Telling a line that a crash cut short from a whole line that has a typo.

A line that is cut short may be deleted, so a line that looks whole is taken to be.
"""

import json
import re

from pencilgames._text.decoding import BAD_BYTE, BOM

_RECORD_START = '{"format":'
# Wherever a cut falls, one of these finishes the token that it falls in.
_TOKEN_ENDINGS = (
    "",
    "0",  # A number may be cut after its sign, its point or its "e".
    'n"',  # A string may be cut anywhere, even after a backslash.
    '0000"',  # The escape of a character has four digits.
    *(word[cut:] for word in ("true", "false", "null") for cut in range(1, len(word))),
)
_BEFORE_AN_OPEN_STRING = re.compile(r'(?:[^"]++|"(?:[^"\\]++|\\.)*+")*+')
# A record ends with some of these fields, none of which holds a string.
_LAST_FIELDS = (
    "forfeit",
    "agreed_draw",
    "tags",
    "seconds",
    "round",
    "opening_plies",
    "digests",
)


def starts_like_a_record(text: str) -> bool:
    """Whether a line starts as those that we write do, as far as it goes."""
    text = _without_marks(text)
    return bool(text) and _RECORD_START.startswith(text[: len(_RECORD_START)])


def is_cut_short(text: str) -> bool:
    """Whether a line is the start of a record as we write it, but not the whole."""
    text = _without_marks(text)
    return (
        starts_like_a_record(text)
        and any(_runs_out(text + ending) for ending in _TOKEN_ENDINGS)
        and not _is_whole_but_left_open(text.rstrip())
    )


def _without_marks(text: str) -> str:
    """Drop a byte order mark, and what is left of a character that was cut in two."""
    return text.lstrip(BOM).rstrip(BAD_BYTE)


def _runs_out(text: str) -> bool:
    """Whether the parser finds no fault in some JSON until it comes to the end."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return error.pos == len(text)
    except (ValueError, RecursionError):
        pass  # We write nothing that is beyond the parser's limits.
    return False


def _is_whole_but_left_open(text: str) -> bool:
    """Whether JSON runs out only because a typo left a string or an object open."""
    if not text.endswith("}") or '"result":' not in text:
        return False
    if open_string := _BEFORE_AN_OPEN_STRING.sub("", text, count=1):
        # The string has swallowed the record's last brace, unless it is a text such as
        # an error's message, and the brace closes one of its own.
        is_a_fields_text = text.removesuffix(open_string).rstrip().endswith(":")
        return not is_a_fields_text or open_string.count("}") > open_string.count("{")
    try:
        *_, inner = json.loads(text + "}").values()
    except ValueError:
        return False  # More is open than one typo would leave.
    if not inner or text.endswith(" }"):
        return True  # No field this late in a record ends like that when we write it.
    # The record's last brace has closed an inner object, which has swallowed fields.
    swallowed = [inner[name] for name in _LAST_FIELDS if name in inner]
    return any(not isinstance(value, str) for value in swallowed)
