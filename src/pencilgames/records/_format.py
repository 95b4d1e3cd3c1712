"""The fields of a record as JSON. The manual's page on records has the format."""

import functools
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, NamedTuple, TypeAlias

from pencilgames._core.abilities import declared_name, options_of, saved_name
from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.protocol import Game, Outcome, S
from pencilgames._core.text import BOM, as_text, printable
from pencilgames._registry import GAMES, make_game, plug_ins

# Format 2 adds an agreed draw. Other records stay in format 1, for older releases.
NEWEST_FORMAT = 2
MAX_LENGTH = 64 * 2**20
MAX_NESTING = 32

_NOT_A_BRACKET = re.compile(r'"(?:[^"\\]++|\\.?)*+"?|[^"\[\]{}]+', re.DOTALL)
_KINDS = {
    dict: "an object",
    list: "a list",
    str: "a string",
    int: "a whole number",
    bool: "true or false",
}


# The time of each of X's moves, and of each of O's.
MoveTimes: TypeAlias = tuple[tuple[float, ...], ...]
# A function that gives the game for a record's name and options.
GameChooser: TypeAlias = Callable[[str, dict[str, Any]], Game[Any]]


class NotJSONError(NotationError):
    """Text that doesn't parse, as when a crash has cut a record short."""


class UnknownGameError(NotationError):
    """A record that may well be whole, but whose game is not to be had."""


class Round(NamedTuple):
    """Where in a run a game was played. The two games of an opening share a round."""

    run_seed: int
    number: int


class StoredForfeit(NamedTuple):
    player: str
    reason: str
    error: str


class Extras(NamedTuple):
    """The fields that are written only when a record has them."""

    tags: Mapping[str, str]
    seconds: MoveTimes | None = None
    round: Round | None = None


class Fields(NamedTuple, Generic[S]):
    """What a record stores. Nothing here has been checked against the rules."""

    game: Game[S]
    # `None` stands for the game's usual start.
    start: S | None
    players: tuple[str, str]
    seed: int | None
    moves: Sequence[str]
    result: dict[str, Any] | None
    forfeit: StoredForfeit | None
    is_agreed_draw: bool
    extras: Extras


def encode(fields: Fields[S]) -> str:
    name, options = _identity(fields.game)
    text = json.dumps(
        {
            "format": 2 if fields.is_agreed_draw else 1,
            "game": name,
            "options": options,
            "start": _write_start(fields.game, fields.start),
            "players": dict(zip("XO", fields.players)),
            "seed": fields.seed,
            "moves": fields.moves,
            "result": fields.result,
            "forfeit": fields.forfeit and fields.forfeit._asdict(),
            **({"agreed_draw": True} if fields.is_agreed_draw else {}),
            **{key: value for key, value in fields.extras._asdict().items() if value},
        },
        separators=(",", ":"),
    )
    # Nothing may be written that can't be read back.
    if fault := _beyond_limits(text):
        raise ArgumentError(f"the record would be {fault}")
    return text


def _identity(game: Game[S]) -> tuple[str, dict[str, Any]]:
    """A game's name and options as a record holds them."""
    try:
        return str(saved_name(game)), json.loads(json.dumps(options_of(game)))
    except (TypeError, ValueError) as error:
        message = f"the options of {saved_name(game)} are not JSON: {error}"
        raise ArgumentError(message) from None


def _write_start(game: Game[S], start: S | None) -> str | None:
    if start is None or start == game.initial_state():
        return None
    format_state = getattr(game, "format_state", None)
    if not (format_state and getattr(game, "parse_state", None)):
        raise ArgumentError(
            "to store a start, a game needs format_state and parse_state"
        )
    return str(format_state(start))


def decode(text: str | bytes, choose_game: GameChooser) -> Fields[Any]:
    data = _parse(text)
    version = _field(data, "format", int)
    if version > NEWEST_FORMAT:
        raise NotationError(
            f"the record has format {quote(version)}, which is newer than this "
            f"library's format {NEWEST_FORMAT}: upgrade pencilgames"
        )
    if version < 1:
        raise NotationError(f"there is no record format {quote(version)}")
    game = choose_game(_field(data, "game", str), _field(data, "options", dict))
    moves, players = _field(data, "moves", list), _field(data, "players", dict)
    if not all(isinstance(move, str) for move in moves):
        raise NotationError("each of the 'moves' must be a string")
    forfeit = _field(data, "forfeit", dict, nullable=True)
    if forfeit is not None:
        forfeit = StoredForfeit(
            *(_field(forfeit, key, str) for key in StoredForfeit._fields)
        )
    return Fields(
        game,
        _read_start(game, _field(data, "start", str, nullable=True)),
        (_field(players, "X", str), _field(players, "O", str)),
        _field(data, "seed", int, nullable=True),
        moves,
        _field(data, "result", dict, nullable=True),
        forfeit,
        version >= 2 and _field(data, "agreed_draw", bool),
        _read_extras(data),
    )


def _read_extras(data: dict[str, Any]) -> Extras:
    """A field of another shape is someone else's, which format 1 says to ignore."""
    tags, seconds, round = (data.get(key) for key in Extras._fields)
    if not isinstance(tags, dict):
        tags = {}
    match seconds:
        case [list(x), list(o)] if all(
            type(each) in (int, float) and 0 <= each < 1e9 for each in x + o
        ):
            seconds = tuple(x), tuple(o)
        case _:
            seconds = None
    match round:
        case [int(seed), int(number)]:
            round = Round(seed, number)
        case _:
            round = None
    return Extras({k: v for k, v in tags.items() if isinstance(v, str)}, seconds, round)


def _parse(text: str | bytes) -> dict[str, Any]:
    if not isinstance(text, str | bytes):
        raise NotationError(f"a record is JSON text, not {quote(text)}")
    try:
        if isinstance(text, bytes):
            text = as_text(io.BytesIO(text)).read()
            text.encode()  # This refuses any bytes that were not UTF-8.
        fault = _beyond_limits(text)
        data = None if fault else json.loads(text.strip().lstrip(BOM))
    except json.JSONDecodeError as error:
        where = f"{error.msg.removesuffix(' at')} at character {error.colno}"
        if error.lineno > 1:
            where += f" of the record's line {error.lineno}"
        raise NotJSONError(f"not JSON, or cut short ({where})") from None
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


def game_chooser(given: Game[S] | None) -> GameChooser:
    return installed_game if given is None else functools.partial(matching_game, given)


def installed_game(name: str, options: dict[str, Any]) -> Game[Any]:
    return _by_name(name, json.dumps(options))


def matching_game(given: Game[S], name: str, options: dict[str, Any]) -> Game[S]:
    """Return the given game, unless the record is of another."""
    given_name, given_options = _identity(given)
    # Stored records of house rules may have the name that those inherit.
    if name not in (given_name, declared_name(given)):
        raise NotationError(f"the record is of {quote(name)}, not {quote(given_name)}")
    # A built-in game can be described in two ways: by a lexicon's name or its words.
    if options != given_options and not (
        name in GAMES and _by_name(name, json.dumps(options)) == given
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
def _by_name(name: str, options: str) -> Game[Any]:
    """Build a game once for a run of records, so that they share its lexicon."""
    if name not in GAMES and name not in plug_ins():
        raise UnknownGameError(
            f"{quote(name)} is not a built-in game ({', '.join(GAMES)}) or an "
            "installed one: read it with game=, or give the command --game GAME"
        )
    try:
        return make_game(name, **json.loads(options))
    except ArgumentError as error:
        if name in GAMES:
            raise
        raise UnknownGameError(printable(str(error))) from None


def _read_start(game: Game[S], text: str | None) -> S | None:
    if text is None:
        return None
    if parse_state := getattr(game, "parse_state", None):
        start: S = parse_state(text)
        return start
    raise NotationError("the record has a start, and the game has no parse_state")


def check_result(stored: dict[str, Any] | None, outcome: Outcome | None) -> None:
    """Compare the winner and the scores. A game is free to reword its reasons."""
    replayed = outcome.to_dict() if outcome else None
    if stored is None or replayed is None:
        agrees = stored is replayed
    else:
        agrees = all(stored.get(key) == replayed[key] for key in ("winner", "scores"))
    if not agrees:
        truth = outcome or "an unfinished game"
        raise NotationError(f"the stored result is not what the moves give: {truth}")
