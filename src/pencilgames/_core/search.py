"""The interfaces through which the general tools use a game's own search."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

from pencilgames._core.clock import Budget
from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Player, S

_S_contra = TypeVar("_S_contra", contravariant=True)

# The score of a position that is proved to be won. No evaluation reaches it.
WIN = 1e12


class EvaluationError(ArgumentError):
    """An evaluation gave NaN, which would lose every comparison in silence."""


def refusing_nan(evaluate: Callable[[S], float]) -> Callable[[S], float]:
    """Wrap an evaluation, so that it raises an error in place of giving NaN."""

    def checked(state: S) -> float:
        value = evaluate(state)
        if value != value:
            raise EvaluationError(f"evaluate gave NaN for the state {state!r}")
        return value

    return checked


class Guess(NamedTuple):
    """The best line that a search to some depth has found, and its score."""

    line: tuple[str, ...]
    score: float
    depth: int


class Search(Protocol[_S_contra]):
    """An exact search of one game's positions, which caches what it has proved."""

    def decide(self, state: _S_contra) -> tuple[Player | None, str]:
        """Return the winner with best play, and a move that keeps that result."""

    def stubborn_moves(self, state: _S_contra, winner: Player | None) -> Iterator[str]:
        """Yield a few moves that keep a draw, or that hold out longest in a loss."""


class FastSearch(Search[_S_contra], Protocol[_S_contra]):
    """A game's own search, which can also look ahead where it can prove nothing."""

    def guesses(self, state: _S_contra) -> Iterator[Guess]:
        """Yield the best line of ever deeper searches, until the budget runs out.

        The first guess is yielded even if the budget is already spent.
        """

    def loses(self, state: _S_contra, move: str) -> bool:
        """Prove whether a move loses. If so, later `guesses` avoid it if they can."""


def guess_to_depth(search: FastSearch[S], state: S, depth: int) -> Guess:
    """Return a search's best guess at this depth, which doesn't depend on time."""
    guesses = search.guesses(state)
    return list(itertools.takewhile(lambda guess: guess.depth <= depth, guesses))[-1]


class Shortcuts(Protocol[_S_contra]):
    """Faster ways for alpha-beta to order and prune moves, without playing them.

    Only some evaluations have these, such as a sum over Pigpen's grids.
    """

    @property
    def evaluate(self) -> Callable[[_S_contra], float]: ...

    def in_order(self, state: _S_contra, legal: Sequence[str]) -> list[str]:
        """Sort these moves, with the most promising first."""

    def last_moves(self, state: _S_contra, legal: Sequence[str]) -> Iterator[str]:
        """Yield a few legal moves that include the best, for a search's last ply."""

    def refutation(self, state: _S_contra, move: str, alpha: float) -> float | None:
        """Look for a reply that holds a move's score to `alpha` or less.

        Return the mover's score after that reply, or `None` if no such reply is found.
        """


class KnownMoves(NamedTuple):
    """The seat of a bot that has a vocabulary, and the moves that it can think of."""

    player: Player
    moves: frozenset[str]


# Builds a search from a budget. For a bot with a vocabulary, it also takes the bot's
# seat and words.
SearchFactory: TypeAlias = Callable[[Budget, KnownMoves | None], FastSearch[S]]


# Takes an evaluation, or `None` for the game's own, and returns its shortcuts if any.
ShortcutsFactory: TypeAlias = Callable[[object, KnownMoves | None], Shortcuts[S] | None]
