"""A lexicon's words as bit sets, so that one AND tests every word at once."""

import functools
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import compress
from typing import Any, SupportsIndex, TypeAlias, overload

from pencilgames._core.frozen_map import FrozenMap
from pencilgames.pigpen._board import LETTERS, PASS

# For one position in a word, this maps a bit set of taken cells to the bit set of the
# words that need none of those cells there.
Fitting: TypeAlias = Sequence[int] | Mapping[int, int]

# The index holds a letter for each of the nine grids, and a tenth to show a lap.
_COLUMNS = 10
_NO_LETTER = " "
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
# Up to this size, a set is quicker to list one bit at a time than from its digits.
_FEW_MEMBERS = 24


class WordIndex:
    """Ready-made bit sets of a lexicon's moves, in which bit `n` is `moves[n]`.

    Attributes:
        words: The words, as a plain set.
        moves: The words in the order given, then the pass. The rules give them in
            alphabetical order.
        pass_bit: The set that holds the pass alone.
        longer_than: For each length up to nine, the words that are longer.
        short_words: The words of up to three letters.
        fitting: For each of the first nine letter positions and each set of
            occupied cells, the words whose letter there is free, or that are shorter.
        openings: A cache of the legal first words, by whether a word may lap.
    """

    def __init__(self, words: Sequence[str], members: Set[str], bundled: bool) -> None:
        self.words = members
        self.moves = (*words, PASS)
        self.pass_bit = 1 << len(words)
        # A column has every word's letter at one position. The last word comes first,
        # as its bit does in a binary numeral.
        rows = [word[:_COLUMNS].ljust(_COLUMNS, _NO_LETTER) for word in reversed(words)]
        table = "".join(rows).encode()
        columns = [table[position::_COLUMNS] for position in range(_COLUMNS)]
        self.longer_than = [_words_with(LETTERS, column) for column in columns]
        all_words = self.pass_bit - 1
        self.short_words = all_words - self.longer_than[3]
        self.fitting: Sequence[Fitting]
        self.fitting = [_LazyFitting(column) for column in columns[:9]]
        if bundled:
            # Lists are faster, so the bundled lexicons have them. Other lexicons don't,
            # as lists cost 180 kB even for one word, and a file of records can hold
            # thousands of lexicons.
            self.fitting = [
                [fitting[taken] for taken in range(512)] for fitting in self.fitting
            ]
        self.openings: dict[bool, int] = {}

    @functools.cached_property
    def identity(self) -> Mapping[str, str]:
        """The map from each move to itself."""
        return FrozenMap({move: move for move in self.moves})


def _words_with(letters: str, column: bytes) -> int:
    """Return the bit set of the words whose letter in a column is one of `letters`."""
    alphabet = LETTERS + _NO_LETTER
    digits = "".join("1" if letter in letters else "0" for letter in alphabet)
    to_digits = bytes.maketrans(alphabet.encode(), digits.encode())
    return int(column.translate(to_digits), 2)


class _LazyFitting(dict[int, int]):
    """Maps a bit set of taken cells to the words that need none of them in a column.

    Each entry is worked out on first use.
    """

    __slots__ = ("_column",)

    def __init__(self, column: bytes) -> None:
        self._column = column

    def __missing__(self, taken: int) -> int:
        if taken.bit_count() > 1:
            lowest = taken & -taken
            words = self[taken - lowest] & self[lowest]
        else:
            letter = LETTERS[taken.bit_length() - 1] if taken else ""
            all_words = (1 << len(self._column)) - 1
            words = all_words - _words_with(letter, self._column)
        self[taken] = words
        return words


def flags(chosen: int) -> bytes:
    """Expand a bit set to one byte, 0 or 1, for each bit from bit 0 to its highest."""
    lowest_first = f"{chosen:b}"[::-1]
    return lowest_first.encode().translate(_DIGIT_VALUES)


def members(chosen: int) -> list[int]:
    """List the numbers of the bits in a bit set, from the highest to the lowest."""
    if chosen.bit_count() > _FEW_MEMBERS:
        rising = list(compress(range(chosen.bit_length()), flags(chosen)))
        return rising[::-1]
    found = []
    while chosen:
        highest = chosen.bit_length() - 1
        found.append(highest)
        chosen ^= 1 << highest
    return found


@functools.lru_cache(maxsize=4)
def known_bits(known: frozenset[str], all_moves: tuple[str, ...]) -> int:
    """Return a vocabulary as a bit set, in which bit `n` is `all_moves[n]`."""
    digits = ["1" if move in known else "0" for move in reversed(all_moves)]
    return int("".join(digits), 2)


@functools.total_ordering
class Moves(Sequence[str]):
    """A lazy sequence of the moves in a bit set, which behaves as their tuple would.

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
        """Return a byte for each of `all_moves`: 1 if it is in this sequence, or 0.

        Return `None` if `all_moves` is not the tuple that the bit set refers to.
        """
        if all_moves is not self._all:
            return None
        return flags(self.bits).ljust(len(all_moves), b"\0")

    def among(self, known: frozenset[str]) -> "Moves":
        """Return the moves of this sequence that are also in a vocabulary."""
        return Moves(self._all, self.bits & known_bits(known, self._all))

    def __contains__(self, move: object) -> bool:
        if type(move) is not str:
            return move in tuple(self)
        # The words are sorted, and the pass comes after them.
        last = len(self._all) - 1
        if move == self._all[last]:
            number = last
        else:
            number = bisect_left(self._all, move, 0, last)
        return self._all[number] == move and bool(self.bits >> number & 1)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if type(index) is not int or not 0 <= index < self._count:
            return tuple(self)[index]
        # In binary the last move comes first. Once the 1s of all the later moves are
        # blanked out, the first 1 that is left stands for the move that we want.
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
