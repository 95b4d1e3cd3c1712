"""What a game offers beyond the five methods: its extras, and its own knowledge."""

import functools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from types import MemberDescriptorType
from typing import Any, Generic, NamedTuple, TypeAlias

import attrs

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import SearchFactory

Opening: TypeAlias = tuple[str, ...]
# X's winning move, and the book that follows each of O's replies.
Book: TypeAlias = tuple[str, Mapping[str, "Book"]]

# A position that plays like another, with a map from the other's moves to its own.
Image: TypeAlias = tuple[S, Mapping[str, str]]

RULES = ("initial_state", "current_player", "legal_moves", "apply_move", "outcome")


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
        has_book: Whether the files include a book, which only a won game has.
    """

    package: str = ""
    variant: str | None = None
    make_search: SearchFactory[S] | None = None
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
        return self.variant and load_json(
            self.package, f"{self.variant}.{kind}.json.gz"
        )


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
        self.declared_name: str = getattr(game, "name", type(game).__name__)
        self.parse_move: Callable[[str], str] | None = find("parse_move")
        self.format_state: Callable[[S], str] | None = find("format_state")
        self.parse_state: Callable[[str], S] | None = find("parse_state")
        self.evaluate: Callable[[S], float] | None = find("evaluate")
        self.all_moves: Callable[[], Sequence[str]] | None = find("all_moves")
        self.observe: Callable[[S], Sequence[Sequence[Sequence[int]]]] | None
        self.observe = find("observe")
        self.known_moves: Callable[[str | Iterable[str]], Set[str]] | None
        self.known_moves = find("known_moves")

    @property
    def name(self) -> str:
        """The name in records. House rules must not be saved under the usual ones'."""
        is_inherited = self._overrides_since("name", RULES)
        return type(self._game).__name__ if is_inherited else self.declared_name

    @property
    def symmetries(self) -> Callable[[S], Sequence[Image[S]]] | None:
        """Only those declared for these very rules, as wrong ones spoil a proof."""
        game = self._game
        # A wrapper's `__getattr__` would find those of the game inside it.
        is_own = _definer(game, "symmetries") or "symmetries" in _own_attributes(game)
        if not is_own or self._overrides_since("symmetries", RULES):
            return None
        return getattr(game, "symmetries", None)

    @property
    def diagram(self) -> Callable[[S], object] | None:
        """A `diagram` method of the user's. Ours can draw only our own states."""
        method = getattr(self._game, "diagram", None)
        is_ours = str(getattr(method, "__module__", "")).startswith("pencilgames.")
        return method if callable(method) and not is_ours else None

    @property
    def has_built_in_rules(self) -> bool:
        """Whether it is a built-in game, or a subclass that changes no rule."""
        is_ours = _definer(self._game, "_knowledge") is not None
        return is_ours and not self._overrides_since("_knowledge", RULES)

    @property
    def observe_with(self) -> Callable[[S, Any], Any] | None:
        """What a built-in game's `observe` calls, which can also give bytes."""
        is_usual = self.has_built_in_rules and not self._overrides_since(
            "_knowledge", ["observe"]
        )
        return getattr(self._game, "_observe", None) if is_usual else None

    @property
    def knowledge(self) -> Knowledge[S]:
        """The data and the search that go with a built-in game's rules."""
        if not self.has_built_in_rules:
            return Knowledge()
        knowledge: Knowledge[S] = operator.methodcaller("_knowledge")(self._game)
        if self._overrides_since("_knowledge", ["evaluate"]):
            # A game's own search would ignore the new evaluation.
            return attrs.evolve(knowledge, make_search=None)
        return knowledge

    def _overrides_since(self, member: str, methods: Iterable[str]) -> bool:
        """Whether the game inherits a member, but overrides one of these methods."""
        parent, own = _definer(self._game, member), _own_attributes(self._game)
        is_field = isinstance(getattr(parent, member, None), MemberDescriptorType)
        if parent is None or is_field or member in own:
            return False
        for name in methods:
            usual = getattr(parent, name, None)
            if usual is None or getattr(usual, "__isabstractmethod__", False):
                continue
            definer = _definer(self._game, name)
            if name in own or (definer and not issubclass(parent, definer)):
                return True
        return False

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


def _definer(game: object, member: str) -> type | None:
    """The class from which a game gets a member."""
    return next((each for each in type(game).__mro__ if member in vars(each)), None)


def _own_attributes(game: object) -> Mapping[str, object]:
    return getattr(game, "__dict__", {})
