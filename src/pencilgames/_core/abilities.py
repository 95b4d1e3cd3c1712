"""What a game offers beyond the five methods: its extras, and its own knowledge."""

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any, Generic, NamedTuple, TypeAlias

import attrs

from pencilgames._core.errors import ArgumentError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import SearchFactory

Opening: TypeAlias = tuple[str, ...]
# X's winning move, and the book that follows each of O's replies.
Book: TypeAlias = tuple[str, Mapping[str, "Book"]]

# A position that plays like another, with a map from the other's moves to its own.
Image: TypeAlias = tuple[S, Mapping[str, str]]


class SolvedLine(NamedTuple):
    """The moves that reach a position, its winner, and the moves that keep that."""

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


def refusing_nan(guess: Callable[[S], float]) -> Callable[[S], float]:
    """Wrap an evaluation, since NaN would lose every comparison in silence."""

    def evaluate(state: S) -> float:
        value = guess(state)
        if value != value:
            raise ArgumentError(f"evaluate gave NaN for the state {state!r}")
        return value

    return evaluate


class Abilities(Generic[S]):
    """A game's optional methods, with `None` for each one that it lacks.

    They are looked up one by one, because a user's game may have only part of a
    protocol in `extras`.
    """

    def __init__(self, game: Game[S]) -> None:
        def find(method: str) -> Any:
            return getattr(game, method, None)

        self._game = game
        self.name: str = getattr(game, "name", type(game).__name__)
        self.parse_move: Callable[[str], str] | None = find("parse_move")
        self.format_state: Callable[[S], str] | None = find("format_state")
        self.parse_state: Callable[[str], S] | None = find("parse_state")
        self.evaluate: Callable[[S], float] | None = find("evaluate")
        self.all_moves: Callable[[], Sequence[str]] | None = find("all_moves")
        self.observe: Callable[[S], Sequence[Sequence[Sequence[int]]]] | None
        self.observe = find("observe")
        self.symmetries: Callable[[S], Sequence[Image[S]]] | None = find("symmetries")
        self.known_moves: Callable[[str | Iterable[str]], Set[str]] | None
        self.known_moves = find("known_moves")

    @property
    def knowledge(self) -> Knowledge[S]:
        """A built-in game's data and search. A subclass may have other rules."""
        method = vars(type(self._game)).get("_knowledge")
        return method(self._game) if method else Knowledge()

    @property
    def options(self) -> dict[str, Any]:
        """The game's options. They can hold a whole lexicon, so are read on demand."""
        return dict(getattr(self._game, "options", {}))

    def standard_spelling(self, move: str) -> str:
        """Spell a move that the game has accepted as `legal_moves` spells it."""
        if self.parse_move:
            move = self.parse_move(move)
        # A subclass of str, such as NumPy's, might not survive a pickle.
        return move if type(move) is str else str.__str__(move)
