"""Finding a game's optional members, where `getattr` alone would not be enough.

A subclass inherits its parent's name, symmetries and data, and they stop being true if
it changes the rules.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from types import MemberDescriptorType
from typing import Any, cast

from pencilgames._core.checks import check_that
from pencilgames._core.protocol import Game, S

RULES = ("initial_state", "current_player", "legal_moves", "apply_move", "outcome")


def declared_name(game: object) -> str:
    """The game's `name`, even an inherited one, or else that of its class."""
    return getattr(game, "name", type(game).__name__)


def saved_name(game: object) -> str:
    """Return the name that a game is saved under in records.

    A subclass that changes the rules gets its class's name, and not the one it
    inherits.
    """
    is_inherited = overrides_since(game, "name", RULES)
    return type(game).__name__ if is_inherited else declared_name(game)


def options_of(game: object) -> dict[str, Any]:
    return dict(getattr(game, "options", {}))


def observation_high_of(game: object) -> int:
    """Return the largest number in a game's planes, which must fit in 8 bits."""
    high: int = getattr(game, "observation_high", 1)
    is_right = type(high) is int and 1 <= high <= 127
    check_that("observation_high", high, is_right, "a whole number from 1 to 127")
    return high


def standard_spelling(game: object, move: str) -> str:
    """Spell a move that the game has accepted as `legal_moves` spells it."""
    if parse_move := getattr(game, "parse_move", None):
        move = parse_move(move)
    # A subclass of str, such as NumPy's, might not survive a pickle.
    return move if type(move) is str else str.__str__(move)


def symmetries_of(game: Game[S], state: S) -> Sequence[tuple[S, Mapping[str, str]]]:
    """Return the states that play like this one, each with a map of its moves.

    There are none unless the game has a `symmetries` method of its own.
    """
    return cast(Any, game).symmetries(state) if has_own_symmetries(game) else ()


def has_own_symmetries(game: object) -> bool:
    """Whether a game declares `symmetries` for the very rules that it plays by.

    Inherited symmetries may be wrong under house rules, and would then spoil a proof.
    """
    # A wrapper's `__getattr__` would find those of the game inside it.
    is_own = _definer(game, "symmetries") or "symmetries" in _own_attributes(game)
    is_given = is_own and getattr(game, "symmetries", None)
    return bool(is_given) and not overrides_since(game, "symmetries", RULES)


def users_diagram(game: Game[S]) -> Callable[[S], object] | None:
    """Return a game's `diagram` method if a user wrote it, and otherwise `None`.

    The built-in games' methods can draw only the built-in states.
    """
    method = getattr(game, "diagram", None)
    # Through a wrapper, the method belongs to the game inside it.
    definer = _definer(getattr(method, "__self__", None), "diagram")
    is_ours = definer is not None and "_knowledge" in vars(definer)
    return method if callable(method) and not is_ours else None


def has_built_in_rules(game: object) -> bool:
    """Whether a game is built in, or is a subclass of one that changes no rule."""
    is_ours = _definer(game, "_knowledge") is not None
    return is_ours and not overrides_since(game, "_knowledge", RULES)


def has_built_in_method(game: object, method: str) -> bool:
    """Whether a game has a built-in game's rules, and its version of this method."""
    is_kept = not overrides_since(game, "_knowledge", [method])
    return is_kept and has_built_in_rules(game)


def overrides_since(game: object, member: str, methods: Iterable[str]) -> bool:
    """Whether a subclass overrides any of `methods` while it inherits `member`.

    If so, the member was written for other methods, and may no longer be true.
    """
    parent = _definer(game, member)
    own = _own_attributes(game)
    is_field = isinstance(getattr(parent, member, None), MemberDescriptorType)
    if parent is None or is_field or member in own:
        return False
    for name in methods:
        usual = getattr(parent, name, None)
        if usual is None or getattr(usual, "__isabstractmethod__", False):
            continue
        definer = _definer(game, name)
        if name in own or (definer and not issubclass(parent, definer)):
            return True
    return False


def _definer(game: object, member: str) -> type | None:
    """The class from which a game gets a member."""
    return next((each for each in type(game).__mro__ if member in vars(each)), None)


def _own_attributes(game: object) -> Mapping[str, object]:
    return getattr(game, "__dict__", {})
