"""The game that a record names, and the position that it starts from."""

import contextlib
import functools
import json
import weakref
from collections.abc import Callable, MutableMapping
from typing import Any, TypeAlias

from pencilgames._core.abilities import declared_name, options_of, saved_name
from pencilgames._core.checks import check_is_game
from pencilgames._core.errors import ArgumentError, NotationError, quote
from pencilgames._core.protocol import Game, S
from pencilgames._registry import GAMES, make_game, plug_ins
from pencilgames._text.display import printable

# A function that gives the game for a record's name and options.
GameChooser: TypeAlias = Callable[[str, dict[str, Any]], Game[Any]]


class UnknownGameError(NotationError):
    """A record is of a game that is not built in, installed or given."""


def identity(game: Game[S]) -> tuple[str, dict[str, Any]]:
    """Return a game's name and its options, as a record's JSON holds them."""
    try:
        return str(saved_name(game)), json.loads(json.dumps(options_of(game)))
    except (TypeError, ValueError) as error:
        message = f"the options of {saved_name(game)} are not JSON: {error}"
        raise ArgumentError(message) from None


def game_chooser(given: Game[S] | None) -> GameChooser:
    """Return the function that finds a record's game, which must be `given` if any."""
    if given is None:
        return installed_game
    check_is_game(given)
    return functools.partial(matching_game, given)


def installed_game(name: str, options: dict[str, Any]) -> Game[Any]:
    return _by_name(name, json.dumps(options))


def matching_game(given: Game[S], name: str, options: dict[str, Any]) -> Game[S]:
    """Return the given game, or raise if a record's name and options are not its."""
    given_name, given_options = identity(given)
    # Stored records of house rules may have the name that those inherit.
    if name not in (given_name, declared_name(given)):
        raise NotationError(f"the record is of {quote(name)}, not {quote(given_name)}")
    if options == given_options:
        return given
    # A built-in game can be described in two ways: by a lexicon's name or its words.
    if name in GAMES and _by_name(name, json.dumps(options)) == given:
        return given
    absent = object()
    differing = [
        quote(key)
        for key in sorted(options | given_options)
        if options.get(key, absent) != given_options.get(key, absent)
    ]
    raise NotationError(f"the record's game differs in {', '.join(differing)}")


def shared(make: Callable[..., Game[Any]]) -> Callable[..., Game[Any]]:
    """Cache a function that builds games, for as long as each game is in use.

    Records with the same options then share one game, and so one copy of its lexicon.
    """
    in_use: MutableMapping[object, Game[Any]] = weakref.WeakValueDictionary()

    # A reader that keeps no record would otherwise build the game again for each one.
    @functools.lru_cache(maxsize=2)
    def game_for(*key: str) -> Game[Any]:
        if (game := in_use.get(key)) is None:
            game = make(*key)
            with contextlib.suppress(TypeError):  # It may not allow weak references.
                in_use[key] = game
        return game

    return game_for


@shared
def _by_name(name: str, options: str) -> Game[Any]:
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


def write_start(game: Game[S], start: S) -> str | None:
    if start == game.initial_state():
        return None
    format_state = getattr(game, "format_state", None)
    if not (format_state and getattr(game, "parse_state", None)):
        raise ArgumentError("storing a start needs format_state and parse_state")
    return str(format_state(start))


def read_start(game: Game[S], text: str | None) -> S | None:
    if text is None:
        return None
    if parse_state := getattr(game, "parse_state", None):
        start: S = parse_state(text)
        return start
    raise NotationError("the record has a start, and the game has no parse_state")
