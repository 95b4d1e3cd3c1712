"""What every word of a lexicon would gain at once, under a sum over the mini-grids.

One large integer holds a 32-bit lane for each word. A word that doesn't lap puts at
most one letter in each grid, so its gain is a sum over the places on the route. Each
place has one such integer, and nine additions score the whole lexicon.
"""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import call

from pencilgames._core.protocol import Player, X
from pencilgames.pigpen._board import MARKS
from pencilgames.pigpen._word_sets import WordIndex, flags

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

    def __init__(self, units_of: Callable[[int], int], index: WordIndex) -> None:
        self.moves = index.moves
        self.ones = ones_in(2 ** len(self.moves) - 1)
        self.top_bits = ZERO * self.ones
        # For each length of route, the pass and the words that lap start penalised.
        self._starts = [
            self.top_bits - _PENALTY * ones_in(index.pass_bit | lapping)
            for lapping in index.longer_than
        ]
        # For each place on the route and each cell, the words that mark it.
        marking = [
            [ones_in(fitting[0] - fitting[1 << cell]) for cell in range(9)]
            for fitting in index.fitting
        ]
        most = max(9, _MOST_BYTES // (18 * (4 * len(self.moves) + 200)))
        cached = lru_cache(maxsize=most)
        self._gains = {
            player: [cached(partial(_gains_in, units_of, player, at)) for at in marking]
            for player in Player
        }

    def gains(self, grids: Sequence[int], player: Player) -> int:
        """Each word's gain for a player, given the mini-grids along the route."""
        return sum(map(call, self._gains[player], grids), self._starts[len(grids)])

    def unpacked(self, lanes: int) -> Sequence[int]:
        data = lanes.to_bytes(4 * len(self.moves), sys.byteorder)
        unpacked = memoryview(data).cast("I")
        return unpacked if sys.byteorder == "little" else unpacked[::-1]


def _gains_in(
    units_of: Callable[[int], int], player: Player, marking: list[int], grid: int
) -> int:
    """What each word gains in a mini-grid, given the words that mark each cell."""
    sign, before, lanes = 1 if player is X else -1, units_of(grid), 0
    for mark, words in zip(MARKS[player].values(), marking):
        gain = -_PENALTY if grid & mark else sign * (units_of(grid | mark) - before)
        lanes += gain * words
    return lanes


def ones_in(words: int) -> int:
    """Turn a set of the index's bits into a 1 in the lane of each of its words."""
    digits = flags(words)
    lanes = bytearray(4 * len(digits))
    lanes[::4] = digits
    return int.from_bytes(lanes, "little")
