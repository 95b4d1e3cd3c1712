"""The `Game` protocol and the values that cross it."""

import enum
from abc import abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from pencilgames._base.errors import ArgumentError, check_choice

S = TypeVar("S")


class Player(enum.StrEnum):
    """One of the two seats. A player is also the string `"X"` or `"O"`."""

    X = "X"
    O = "O"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return O if self is X else X


# Looking a member up on its enum is slow enough to show in a playout.
X = Player.X
O = Player.O


def as_player(value: str) -> Player:
    """Take `"X"` or `"O"` for the player of that name."""
    if isinstance(value, Player):
        return value
    check_choice("a player", value, ("X", "O"))
    return Player(value)


def _as_winner(value: str | None) -> Player | None:
    return None if value is None else as_player(value)


def _as_scores(value: Sequence[float] | None) -> tuple[float, float] | None:
    if value is None:
        return None
    if len(value) != 2:
        raise ArgumentError("scores must be two numbers: X's, then O's")
    return value[0], value[1]


@attrs.frozen
class Outcome:
    """How a game ended.

    Attributes:
        winner: The winner, or `None` for a draw.
        reason: A short code such as `"line"`. Each game's page lists its codes.
        scores: X's points, then O's, in a game that counts points.
    """

    winner: Player | None = attrs.field(converter=_as_winner)
    reason: str = attrs.field(default="", kw_only=True)
    scores: tuple[float, float] | None = attrs.field(
        default=None, kw_only=True, converter=_as_scores
    )

    def value(self, player: Player) -> int:
        """Return 1 if `player` won, -1 if they lost and 0 for a draw."""
        player = as_player(player)
        if self.winner is None:
            return 0
        return 1 if self.winner is player else -1

    def __str__(self) -> str:
        result = "Draw" if self.winner is None else f"{self.winner} wins"
        if self.scores is None:
            return result
        first, second = self.scores[::-1] if self.winner is O else self.scores
        return f"{result} {first}-{second}"


@runtime_checkable
class Game(Protocol[S]):
    """The rules of a finite two-player game with no chance and nothing hidden.

    These five methods are all that a game needs. A state, `S`, is immutable,
    hashable and picklable. A move is its own notation, a plain string.
    """

    __slots__ = ()

    @abstractmethod
    def initial_state(self) -> S:
        """Return the state before the first move."""

    @abstractmethod
    def current_player(self, state: S, /) -> Player:
        """Return whose turn it is. Turns need not alternate."""

    @abstractmethod
    def legal_moves(self, state: S, /) -> Sequence[str]:
        """Return the moves in a fixed order: none exactly when the game is over."""

    @abstractmethod
    def apply_move(self, state: S, move: str, /) -> S:
        """Return the state after `move`, or raise `IllegalMoveError`."""

    @abstractmethod
    def outcome(self, state: S, /) -> Outcome | None:
        """Return how the game ended, or `None` while it goes on."""


Bot: TypeAlias = Callable[[Any, S, Random], str]
"""A callable `(game, state, rng)` that returns a legal move.

The game is typed `Any` so that a bot written for one game passes a type checker.
"""
