"""What a game of words tells the tools about the words that people know or avoid."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import Any

import attrs

from pencilgames._core.protocol import Game, S

# A wrapper's game or state is looked for this many levels down, among this many values.
_LEVELS_TO_SEARCH = 3
_VALUES_TO_SEARCH = 32


@attrs.frozen
class WordCustoms:
    """A game's customs. Its class and its states' class have them as `_word_customs`.

    With no arguments, these are the customs of any other game.

    Attributes:
        avoided: Moves that are legal, but that we never suggest or play by choice.
        familiar: The name of the vocabulary that people know, if the game has one.
        bundled: The names of the vocabularies that need no file.
        read_vocabulary: Loads the vocabulary of a name or a path, in an encoding.
    """

    avoided: frozenset[str] = frozenset()
    familiar: str | None = None
    bundled: tuple[str, ...] = ()
    read_vocabulary: Callable[[str, str | None], Iterable[str]] | None = None

    def offered(self, legal: Sequence[str]) -> list[str]:
        """Leave out the avoided moves, unless that would leave none."""
        return [move for move in legal if move not in self.avoided] or list(legal)


_NO_CUSTOMS = WordCustoms()


def customs_of(game: Game[S]) -> WordCustoms:
    """Find the customs of a game, or of the game that it wraps.

    Unlike a game's data, its customs hold under any house rules. A wrapper need not
    pass on private members, so they are also looked for in what it and its states hold.
    """
    values: list[object] = [game, game.initial_state()]
    for _ in range(_LEVELS_TO_SEARCH):
        for value in values:
            if customs := _declared_by(value):
                return customs
        held = itertools.chain.from_iterable(map(_values_held_by, values))
        values = list(itertools.islice(held, _VALUES_TO_SEARCH))
    return _NO_CUSTOMS


def familiar_vocabulary(game: Game[S]) -> str | None:
    """The name of the vocabulary that people know, if the game has one.

    A wrapper has none, because it may lack the `known_moves` of the game inside it.
    """
    customs = _declared_by(game)
    return customs.familiar if customs else None


def familiar_moves(game: Any) -> Set[str]:
    """The moves that people know. There are none if the game doesn't say."""
    vocabulary = familiar_vocabulary(game)
    return game.known_moves(vocabulary) if vocabulary else frozenset()


def _declared_by(value: object) -> WordCustoms | None:
    return getattr(type(value), "_word_customs", None)


def _values_held_by(value: object) -> Iterator[object]:
    """Yield the items of a tuple, or the attributes of any other object."""
    if isinstance(value, tuple):
        yield from value
        return
    yield from getattr(value, "__dict__", {}).values()
    for name in getattr(type(value), "__slots__", ()):
        yield getattr(value, name, None)
