"""Scoring every word of a lexicon at once, for a `GridEvaluation`.

A word's "gain" is how much it would raise the evaluation for the player who plays it.
One large integer is cut into "lanes" of 32 bits, and lane `n` holds the gain of move
`n`, so that adding two such integers adds every pair of lanes.

A word that doesn't lap puts at most one letter in each grid, so its gain is a sum over
the places on the route. Each place has one such integer, and nine additions score the
whole lexicon.
"""

import sys
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import call

from pencilgames._core.protocol import Player, X
from pencilgames.pigpen._board import MARKS
from pencilgames.pigpen._word_sets import Fitting, WordIndex, flags

# Worths are whole numbers of units, so that their sums are exact in any order. This
# many units make one point.
UNITS = 2**12
# No mini-grid may be worth more than this many points to either player.
MOST_WORTH = 1000

LANE_BITS = 32
_LANE_BYTES = LANE_BITS // 8
# A lane holds its word's gain plus this bias, which is the lane's top bit. So that bit
# is set unless the gain is negative.
BIAS = 1 << (LANE_BITS - 1)
# A word loses this much for each reason that it can't be played, which is more than any
# gain. A lane stays positive after eleven penalties, so it never borrows from the next.
_PENALTY = 2**27

# The caches of one `WordLanes` take about this much memory in all, at most.
_MOST_BYTES = 2**25
_CACHES = 2 * 9  # There is one for each player and each place on the route.
_OVERHEAD_OF_ENTRY = 200
_FEWEST_ENTRIES = 9


class WordLanes:
    """Computes the gains of all of a lexicon's words at once, under one evaluation.

    Attributes:
        moves: The moves, in the order of their lanes.
        ones: A 1 in every lane.
        top_bits: The top bit of every lane.
    """

    def __init__(self, units_of: Callable[[int], int], index: WordIndex) -> None:
        self.moves = index.moves
        self.ones = ones_in(2 ** len(self.moves) - 1)
        self.top_bits = BIAS * self.ones
        # For each length of route, the lanes before any gain is added. The pass and the
        # words that lap can't be scored this way, so they start with a penalty.
        self._starts = [
            self.top_bits - _PENALTY * ones_in(index.pass_bit | lapping)
            for lapping in index.longer_than
        ]
        marking_by_place = [_words_marking(fitting) for fitting in index.fitting]
        entry_bytes = _LANE_BYTES * len(self.moves) + _OVERHEAD_OF_ENTRY
        entries = max(_FEWEST_ENTRIES, _MOST_BYTES // (_CACHES * entry_bytes))
        # For each player and place, a cached function from a mini-grid to its lanes.
        self._gains: dict[Player, list[Callable[[int], int]]] = {}
        for player in Player:
            self._gains[player] = []
            for marking in marking_by_place:
                gains_in = partial(_gains_in, units_of, player, marking)
                self._gains[player].append(lru_cache(maxsize=entries)(gains_in))

    def gains(self, grids: Sequence[int], player: Player) -> int:
        """Return a player's gain from each word, packed into lanes with their bias.

        `grids` has the mini-grids along the route.
        """
        # This calls each place's function on its grid, faster than a loop would.
        lanes_by_place = map(call, self._gains[player], grids)
        return sum(lanes_by_place, self._starts[len(grids)])

    def unpacked(self, lanes: int) -> Sequence[int]:
        """Split a packed integer into the value of each lane, in the moves' order."""
        data = lanes.to_bytes(_LANE_BYTES * len(self.moves), sys.byteorder)
        unpacked = memoryview(data).cast("I")
        return unpacked if sys.byteorder == "little" else unpacked[::-1]


def _words_marking(fitting: Fitting) -> list[int]:
    """For each cell, return a 1 in the lane of every word that would mark it.

    `fitting` is the table of `WordIndex.fitting` for one place on the route.
    """
    all_words = fitting[0]
    return [ones_in(all_words - fitting[1 << cell]) for cell in range(9)]


def _gains_in(
    units_of: Callable[[int], int], player: Player, marking: list[int], grid: int
) -> int:
    """Return what each word gains in one mini-grid, packed into lanes.

    `marking` has the words that mark each cell, and `units_of` gives a grid's worth to
    X. A word that needs a taken cell gets a penalty.
    """
    sign = 1 if player is X else -1
    before = units_of(grid)
    lanes = 0
    for mark, words in zip(MARKS[player].values(), marking):
        gain = -_PENALTY if grid & mark else sign * (units_of(grid | mark) - before)
        lanes += gain * words
    return lanes


def ones_in(words: int) -> int:
    """Turn a bit set of words into an integer with a 1 in the lane of each of them."""
    digits = flags(words)
    lanes = bytearray(_LANE_BYTES * len(digits))
    lanes[::_LANE_BYTES] = digits
    return int.from_bytes(lanes, "little")
