"""What the bots share: a vocabulary, a clock and a repr."""

import math
import time
from collections.abc import Iterable, Sequence, Set
from typing import Any, Generic, TypeAlias

import attrs

from pencilgames._base.errors import ArgumentError, quote
from pencilgames._base.protocol import Game, S

Vocabulary: TypeAlias = str | Iterable[str] | None


def frozen_vocabulary(words: Vocabulary) -> Vocabulary:
    """Keep a name or a hashable set, and copy any other collection of words."""
    if words is None or isinstance(words, str):
        return words
    if not isinstance(words, Iterable):
        raise ArgumentError(f"vocabulary must be a name or words, not {quote(words)}")
    if isinstance(words, Set) and type(words).__hash__ is not None:
        return words
    return tuple(words)


def seen_by_mover(game: Game[S], state: S, vocabulary: Vocabulary) -> Game[S]:
    """The game as a bot should search it. Refuses a finished one."""
    if game.outcome(state):
        raise ArgumentError("the game is over, so there is no move to choose")
    return game if vocabulary is None else _HeldToVocabulary(game, state, vocabulary)  # type: ignore[return-value]


class _HeldToVocabulary(Generic[S]):
    """A game in which one player keeps to known moves for as long as any is legal."""

    def __init__(self, game: Any, state: S, vocabulary: str | Iterable[str]) -> None:
        if not hasattr(game, "known_moves"):
            raise ArgumentError(f"{type(game).__name__} has no words for a vocabulary")
        self._game: Game[S] = game
        self._known = game.known_moves(vocabulary).__contains__
        self._player = game.current_player(state)
        # Symmetries are left out: a known move's image may be an unknown move.
        for name in (
            "initial_state",
            "current_player",
            "apply_move",
            "outcome",
            "evaluate",
        ):
            if hasattr(game, name):
                setattr(self, name, getattr(game, name))

    def legal_moves(self, state: S, /) -> Sequence[str]:
        moves = self._game.legal_moves(state)
        if self._game.current_player(state) != self._player:
            return moves
        return tuple(filter(self._known, moves)) or moves


def deadline_after(seconds: float | None) -> float:
    """When a time budget ends, on the `perf_counter` clock."""
    return math.inf if seconds is None else time.perf_counter() + seconds


def short_repr(bot: Any) -> str:
    """A call that rebuilds the bot, without the arguments left at their defaults."""
    arguments = [
        f"{field.name}={getattr(bot, field.name)!r}"
        for field in attrs.fields(type(bot))
        if getattr(bot, field.name) != field.default
    ]
    return f"{type(bot).__name__}({', '.join(arguments)})"
