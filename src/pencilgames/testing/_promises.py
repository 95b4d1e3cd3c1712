"""Reporting a broken promise, with the moves that lead to it."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from pencilgames._core.errors import PencilGamesError

_MOST_MOVES_SHOWN = 100


class CheckError(PencilGamesError, AssertionError):
    """A game or a bot has broken a promise.

    `promise` and `moves` are kept as attributes.

    Args:
        promise: The promise, in words.
        moves: The moves from the initial state to where it was broken. If it was
            broken by a move, that one is the last.
        detail: What happened instead.
    """

    __module__ = "pencilgames.testing"

    def __init__(self, promise: str, moves: Sequence[str], detail: str) -> None:
        super().__init__(promise, tuple(moves), detail)
        self.promise = promise
        self.moves: tuple[str, ...] = tuple(moves)

    def __str__(self) -> str:
        shown = list(self.moves[:_MOST_MOVES_SHOWN])
        more = len(self.moves) - len(shown)
        where = f"{shown} and {more} more" if more else str(shown)
        lines = f"broken promise: {self.promise}", self.args[2]
        return "\n".join([*lines, f"after the moves {where}"])


class _UnmetError(Exception):
    pass


def require(condition: object, detail: str, *values: object) -> None:
    """Fail the enclosing `promise` block unless the condition holds.

    The values fill the `{}` in the detail of the message.
    """
    if not condition:
        raise _UnmetError(detail.format(*map(repr, values)))


def require_refused(error: type[Exception], call: Any, *arguments: object) -> None:
    with contextlib.suppress(error):
        call(*arguments)
        require(False, "it accepted {}", arguments[-1])


def require_repeated(first: object, second: object) -> None:
    """Fail the enclosing promise unless two calls gave equal answers."""
    require(first == second, "it gave {}, then {}", first, second)


@contextlib.contextmanager
def promise(words: str, moves: Sequence[str]) -> Iterator[None]:
    """Raise `CheckError` for a promise if the block fails a `require` or raises."""
    try:
        yield
    except _UnmetError as unmet:
        raise CheckError(words, moves, str(unmet)) from None
    except (Exception, SystemExit) as error:
        detail = f"it raised {type(error).__name__}: {error}"
        raise CheckError(words, moves, detail) from error
