"""What a built-in game knows beyond its rules, in the form that the tools ask for.

A game offers this through a method called `_knowledge`. For any other game the tools
fall back on the five methods of the protocol.
"""

import functools
import itertools
from collections.abc import Callable, Iterator, Set
from typing import Any, NamedTuple, Protocol

from pencilgames._core.budget import Budget
from pencilgames._core.protocol import Player

# The score of a position that is proved to be won. No evaluation reaches it.
WIN = 1e12


class Guess(NamedTuple):
    """The best line that a search to some depth has found, and its score."""

    line: tuple[str, ...]
    score: float
    depth: int


class Search(Protocol):
    """Searches one game's unfinished positions, and remembers what it has proved."""

    def decide(self, state: Any) -> tuple[Player | None, str]:
        """Return the winner with best play, and a move that keeps that result."""

    def stubborn_moves(self, state: Any, winner: Player | None) -> Iterator[str]:
        """Yield a few moves that keep a draw, or that hold out longest in a loss."""


class FastSearch(Search, Protocol):
    """A game's own search, which can also look ahead where it can prove nothing."""

    def guesses(self, state: Any) -> Iterator[Guess]:
        """Yield ever better guesses until the budget stops it. The first is free."""

    def loses(self, state: Any, move: str) -> bool:
        """Prove whether a move loses. `guesses` then avoids it, unless they all do."""


def guess_to_depth(search: FastSearch, state: Any, depth: int) -> Guess:
    """A guess for a fixed amount of work, which is therefore always the same."""
    guesses = itertools.takewhile(
        lambda guess: guess.depth <= depth, search.guesses(state)
    )
    return list(guesses)[-1]


# Is given a budget, and for a bot with a vocabulary, its seat and its words.
MakeSearch = Callable[[Budget, tuple[Player, Set[str]] | None], FastSearch]


class Knowledge(NamedTuple):
    """Where a game's shipped data is, if it has any, and its own search."""

    package: str
    variant: str | None
    make_search: MakeSearch | None = None

    def shipped(self, kind: str) -> Any:
        """Load the `"book"`, the `"exam"` or the `"openings"`, or return `None`."""
        return self.variant and _load(self.package, f"{self.variant}.{kind}.json.gz")


@functools.lru_cache(maxsize=32)
def _load(package: str, name: str) -> Any:
    # These are slow to import, and `import pencilgames` must not be.
    import gzip
    import json
    from importlib.resources import files

    path = files(package) / "data" / name
    return json.loads(gzip.decompress(path.read_bytes())) if path.is_file() else None
