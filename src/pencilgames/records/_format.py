"""The JSON under a record: its limits and its fields. The manual has the format."""

import contextlib
import io
import json
from collections.abc import Iterator, Mapping, Set
from typing import Any, NamedTuple, TypeAlias

from pencilgames._core.errors import NotationError, quote
from pencilgames._core.protocol import Outcome
from pencilgames._text.decoding import BAD_BYTE, BOM, as_text

# Format 2 adds an agreed draw. Any other record is written as format 1.
NEWEST_FORMAT = 2
MAX_LENGTH = 64 * 2**20
MAX_NESTING = 32
_MOST_SECONDS = 1e9

_KINDS = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}
# The fields that every record has, with the keys of those that are fixed objects.
_USUAL_FIELDS = {
    **dict.fromkeys(("format", "game", "options", "start", "seed", "moves")),
    "players": {"X", "O"},
    "result": {"winner", "reason", "scores"},
    "forfeit": {"player", "reason", "error"},
}

Fields: TypeAlias = dict[str, Any]
# The time of each of X's moves, and of each of O's.
MoveTimes: TypeAlias = tuple[tuple[float, ...], ...]


class NotJSONError(NotationError):
    """Text that doesn't parse, as when a crash has cut a record short."""


class Round(NamedTuple):
    """Where in a run a game was played. The two games of an opening share a round."""

    run_seed: int
    number: int


class Origin(NamedTuple):
    """How the arena came to play a game. A record stores each field under its name."""

    round: Round | None = None
    # How many of the moves were played before the bots took over.
    opening_plies: int | None = None
    # What X's bot and O's were, so that a run is not resumed with other bots.
    digests: tuple[str, str] | None = None


def too_long() -> NotationError:
    return NotationError(f"longer than the limit of {MAX_LENGTH:,} characters")


def _too_deep() -> NotationError:
    return NotationError(f"nested deeper than the limit of {MAX_NESTING} levels")


def parse(text: str | bytes) -> object:
    """Read the JSON of one record."""
    if isinstance(text, bytes):
        text = as_text(io.BytesIO(text)).read()
    if not isinstance(text, str):
        raise NotationError(f"a record is JSON text, not {quote(text)}")
    if fault := fault_in(text):
        raise fault
    with json_errors():
        return json.loads(text.strip().lstrip(BOM))


def fault_in(text: str) -> NotationError | None:
    """Return the error for a record's text if it is too long or did not decode."""
    if len(text) > MAX_LENGTH:
        return too_long()
    return NotationError("not UTF-8 or UTF-16 text") if BAD_BYTE in text else None


@contextlib.contextmanager
def json_errors(start: int = 0) -> Iterator[None]:
    """Turn the JSON parser's errors inside the block into `NotationError`s.

    `start` is the index of the record in the parser's text, so that the message can say
    where in the record the fault is.
    """
    try:
        yield
    except json.JSONDecodeError as error:
        *earlier, line = error.doc[start : error.pos].rstrip("\n").split("\n")
        where = f"{error.msg.removesuffix(' at')} at character {len(line) + 1}"
        if earlier:
            where += f" of the record's line {len(earlier) + 1}"
        raise NotJSONError(f"not JSON, or cut short ({where})") from None
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise NotationError(f"not readable as JSON ({error})") from None


def plain_copy(data: object) -> Any:
    """Copy nested JSON values. Refuse any that is not JSON or is past a limit."""
    length = 0

    def copy(value: object, depth: int) -> object:
        nonlocal length
        length += len(value) + 2 if isinstance(value, str) else 1
        if length > MAX_LENGTH:
            raise too_long()
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, int | float | None):
            return value
        if depth == MAX_NESTING:
            raise _too_deep()
        if isinstance(value, list | tuple):
            return [copy(each, depth + 1) for each in value]
        if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
            return {copy(key, 0): copy(value[key], depth + 1) for key in value}
        raise NotationError(f"a record holds only JSON values, not {quote(value)}")

    return copy(data, 0)


def field(data: Fields, key: str, kind: type, *, nullable: bool = False) -> Any:
    """Return one field of a record's JSON, and refuse it if it has another type."""
    if key not in data and not nullable:
        raise NotationError(f"the field {key!r} is missing")
    value = data.get(key)
    if type(value) is not kind and not (nullable and value is None):
        raise NotationError(f"{key!r} must be {_KINDS[kind]}, not {quote(value)}")
    return value


def version_of(data: object) -> int:
    """Return a record's format number, and refuse a format that we can't read."""
    if not isinstance(data, dict):
        raise NotationError("a record must be a JSON object")
    version: int = field(data, "format", int)
    if version > NEWEST_FORMAT:
        raise NotationError(
            f"the record has format {quote(version)}, which is newer than this "
            f"library's format {NEWEST_FORMAT}: upgrade pencilgames"
        )
    if version < 1:
        raise NotationError(f"there is no record format {quote(version)}")
    return version


def tags_in(data: Fields) -> dict[str, str]:
    tags = data["tags"] if isinstance(data.get("tags"), dict) else {}
    return {name: text for name, text in tags.items() if isinstance(text, str)}


def seconds_in(data: Fields) -> MoveTimes | None:
    match data.get("seconds"):
        case [list(x), list(o)] if all(
            type(each) in (int, float) and 0 <= each < _MOST_SECONDS for each in x + o
        ):
            return tuple(x), tuple(o)
    return None


def origin_in(data: Fields) -> Origin:
    round = None
    digests = None
    match data.get("round"):
        case [int(seed), int(number)]:
            round = Round(seed, number)
    match data.get("digests"):
        case [str(x), str(o)]:
            digests = x, o
    plies = data.get("opening_plies")
    if type(plies) is not int or plies < 0:
        plies = None
    return Origin(round, plies, digests)


def foreign_part(data: Fields, optional: Mapping[str, object]) -> Fields:
    """Return the fields of a stored record that another program has added.

    These are the unknown fields, the unknown keys inside our own objects, and any
    optional field whose value we couldn't read. `optional` has those that we could.
    """
    ours = {**_USUAL_FIELDS, **optional}
    foreign = {key: value for key, value in data.items() if key not in ours}
    for key, known in ours.items():
        if isinstance(known, Set | Mapping) and isinstance(data.get(key), dict):
            inner = {k: value for k, value in data[key].items() if k not in known}
            if inner:
                foreign[key] = inner
    return foreign


def with_foreign_part(data: Fields, foreign: Mapping[str, Any]) -> Fields:
    """Add the fields that `foreign_part` set aside to a record's JSON, in place."""
    for key, value in foreign.items():
        if key not in data:
            data[key] = value
        elif isinstance(data[key], Mapping) and isinstance(value, dict):
            data[key] = {**value, **data[key]}
    return data


def check_result(stored: dict[str, Any] | None, outcome: Outcome | None) -> None:
    """Refuse a stored result whose winner or scores differ from the replayed game's.

    The reason is not compared, because a game is free to reword its reasons.
    """
    replayed = outcome.to_dict() if outcome else None
    if stored is None or replayed is None:
        agrees = stored is replayed
    else:
        agrees = all(stored.get(key) == replayed[key] for key in ("winner", "scores"))
    if not agrees:
        truth = outcome or "an unfinished game"
        raise NotationError(f"the stored result is not what the moves give: {truth}")
