"""What a built-in game knows beyond its rules: its shipped data and its own search.

A game offers this through a method called `_knowledge`. For any other game the tools
fall back on the five methods of the protocol.
"""

import functools
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, TypeAlias

import attrs

from pencilgames._core.protocol import Player, S
from pencilgames._core.search import SearchFactory

Opening: TypeAlias = tuple[str, ...]
# X's winning move, and the book that follows each of O's replies.
Book: TypeAlias = tuple[str, Mapping[str, "Book"]]


class SolvedLine(NamedTuple):
    """The moves that reach a position, its winner, and the moves that keep that."""

    moves: tuple[str, ...]
    winner: Player | None
    right_moves: tuple[str, ...]


@attrs.frozen
class Knowledge(Generic[S]):
    """With no arguments, it is the knowledge of a game that has none.

    Attributes:
        package: The package whose `data` folder holds the files.
        variant: The start of the files' names, or `None` if these rules have no files.
        make_search: Builds the game's own search, if it has one.
    """

    package: str = ""
    variant: str | None = None
    make_search: SearchFactory[S] | None = None

    def book(self) -> Book | None:
        book: Book | None = self._load("book")
        return book

    def solved_lines(self) -> list[SolvedLine]:
        return [
            SolvedLine(tuple(moves), Player(winner) if winner else None, tuple(right))
            for moves, winner, right in self._load("exam") or ()
        ]

    def level_openings(self) -> list[Opening]:
        return [tuple(moves) for moves in self._load("openings") or ()]

    def _load(self, kind: str) -> Any:
        return self.variant and load_json(
            self.package, f"{self.variant}.{kind}.json.gz"
        )


@functools.lru_cache(maxsize=32)
def load_json(package: str, name: str) -> Any:
    # These are slow to import, and `import pencilgames` must not be.
    import gzip
    import json
    from importlib.resources import files

    path = files(package) / "data" / name
    return json.loads(gzip.decompress(path.read_bytes())) if path.is_file() else None
