"""Optional protocols that a game may meet besides `Game`.

The tools look for these members and use the ones that they find. A game need not
inherit from anything here.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from pencilgames._base.protocol import Game, S

__all__ = [
    "Evaluated",
    "FullGame",
    "Named",
    "Notated",
    "Observable",
    "Planes",
    "Symmetric",
    "Worded",
]

_S_contra = TypeVar("_S_contra", contravariant=True)

Planes: TypeAlias = Sequence[Sequence[Sequence[int]]]
"""Zeros and ones, indexed by plane, row and column."""


@runtime_checkable
class Named(Protocol):
    """A game that says what it is, so that its records can be told apart."""

    @property
    def name(self) -> str:
        """The game's name in records and on the command line."""

    @property
    def options(self) -> Mapping[str, Any]:
        """What sets this game apart from others of its name, as JSON values."""


@runtime_checkable
class Notated(Protocol[S]):
    """A game that reads typed moves, and reads and writes one-line positions."""

    def parse_move(self, text: str, /) -> str:
        """Return a move as `legal_moves` spells it, or raise `NotationError`."""

    def format_state(self, state: S, /) -> str:
        """Return the position as one line, without the game's options."""

    def parse_state(self, text: str, /) -> S:
        """Return the state that `format_state` wrote, or raise `NotationError`."""


@runtime_checkable
class Evaluated(Protocol[_S_contra]):
    """A game that can guess who is ahead."""

    def evaluate(self, state: _S_contra, /) -> float:
        """Return a finite number that is higher the better the mover stands."""


@runtime_checkable
class Observable(Protocol[_S_contra]):
    """A game that learning frameworks can play."""

    def all_moves(self) -> Sequence[str]:
        """Return every move that can ever be legal, in a fixed order."""

    def observe(self, state: _S_contra, /) -> Planes:
        """Return the state from the mover's side, always in the same shape."""


@runtime_checkable
class Symmetric(Protocol[S]):
    """A game in which different positions play alike."""

    def symmetries(self, state: S, /) -> Sequence[tuple[S, Mapping[str, str]]]:
        """Return each image of the state with its map of moves, the identity first.

        The map takes a move in `state` to the same move in the image.
        """


@runtime_checkable
class Worded(Protocol):
    """A game whose moves are words, so that a bot can be held to a vocabulary."""

    def known_moves(self, vocabulary: str | Iterable[str], /) -> Set[str]:
        """Return the moves open to a player who knows only `vocabulary`."""


@runtime_checkable
class FullGame(
    Game[S], Named, Notated[S], Evaluated[S], Observable[S], Symmetric[S], Protocol[S]
):
    """A game with every extra but `Worded`, as all the built-in games are."""
