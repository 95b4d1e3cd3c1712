"""What every word of a lexicon would gain at once, under a sum over the mini-grids.

One large integer holds a 32-bit lane for each word. A word that doesn't lap puts at
most one letter in each grid, so its gain is a sum over the places on the route. Each
place has one such integer, and nine additions score the whole lexicon.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from operator import getitem

import attrs

from pencilgames._core.protocol import Player, X
from pencilgames.pigpen._board import LETTERS, MARKS, PASS

# Worths are whole numbers of units, so that their sums are exact in any order.
UNITS = 2**12
MOST_WORTH = 1000
# A lane holds this plus its word's gain, so its top bit is set unless that is negative.
ZERO = 2**31
# A word loses this much for each reason that it can't be played, which is more than any
# gain. Eleven such reasons still leave its lane above nothing.
_PENALTY = 2**27
_MOST_BYTES = 2**25


class WordLanes:
    """The lanes for one evaluation and one lexicon.

    Attributes:
        moves: The moves, in the order of their lanes.
        ones: A 1 in every lane.
        top_bits: The top bit of every lane.
    """

    def __init__(self, units_of: Callable[[int], int], moves: tuple[str, ...]) -> None:
        self.moves = moves
        self.ones = _lanes(b"\1" * len(moves))
        self.top_bits = ZERO * self.ones
        rows = "".join([move[:10].ljust(10) for move in moves]).encode()
        columns = [rows[place::10] for place in range(10)]
        having = [{c: _ones_where(column, c) for c in LETTERS} for column in columns]
        # For each length of route, the pass and the words that lap start penalised.
        is_pass = _ones_where(columns[0], PASS[0])
        self._starts = [
            self.top_bits - _PENALTY * (is_pass + sum(longer.values()))
            for longer in having
        ]
        most = max(9, _MOST_BYTES // (18 * (4 * len(moves) + 200)))
        self._gains = {
            player: [_Gains(units_of, player, each, most) for each in having[:9]]
            for player in Player
        }

    def gains(self, grids: Sequence[int], player: Player) -> int:
        """Each word's gain for a player, given the mini-grids along the route."""
        return sum(map(getitem, self._gains[player], grids), self._starts[len(grids)])

    def unpacked(self, lanes: int) -> Sequence[int]:
        data = lanes.to_bytes(4 * len(self.moves), sys.byteorder)
        unpacked = memoryview(data).cast("I")
        return unpacked if sys.byteorder == "little" else unpacked[::-1]

    def top_bits_of(self, words: Iterable[str]) -> int:
        return ZERO * _lanes(bytes(map(set(words).__contains__, self.moves)))


@attrs.define
class _Gains(dict[int, int]):
    """For each mini-grid at one place on the route, what each word gains in it."""

    _units_of: Callable[[int], int]
    _player: Player
    _having: dict[str, int]
    _most: int

    def __missing__(self, grid: int) -> int:
        sign, before, lanes = 1 if self._player is X else -1, self._units_of(grid), 0
        for letter, mark in MARKS[self._player].items():
            if grid & mark:
                lanes -= _PENALTY * self._having[letter]
            else:
                gain = self._units_of(grid | mark) - before
                lanes += sign * gain * self._having[letter]
        if len(self) >= self._most:
            self.clear()
        self[grid] = lanes
        return lanes


def _ones_where(column: bytes, letter: str) -> int:
    table = bytes(code == ord(letter) for code in range(256))
    return _lanes(column.translate(table))


def _lanes(values: bytes) -> int:
    spread = bytearray(4 * len(values))
    spread[::4] = values
    return int.from_bytes(spread, "little")
