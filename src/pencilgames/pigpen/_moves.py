"""A position's legal moves, looked up only as they are asked for."""

import functools
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, SupportsIndex, overload

DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


@functools.total_ordering
class Moves(Sequence[str]):
    """A stand-in for the tuple of the moves that a bit set picks.

    Listing a hundred words costs as much as the rest of a turn, and a playout wants
    only one of them. So `len`, `in` and indexing work on the bits, and every other
    operation is passed on to a real tuple.
    """

    __slots__ = ("_all", "_chosen", "_count")

    def __init__(self, all_moves: tuple[str, ...], chosen: int) -> None:
        self._all = all_moves
        self._chosen = chosen
        self._count = chosen.bit_count()

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[str]:
        digits = f"{self._chosen:b}"[::-1]
        return compress(self._all, digits.encode().translate(DIGIT_VALUES))

    def __contains__(self, move: object) -> bool:
        if type(move) is not str:
            return move in tuple(self)
        # The words are sorted, and the pass comes after them.
        last = len(self._all) - 1
        at = last if move == self._all[last] else bisect_left(self._all, move, 0, last)
        return self._all[at] == move and bool(self._chosen >> at & 1)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if type(index) is not int or not 0 <= index < self._count:
            return tuple(self)[index]
        # In binary the last move comes first. Once the ones of all the later moves are
        # blanked out, the first one that is left stands for the move that we want.
        digits = bin(self._chosen).replace("1", "0", self._count - 1 - index)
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
