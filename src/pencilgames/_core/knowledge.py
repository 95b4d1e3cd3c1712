"""What ships with a built-in game's rules: its data files and its own search."""

import functools
import operator
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeAlias

import attrs

from pencilgames._core.abilities import has_built_in_rules, overrides_since
from pencilgames._core.errors import PencilGamesError
from pencilgames._core.protocol import Game, Opening, Player, S
from pencilgames._core.search import SearchFactory, ShortcutsFactory

# X's winning move, and the book that follows each of O's replies.
Book: TypeAlias = tuple[str, Mapping[str, "Book"]]


class SolvedLine(NamedTuple):
    """A solved position: its moves, its winner, and the moves that keep that result."""

    moves: tuple[str, ...]
    winner: Player | None
    right_moves: tuple[str, ...]


@attrs.frozen
class Knowledge(Generic[S]):
    """A built-in game's shipped data and its own search.

    A game offers this through a method called `_knowledge`. With no arguments, it is
    the knowledge of any other game, for which the tools use the five methods alone.

    Attributes:
        package: The package whose `data` folder holds the files.
        variant: The start of the files' names, or `None` if these rules have no files.
        make_search: Builds the game's own search, if it has one.
        shortcuts_for: Gives any faster ways to search with an evaluation.
        has_book: Whether the files include a book, which only a won game has.
    """

    package: str = ""
    variant: str | None = None
    make_search: SearchFactory[S] | None = None
    shortcuts_for: ShortcutsFactory[S] | None = None
    has_book: bool = True

    def book(self) -> Book | None:
        book: Book | None = self._load("book") if self.has_book else None
        return book

    def solved_lines(self) -> list[SolvedLine]:
        return [
            SolvedLine(tuple(moves), Player(winner) if winner else None, tuple(right))
            for moves, winner, right in self._load("exam") or ()
        ]

    def level_openings(self) -> list[Opening]:
        return [tuple(moves) for moves in self._load("openings") or ()]

    def _load(self, kind: str) -> Any:
        if self.variant is None:
            return None
        return load_json(self.package, f"{self.variant}.{kind}.json.gz")


def knowledge_of(game: Game[S]) -> Knowledge[S]:
    """Return a built-in game's data and search, or empty knowledge for other rules."""
    if not has_built_in_rules(game):
        return Knowledge()
    # The method is no part of `Game`, so it is called by name. See `Pigpen._knowledge`.
    knowledge: Knowledge[S] = operator.methodcaller("_knowledge")(game)
    if overrides_since(game, "_knowledge", ["evaluate"]):
        # A game's own search would ignore the new evaluation.
        return attrs.evolve(knowledge, make_search=None)
    return knowledge


def read_data(package: str, name: str) -> bytes:
    """Read one of the files that ship with the library."""
    from importlib.resources import files  # Slow to import.

    try:
        return (files(package) / "data" / name).read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        raise PencilGamesError(
            f"this copy of pencilgames lacks its file {package.replace('.', '/')}/data/"
            f"{name}: install it again, or bundle its data with your application"
        ) from None


@functools.lru_cache(maxsize=32)
def load_json(package: str, name: str) -> Any:
    # These are slow to import, and `import pencilgames` must not be.
    import gzip
    import json

    return json.loads(gzip.decompress(read_data(package, name)))
