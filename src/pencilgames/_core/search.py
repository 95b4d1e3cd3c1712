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
    """Searches one game's unfinished positions, and remembers what it has proved."""

    def decide(self, state: _S_contra) -> tuple[Player | None, str]:
        """Return the winner with best play, and a move that keeps that result."""

    def stubborn_moves(self, state: _S_contra, winner: Player | None) -> Iterator[str]:
        """Yield a few moves that keep a draw, or that hold out longest in a loss."""


class FastSearch(Search[_S_contra], Protocol[_S_contra]):
    """A game's own search, which can also look ahead where it can prove nothing."""

    def guesses(self, state: _S_contra) -> Iterator[Guess]:
        """Yield ever better guesses until the budget stops it. The first is free."""

    def loses(self, state: _S_contra, move: str) -> bool:
        """Prove whether a move loses. `guesses` then avoids it, unless they all do."""


def guess_to_depth(search: FastSearch[S], state: S, depth: int) -> Guess:
    """Guess with a fixed amount of work, so that the answer is always the same."""
    guesses = search.guesses(state)
    return list(itertools.takewhile(lambda guess: guess.depth <= depth, guesses))[-1]


class Shortcuts(Protocol[_S_contra]):
    """What an evaluation can tell a search without any move's being played."""

    @property
    def evaluate(self) -> Callable[[_S_contra], float]: ...

    def in_order(self, state: _S_contra, legal: Sequence[str]) -> list[str]:
        """Sort these moves, with the most promising first."""

    def last_moves(self, state: _S_contra, legal: Sequence[str]) -> Iterator[str]:
        """Yield a few of these moves, among which is the best for a last ply."""

    def refutation(self, state: _S_contra, move: str, alpha: float) -> float | None:
        """The mover's score after a reply that holds it to alpha, if one is seen."""


class KnownMoves(NamedTuple):
    """The seat of a bot that has a vocabulary, and the moves that it can think of."""

    player: Player
    moves: frozenset[str]


# Builds a search from a budget. For a bot with a vocabulary, it also takes the bot's
# seat and words.
SearchFactory: TypeAlias = Callable[[Budget, KnownMoves | None], FastSearch[S]]


# Gives an evaluation's shortcuts, if it has any. `None` stands for the game's own.
ShortcutsFactory: TypeAlias = Callable[[object, KnownMoves | None], Shortcuts[S] | None]
