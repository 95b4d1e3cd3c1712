"""What the built-in bots have in common."""

import functools
from collections.abc import Callable
from random import Random
from typing import Any, cast

import attrs

from pencilgames._core.checks import check_count, check_seconds
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, S

_BUDGET_CHECKS: dict[str, Callable[[str, object], None]] = {
    "seconds": check_seconds,
    **dict.fromkeys(("depth", "simulations", "max_nodes"), check_count),
}


class BuiltInBot:
    """Their common type. It lets a type checker see that a dict of them holds bots."""

    __slots__ = ()

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        raise NotImplementedError

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(cast(Any, type(self))):
            value = getattr(self, field.name)
            if field.name in _BUDGET_CHECKS and value is not field.default:
                _BUDGET_CHECKS[field.name](field.name, value)

    def __repr__(self) -> str:
        arguments = [
            f"{field.name}={getattr(self, field.name)!r}"
            for field in attrs.fields(cast(Any, type(self)))
            if getattr(self, field.name) != field.default
        ]
        return f"{type(self).__name__}({', '.join(arguments)})"


def check_unfinished(game: Game[S], state: S) -> None:
    if game.outcome(state):
        raise ArgumentError("the game is over, so there is no move to choose")


@functools.singledispatch
def prepare(bot: object, game: object) -> None:
    """Do any slow set-up that a bot needs for a new game, before its clock starts."""
