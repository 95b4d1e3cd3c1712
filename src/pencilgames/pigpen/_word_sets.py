"""Sets of a lexicon's words as integers, so that one AND tests every word at once."""

import functools
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import compress
from typing import Any, SupportsIndex, overload

from pencilgames._core.frozen_map import FrozenMap
from pencilgames.pigpen._board import LETTERS, PASS

_NO_LETTER = " "
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class WordIndex:
    """Ready-made sets of moves, in which bit `n` stands for `moves[n]`.

    Attributes:
        words: The words, as a plain set.
        moves: The words in alphabetical order, then the pass.
        pass_bit: The set that holds the pass alone.
        longer_than: For each length up to nine, the words that are longer.
        short_words: The words of up to three letters.
        fitting: For each of the first nine letter positions and each set of
            occupied cells, the words whose letter there is free, or that are shorter.
        openings: The legal first words, with and without lapping, once known.
    """

    def __init__(self, words: Sequence[str], members: Set[str], bundled: bool) -> None:
        self.words = members
        self.moves = (*words, PASS)
        self.pass_bit = 1 << len(words)
        rows = "".join([word[:10].ljust(10, _NO_LETTER) for word in reversed(words)])
        columns = [rows[position::10].encode() for position in range(10)]
        self.longer_than = [_words_with(LETTERS, column) for column in columns]
        self.short_words = self.pass_bit - 1 - self.longer_than[3]
        self.fitting: Sequence[Sequence[int] | Mapping[int, int]]
        self.fitting = [_Fitting(column) for column in columns[:9]]
        if bundled:
            # Lists are faster, but cost 180 kB even for one word, and a file of records
            # can hold thousands of lexicons.
            self.fitting = [[each[n] for n in range(512)] for each in self.fitting]
        self.openings: dict[bool, int] = {}

    @functools.cached_property
    def identity(self) -> Mapping[str, str]:
        """The map from each move to itself."""
        return FrozenMap({move: move for move in self.moves})


def _words_with(letters: str, column: bytes) -> int:
    """The words that have one of these letters in this column."""
    alphabet = LETTERS + _NO_LETTER
    digits = "".join("1" if letter in letters else "0" for letter in alphabet)
    return int(column.translate(bytes.maketrans(alphabet.encode(), digits.encode())), 2)


class _Fitting(dict[int, int]):
    """For each set of letters, the words with none of them in one column."""

    __slots__ = ("_column",)

    def __init__(self, column: bytes) -> None:
        self._column = column

    def __missing__(self, letters: int) -> int:
        if others := letters & letters - 1:
            words = self[others] & self[letters - others]
        else:
            taken = LETTERS[letters.bit_length() - 1] if letters else ""
            words = (1 << len(self._column)) - 1 - _words_with(taken, self._column)
        self[letters] = words
        return words


def flags(chosen: int) -> bytes:
    """A 0 or a 1 for each move in order, as far as the last one that a set has."""
    return f"{chosen:b}"[::-1].encode().translate(_DIGIT_VALUES)


def members(chosen: int) -> list[int]:
    """The numbers of the moves in a set, from the last to the first."""
    if chosen.bit_count() > 24:
        return list(compress(range(chosen.bit_length()), flags(chosen)))[::-1]
    found = []
    while chosen:
        found.append(highest := chosen.bit_length() - 1)
        chosen ^= 1 << highest
    return found


@functools.lru_cache(maxsize=4)
def known_bits(known: frozenset[str], all_moves: tuple[str, ...]) -> int:
    return int("".join("01"[move in known] for move in reversed(all_moves)), 2)


@functools.total_ordering
class Moves(Sequence[str]):
    """A stand-in for the tuple of the moves that a bit set picks.

    Listing a hundred words costs as much as the rest of a turn, and a playout wants
    only one of them. So `len`, `in` and indexing work on the bits, and every other
    operation is passed on to a real tuple.
    """

    __slots__ = ("_all", "_count", "bits")

    def __init__(self, all_moves: tuple[str, ...], chosen: int) -> None:
        self._all = all_moves
        self.bits = chosen
        self._count = chosen.bit_count()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        return compress(self._all, flags(self.bits))

    def mask_over(self, all_moves: tuple[str, ...]) -> bytes | None:
        """A 0 or a 1 for each of the game's moves, unless they are not ours."""
        if all_moves is not self._all:
            return None
        return flags(self.bits).ljust(len(all_moves), b"\0")

    def among(self, known: frozenset[str]) -> "Moves":
        """Those of the moves that are in a vocabulary."""
        return Moves(self._all, self.bits & known_bits(known, self._all))

    def __contains__(self, move: object) -> bool:
        if type(move) is not str:
            return move in tuple(self)
        # The words are sorted, and the pass comes after them.
        last = len(self._all) - 1
        at = last if move == self._all[last] else bisect_left(self._all, move, 0, last)
        return self._all[at] == move and bool(self.bits >> at & 1)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if type(index) is not int or not 0 <= index < self._count:
            return tuple(self)[index]
        # In binary the last move comes first. Once the ones of all the later moves are
        # blanked out, the first one that is left stands for the move that we want.
        digits = bin(self.bits).replace("1", "0", self._count - 1 - index)
        return self._all[len(digits) - 1 - digits.index("1")]

    def __reversed__(self) -> Iterator[str]:
        return reversed(tuple(self))

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        return tuple(self).index(value, start, self._count if stop is None else stop)

    def __add__(self, other: Any) -> Any:
        return tuple(self) + other

    def __radd__(self, other: Any) -> Any:
        return other + tuple(self) if isinstance(other, tuple) else NotImplemented

    def __mul__(self, times: SupportsIndex) -> tuple[str, ...]:
        return tuple(self) * times

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other

    def __lt__(self, other: Any) -> Any:
        return tuple(self) < other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
