"""The `Game` protocol and the values that cross it."""

import enum
from abc import abstractmethod
from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

import attrs

from pencilgames._core.checks import check_choice
from pencilgames._core.errors import ArgumentError

S = TypeVar("S")

# No real game is this long, so one that gets here is taken never to end.
MAX_PLIES = 10_000
Opening: TypeAlias = tuple[str, ...]


class Player(enum.StrEnum):
    """One of the two seats. A player is also the string `"X"` or `"O"`.

    Examples:
        >>> from pencilgames import Player
        >>> Player.X.opponent == "O"
        True
    """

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


def as_player_or_none(value: str | None) -> Player | None:
    return None if value is None else as_player(value)


def _as_scores(value: Sequence[float] | None) -> tuple[float, float] | None:
    if value is None:
        return None
    if len(value) != 2:
        raise ArgumentError("scores must be two numbers: X's, then O's")
    return value[0], value[1]


@attrs.frozen
class Outcome:
    """How a game ended. Each argument is also an attribute.

    Args:
        winner: The winner, or `None` for a draw.
        reason: A short code such as `"line"`. Each game's page lists its codes.
        scores: X's points, then O's, in a game that counts points.

    Raises:
        ArgumentError: The winner is not a player, or there are not two scores.

    Examples:
        >>> from pencilgames import Outcome, Player
        >>> print(Outcome(Player.O, scores=(8, 9)))
        O wins 9-8
    """

    winner: Player | None = attrs.field(converter=as_player_or_none)
    reason: str = attrs.field(default="", kw_only=True)
    scores: tuple[float, float] | None = attrs.field(
        default=None, kw_only=True, converter=_as_scores
    )

    def value(self, player: Player | str) -> int:
        """Give the result from one player's side.

        Args:
            player: Whose side to take.

        Returns:
            1 if that player won, -1 if they lost, and 0 for a draw.

        Raises:
            ArgumentError: `player` is not `"X"` or `"O"`.
        """
        player = as_player(player)
        if self.winner is None:
            return 0
        return 1 if self.winner is player else -1

    def to_dict(self) -> dict[str, Any]:
        """Describe the outcome for JSON.

        Returns:
            The `"winner"`, the `"reason"` and the `"scores"`, as plain values.
        """
        return {
            "winner": None if self.winner is None else str(self.winner),
            "reason": self.reason,
            "scores": None if self.scores is None else list(self.scores),
        }

    def __str__(self) -> str:
        result = "Draw" if self.winner is None else f"{self.winner} wins"
        if self.scores is None:
            return result
        first, second = self.scores[::-1] if self.winner is O else self.scores
        return f"{result} {first}-{second}"


@runtime_checkable
class Game(Protocol[S]):
    """The rules of a finite two-player game with no chance and nothing hidden.

    These five methods are all that a game needs. `S` is the type of its states, which
    must be immutable, hashable and picklable. A move is a plain string.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> state = game.initial_state()
        >>> while moves := game.legal_moves(state):
        ...     state = game.apply_move(state, moves[0])
        ...
        >>> print(game.outcome(state))
        X wins
    """

    __slots__ = ()

    @abstractmethod
    def initial_state(self) -> S:
        """Start a game.

        Returns:
            The state before the first move.
        """

    @abstractmethod
    def current_player(self, state: S, /) -> Player:
        """Find out whose turn it is. Turns need not alternate.

        Args:
            state: The position.

        Returns:
            The player to move.
        """

    @abstractmethod
    def legal_moves(self, state: S, /) -> Sequence[str]:
        """List the moves that can be played.

        Args:
            state: The position.

        Returns:
            The moves, in a fixed order. There are none exactly when the game is over.
        """

    @abstractmethod
    def apply_move(self, state: S, move: str, /) -> S:
        """Play a move.

        Args:
            state: The position, which is left as it is.
            move: One of the legal moves.

        Returns:
            The position after the move.

        Raises:
            IllegalMoveError: The move can't be played.
        """

    @abstractmethod
    def outcome(self, state: S, /) -> Outcome | None:
        """Find out whether the game is over.

        Args:
            state: The position.

        Returns:
            How the game ended, or `None` while it goes on.
        """


Bot: TypeAlias = Callable[[Any, S, Random], str]
"""A callable `(game, state, rng)` that returns a legal move.

`S` is the type of the game's states. The game itself is typed `Any`, so that a bot
written for one game passes a type checker.
"""
