"""A position's legal moves, named only as they are asked for."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, overload

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


class Moves(Sequence[str]):
    """The moves that a bit set picks. It compares, hashes and prints as their tuple.

    Listing a hundred words costs as much as the rest of a turn, and a playout wants
    only one of them.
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
        return compress(self._all, digits.encode().translate(_DIGIT_VALUES))

    def __reversed__(self) -> Iterator[str]:
        return reversed(tuple(self))

    def index(self, value: Any, start: int = 0, stop: int | None = None) -> int:
        return tuple(self).index(value, start, self._count if stop is None else stop)

    def __contains__(self, move: object) -> bool:
        return move in tuple(self)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[str, ...]: ...
    def __getitem__(self, index: int | slice) -> str | tuple[str, ...]:
        if type(index) is not int or not 0 <= index < self._count:
            return tuple(self)[index]
        # Blank out the later moves' ones, and the first one left is this move's.
        digits = bin(self._chosen).replace("1", "0", self._count - 1 - index)
        return self._all[len(digits) - 1 - digits.index("1")]

    def __eq__(self, other: object) -> bool:
        return tuple(self) == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return repr(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple, (tuple(self),)
