"""A record as JSON. The manual's page on records describes the format."""

import functools
import json
import re
from typing import Any

from pencilgames._base.errors import (
    ArgumentError,
    NotationError,
    PencilGamesError,
    quote,
)
from pencilgames._base.protocol import Game, Outcome
from pencilgames._base.text import BOM, printable, sniff_encoding
from pencilgames._registry import GAMES, make_game
from pencilgames.records._record import Record, check_game

VERSION = 1
MAX_LENGTH = 64 * 2**20
MAX_NESTING = 32

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]+', re.DOTALL)
_KINDS = {dict: "an object", list: "a list", str: "a string", int: "a whole number"}


def encode(record: Record[Any]) -> str:
    name, options = identity(record.game)
    forfeit = record.forfeited
    text = json.dumps(
        {
            "format": VERSION,
            "game": name,
            "options": options,
            "start": _write_start(record),
            "players": dict(zip("XO", record.players)),
            "seed": record.seed,
            "moves": record.moves,
            "result": _write_result(record.outcome),
            "forfeit": forfeit
            and {
                "player": forfeit.player,
                "reason": forfeit.reason,
                "error": forfeit.error,
            },
        },
        separators=(",", ":"),
    )
    # Nothing may be written that can't be read back.
    if fault := _beyond_limits(text):
        raise ArgumentError(f"the record would be {fault}")
    return text


def identity(game: object) -> tuple[str, dict[str, Any]]:
    """A game's name and options as a record holds them."""
    name = getattr(game, "name", type(game).__name__)
    try:
        return str(name), json.loads(json.dumps(dict(getattr(game, "options", {}))))
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"the options of {name} are not JSON: {error}") from None


def _write_start(record: Record[Any]) -> str | None:
    game: Any = record.game
    if record.start == game.initial_state():
        return None
    if not (hasattr(game, "format_state") and hasattr(game, "parse_state")):
        raise ArgumentError(
            "to store a start, a game needs format_state and parse_state"
        )
    return str(game.format_state(record.start))


def _write_result(outcome: Outcome | None) -> dict[str, Any] | None:
    if outcome is None:
        return None
    scores = outcome.scores and list(outcome.scores)
    return {"winner": outcome.winner, "reason": outcome.reason, "scores": scores}


def decode(text: str | bytes, game: Game[Any] | None) -> Record[Any]:
    if game is not None:
        check_game(game)
    data = _parse(text)
    version = _field(data, "format", int)
    if version > VERSION:
        raise NotationError(
            f"the record has format {quote(version)}, which is newer than this "
            f"library's format {VERSION}: upgrade pencilgames"
        )
    if version != VERSION:
        raise NotationError(f"there is no record format {quote(version)}")
    try:
        record = _replay(data, _read_game(data, game))
    except PencilGamesError as error:
        raise NotationError(printable(str(error))) from None
    _check_result(_field(data, "result", dict, nullable=True), record.outcome)
    return record


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise NotationError(f"a record is JSON text, not {quote(text)}")
    try:
        if isinstance(text, bytes):
            text = text.decode(sniff_encoding(text))
        fault = _beyond_limits(text)
        data = None if fault else json.loads(text.strip().lstrip(BOM))
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise NotationError(f"not JSON, or cut short ({where})") from None
    except ValueError as error:
        raise NotationError(f"not readable as JSON ({error})") from None
    if fault:
        raise NotationError(fault)
    if not isinstance(data, dict):
        raise NotationError("a record must be a JSON object")
    return data


def _beyond_limits(text: str) -> str | None:
    if len(text) > MAX_LENGTH:
        return f"longer than the limit of {MAX_LENGTH:,} characters"
    if text.count("[") + text.count("{") > MAX_NESTING:
        depth = 0
        for bracket in _NOT_A_BRACKET.sub("", text):
            depth += 1 if bracket in "[{" else -1
            if depth > MAX_NESTING:
                return f"nested deeper than the limit of {MAX_NESTING} levels"
            if depth < 0:
                break
    return None


def _field(
    data: dict[str, Any], key: str, kind: type, *, nullable: bool = False
) -> Any:
    if key not in data and not nullable:
        raise NotationError(f"the field {key!r} is missing")
    value = data.get(key)
    if type(value) is not kind and not (nullable and value is None):
        raise NotationError(f"{key!r} must be {_KINDS[kind]}, not {quote(value)}")
    return value


def _read_game(data: dict[str, Any], given: Game[Any] | None) -> Game[Any]:
    name, options = _field(data, "game", str), _field(data, "options", dict)
    if given is None:
        if name not in GAMES:
            raise NotationError(
                f"{quote(name)} is not a built-in game ({', '.join(GAMES)}): "
                "read it with game="
            )
        return _built_in(name, json.dumps(options))
    given_name, given_options = identity(given)
    if name != given_name:
        raise NotationError(f"the record is of {quote(name)}, not {quote(given_name)}")
    # A built-in game can be described in two ways: by a lexicon's name or its words.
    if options != given_options and not (
        name in GAMES and _built_in(name, json.dumps(options)) == given
    ):
        differing = sorted(
            key
            for key in options | given_options
            if options.get(key, ...) != given_options.get(key, ...)
        )
        raise NotationError(
            f"the record's game differs in {', '.join(map(quote, differing))}"
        )
    return given


@functools.lru_cache(maxsize=2)
def _built_in(name: str, options: str) -> Game[Any]:
    """Build a game once for a run of records, so that they share its lexicon."""
    return make_game(name, **json.loads(options))


def _replay(data: dict[str, Any], game: Any) -> Record[Any]:
    start = _field(data, "start", str, nullable=True)
    if start is not None and not hasattr(game, "parse_state"):
        raise NotationError("the record has a start, and the game has no parse_state")
    moves, players = _field(data, "moves", list), _field(data, "players", dict)
    if not all(isinstance(move, str) for move in moves):
        raise NotationError("each of the 'moves' must be a string")
    record: Record[Any] = Record(
        game,
        moves,
        start=None if start is None else game.parse_state(start),
        players=(_field(players, "X", str), _field(players, "O", str)),
        seed=_field(data, "seed", int, nullable=True),
    )
    forfeit = _field(data, "forfeit", dict, nullable=True)
    if forfeit is None:
        return record
    return record.forfeit(
        _field(forfeit, "player", str),
        reason=_field(forfeit, "reason", str),
        error=_field(forfeit, "error", str),
    )


def _check_result(stored: dict[str, Any] | None, outcome: Outcome | None) -> None:
    """Compare the winner and the scores. A game is free to reword its reasons."""
    replayed = _write_result(outcome)
    if stored is None or replayed is None:
        agrees = stored is replayed
    else:
        agrees = all(stored.get(key) == replayed[key] for key in ("winner", "scores"))
    if not agrees:
        truth = outcome or "an unfinished game"
        raise NotationError(f"the stored result is not what the moves give: {truth}")
