"""The library's errors, and helpers that word them."""

import re
import unicodedata
from typing import Any

_LONGEST_QUOTE = 40
_ESCAPE = re.compile(r"\\(?:\\|x(\w\w)|u(\w{4}))")
HOW_TO_END_A_GAME = "keep a move counter in the state, and call a draw at some limit"


class PencilGamesError(Exception):
    """The root of every error that the library raises on purpose."""

    # A traceback shows an error's module, so each error names its public one.
    __module__ = "pencilgames"


class IllegalMoveError(PencilGamesError, ValueError):
    """A move that can't be played. `str(error)` gives the cause in the game's words.

    Args:
        move: The move as it was given. It is kept as the attribute `move`.
        message: The cause, as a sentence for people.
        reason: A short code such as `"cell-taken"`. Each game's page lists its
            codes, and a later release may add more. It is kept as the attribute
            `reason`.
    """

    __module__ = "pencilgames"

    def __init__(self, move: object, message: str, *, reason: str = "illegal") -> None:
        super().__init__(message)
        self.move = move
        self.reason = reason

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.move, str(self)), self.__dict__


class NotationError(PencilGamesError, ValueError):
    """Text that can't be read: a move, a position, a word list or a record."""

    __module__ = "pencilgames"


class ArgumentError(PencilGamesError, ValueError):
    """An argument that can't be used, such as an unknown option or a foreign state."""

    __module__ = "pencilgames"


class ForfeitError(PencilGamesError):
    """A bot has failed in a known way, which its record gives without a traceback.

    `reason` is the forfeit's reason code, such as `"timeout"`.
    """

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(reason, message)
        self.reason = reason

    def __str__(self) -> str:
        return str(self.args[1])


def quote(value: object) -> str:
    """Return a short, one-line form of any value, which is safe to put in a message."""
    if isinstance(value, str):
        more = "..." if len(value) > _LONGEST_QUOTE else ""
        return _ESCAPE.sub(_restore_if_harmless, repr(value[:_LONGEST_QUOTE])) + more
    if value is None or isinstance(value, float):
        return repr(value)
    if isinstance(value, int) and value.bit_length() <= 64:
        return repr(value)
    return f"a value of type {type(value).__name__}"


def _restore_if_harmless(escape: re.Match[str]) -> str:
    """Undo `repr`'s escaping of the spaces and joiners that people's names have."""
    char = chr(int(escape[1] or escape[2] or "0", 16))
    is_harmless = char in "\u200c\u200d" or unicodedata.category(char) == "Zs"
    return char if is_harmless else escape[0]


def foreign_state(state: object, game: str) -> ArgumentError:
    """The error for a state that belongs to some other game."""
    kind = type(state)
    module = kind.__module__.removesuffix("._rules")
    return ArgumentError(f"expected a {game} state, not a {module}.{kind.__name__}")


def game_over(move: object) -> IllegalMoveError:
    """The error for any move in a finished game."""
    message = f"the game is over, so {quote(move)} can't be played"
    return IllegalMoveError(move, message, reason="game-over")


def how_to_install(extra: str) -> str:
    return f'the {extra} extra: run pip install "pencilgames[{extra}]"'


def missing_extra(feature: str, extra: str) -> ImportError:
    """The error for an optional dependency that is not installed."""
    return ImportError(f"pencilgames.{feature} needs {how_to_install(extra)}")
