"""Games by name: the built-in ones, which only this module names, and plug-ins."""

import contextlib
import itertools
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, cast, overload

import attrs

from pencilgames._core.abilities import saved_name
from pencilgames._core.checks import check_is_game
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import Game
from pencilgames._text.display import printable
from pencilgames._text.typed import did_you_mean, letters_and_digits
from pencilgames.extras import FullGame
from pencilgames.ox_layers import OXLayers
from pencilgames.pigpen import Pigpen
from pencilgames.tictactoe import TicTacToe

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GAMES: dict[str, type[Pigpen | OXLayers | TicTacToe]] = {
    "pigpen": Pigpen,
    "ox-layers": OXLayers,
    "tictactoe": TicTacToe,
}
_OTHER_NAMES = {
    "pigpentictactoe": "pigpen",
    "oxlayer": "ox-layers",
    "classictictactoe": "tictactoe",
    "ticktacktoe": "tictactoe",
    "noughtsandcrosses": "tictactoe",
}
_PLUG_IN_GROUP = "pencilgames.games"


def built_in_name(typed: str) -> str | None:
    """Return the proper name of a built-in game in any spelling, or else `None`."""
    names = {letters_and_digits(name): name for name in GAMES} | _OTHER_NAMES
    return names.get(letters_and_digits(typed))


def plug_ins() -> "dict[str, list[EntryPoint]]":
    """The entry points of the installed games, by name. None of them is loaded."""
    from importlib.metadata import distributions  # Slow, and seldom needed.

    by_package: dict[str, Iterable[EntryPoint]] = {}
    for package in distributions():
        # One package's damaged metadata must not hide the games of the others.
        with contextlib.suppress(TypeError, ValueError, KeyError, OSError):
            if entries := package.entry_points.select(group=_PLUG_IN_GROUP):
                # Of two copies of a package, Python imports the first on its path.
                by_package.setdefault(package.name, entries)
    found: dict[str, list[EntryPoint]] = {}
    for entry in itertools.chain(*by_package.values()):
        if not built_in_name(entry.name):
            found.setdefault(entry.name, []).append(entry)
    return found


def standard_name(typed: object) -> str:
    """Return the proper name of the built-in or installed game that was typed.

    An unknown name raises `ArgumentError`, which lists the known ones.
    """
    text = typed if isinstance(typed, str) else ""
    if name := built_in_name(text):
        return name
    installed = sorted(plug_ins())
    alike = [n for n in installed if letters_and_digits(n) == letters_and_digits(text)]
    if text in installed:
        return text
    if len(alike) == 1:
        return alike[0]
    known = [*GAMES, *installed]
    raise ArgumentError(
        f"unknown game {quote(typed)}{did_you_mean(text, known)}: "
        f"the game must be one of {', '.join(map(repr, known))}"
    )


def option_names(name: str) -> list[str]:
    """The options that a built-in game takes."""
    return [field.name for field in attrs.fields(GAMES[name]) if field.init]


def build_users_game(
    name: str, load: Callable[[], Callable[..., Game[Any]]], options: Mapping[str, Any]
) -> Game[Any]:
    """Load a game's class and call it. Any failure is an `ArgumentError`."""
    from pencilgames._system.tracebacks import summary, traceback_text  # Seldom needed.

    try:
        game = load()(**options)
        check_is_game(game)
    except (Exception, SystemExit) as error:
        is_worded = isinstance(error, ArgumentError)
        cause = printable(str(error) if is_worded else summary(traceback_text(error)))
        raise ArgumentError(f"can't make the game {name}: {cause}") from error
    return game


def _make_plug_in(name: str, options: Mapping[str, Any]) -> Game[Any]:
    entries = plug_ins()[name]
    sources = sorted({entry.value for entry in entries})
    if len(sources) > 1:
        raise ArgumentError(
            f"two installed games are called {name}, {' and '.join(sources)}: "
            "uninstall one"
        )
    game = build_users_game(name, entries[0].load, options)
    own_name = saved_name(game)
    if own_name != name:
        raise ArgumentError(
            f"the game that is installed as {quote(name)} calls itself "
            f"{quote(own_name)}: the entry point's name must equal game.name"
        )
    return game


@overload
def make_game(name: Literal["pigpen"], /, **options: Any) -> Pigpen: ...
@overload
def make_game(name: Literal["ox-layers"], /, **options: Any) -> OXLayers: ...
@overload
def make_game(name: Literal["tictactoe"], /, **options: Any) -> TicTacToe: ...
@overload
def make_game(name: str, /, **options: Any) -> FullGame[Any]: ...
def make_game(name: str, /, **options: Any) -> FullGame[Any]:
    """Build a built-in or installed game from its name and options.

    For each built-in game, `make_game(game.name, **game.options) == game`.

    Args:
        name: `"pigpen"`, `"ox-layers"`, `"tictactoe"` or the name of an installed
            plug-in. Letter case, spaces and punctuation are ignored.
        **options: The keyword arguments of that game's class.

    Returns:
        The game. A plug-in may lack some of the extras of `FullGame`.

    Raises:
        ArgumentError: A name or value is unknown, or the plug-in can't be loaded.

    Examples:
        >>> from pencilgames import make_game
        >>> make_game("ox-layers", first_move_sends=False)
        OXLayers(first_move_sends=False)
    """
    name = standard_name(name)
    if name not in GAMES:
        return cast(FullGame[Any], _make_plug_in(name, options))
    known = option_names(name)
    for option in options:
        if option not in known:
            right = f"its options are {', '.join(known)}" if known else "it has none"
            raise ArgumentError(f"{name} has no option {quote(option)}: {right}")
    return GAMES[name](**options)
