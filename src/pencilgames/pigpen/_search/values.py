"""The fitted evaluation: what each mini-grid, and each word, is worth to the mover.

A grid's "distance" is its place on the route, counting from 0 at the grid where the
next word starts. A "gain" is what one grid is worth to the mover once a word has been
played, so the sum of a word's gains is a rough score for that word.
"""

import functools
import itertools
import sys
from collections.abc import Sequence
from operator import itemgetter
from typing import TypeAlias

from pencilgames._core.knowledge import load_json
from pencilgames.pigpen._board import LETTERS, mini_grid
from pencilgames.pigpen._evaluate import chances
from pencilgames.pigpen._lexicon import Lexicon, bundled_name
from pencilgames.pigpen._search.classes import (
    AFTER,
    EXAMPLE,
    FIRST_ACTIVE,
    FLIPPED,
    FREE,
)
from pencilgames.pigpen._word_sets import WordIndex

_Table: TypeAlias = Sequence[Sequence[int]]

# The tables hold whole numbers, of which this many make one point.
UNITS = 64
# Positions are grouped by the bit length of their number of words, up to this length.
MOST_BITS = 9
# With this many words left to play, the open grids count for half of their worth.
_WORDS_FOR_HALF_WEIGHT = 1.5
# A proof is smaller the fewer cells are left, so it prefers words that leave few.
_PROOF_COST_OF_FREE_CELL = 12

# `bytes.translate` takes a table of exactly this length.
_TABLE_LENGTH = 256
# A table of gains has a row for each distance: nine cells, and then "no letter".
_NO_LETTER = 9
_ROW_LENGTH = 10
# A table of gains holds 0 at this index, which is beyond its rows.
_INDEX_OF_ZERO = 255
# This is added to every gain, because a byte can't be negative.
_GAIN_BIAS = 128
# Nine gains of one byte, each with this weight, still fit in a lane of 16 bits.
_MOST_WEIGHT = 28
_LANE_BYTES = 2
_LOW_BYTE = 0 if sys.byteorder == "little" else 1
_CELL_NUMBERS = bytes.maketrans(LETTERS.encode(), bytes(range(9)))


def weight_of_future(word_count: int) -> float:
    """Return how much the open grids count, from 0 to 1, when so many words fit.

    With few words left, the game is likely to end before those grids are won.
    """
    return word_count / (word_count + _WORDS_FOR_HALF_WEIGHT)


class Values:
    """The fitted tables of the evaluation, which are given in units and kept in points.

    Attributes:
        by_distance: For each distance from the start grid, the worth of each class.
        by_words: What it is worth to be the mover, for each group of word counts.
        gains: The tables by which words are sorted for play.
        gains_for_proof: The tables by which words are sorted for a proof.
    """

    def __init__(self, by_distance: _Table, by_words: Sequence[int]) -> None:
        self.by_distance = [[units / UNITS for units in row] for row in by_distance]
        self.by_words = [units / UNITS for units in by_words]
        self.gains = Gains(by_distance, 0)
        self.gains_for_proof = Gains(by_distance, _PROOF_COST_OF_FREE_CELL)


class Gains(dict[int, bytes]):
    """Maps a grid's class to a table of what that grid is worth after each letter.

    Each table is for `bytes.translate`, and is built on first use. Its index is ten
    times the grid's distance after the word, plus the cell that the word marks there.
    """

    def __init__(self, by_distance: _Table, cost_of_free_cell: int) -> None:
        costs = [cost_of_free_cell * free for free in FREE]
        # For each distance, the gain from leaving each class to the opponent.
        self._gains = []
        for row in by_distance:
            # The retired classes come first: drawn, won and lost.
            worths = [0, UNITS, -UNITS, *row[FIRST_ACTIVE:]]
            gains = [_GAIN_BIAS - worth - cost for worth, cost in zip(worths, costs)]
            self._gains.append([max(0, gain) for gain in gains])

    def __missing__(self, grid: int) -> bytes:
        # A word that needs a taken cell is never played, so any class will do for it.
        results = [grid if after is None else after for after in AFTER[grid]]
        results.append(grid)  # With no letter, the grid stays as it is.
        pick_results = itemgetter(*[FLIPPED[result] for result in results])
        rows = [bytes(pick_results(gains)) for gains in self._gains]
        self[grid] = b"".join(rows).ljust(_TABLE_LENGTH, b"\0")
        return self[grid]


@functools.cache
def chance_of_a_winner(grid: int) -> float:
    """Guess the chance that either player wins a mini-grid of this class."""
    mine, theirs = EXAMPLE[grid]
    return sum(chances(mini_grid(mine, theirs)))


@functools.cache
def fitted(lexicon: str) -> Values:
    """Load the tables that were fitted for the bundled lexicon of this name."""
    return Values(**load_json("pencilgames.pigpen", f"{lexicon}.values.json.gz"))


def _lookups_by_route_length(cells: Sequence[bytes]) -> list[list[bytearray]]:
    """Work out which entry of a table of `Gains` each word uses in each grid.

    `cells` has the cells of each word, and the words are sorted by length. The result
    is indexed by a route's length, and then by a place on that route. Each lookup has
    two bytes for each word, which `bytes.translate` turns into the word's 16-bit gain.
    """
    lookups = [[bytearray() for _ in range(places)] for places in range(10)]
    padding = bytes([_NO_LETTER])
    for word_length, words in itertools.groupby(cells, key=len):
        rows = [word[:9].ljust(9, padding) for word in words]
        all_rows = b"".join(rows)
        for route_length, places in enumerate(lookups):
            for place, lookup in enumerate(places):
                # The next word starts in the grid that gets this word's last letter.
                distance = (place - (word_length - 1)) % route_length
                first = _ROW_LENGTH * distance
                indices = bytes(range(first, first + _ROW_LENGTH)).ljust(_TABLE_LENGTH)
                lanes = bytearray([_INDEX_OF_ZERO]) * (_LANE_BYTES * len(rows))
                lanes[_LOW_BYTE::_LANE_BYTES] = all_rows[place::9].translate(indices)
                lookup += lanes
    return lookups


class WordVectors:
    """Scores every word of a lexicon at once.

    One large integer is cut into "lanes" of 16 bits, each of which holds one word's
    score. `bytes.translate` looks up what one grid adds to all of them, so nine
    look-ups and additions score the lexicon.

    Attributes:
        index: The words with the shortest first, so a set's highest bit is its longest.
        cells: For each word, the cell that each of its letters marks.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        words = sorted(lexicon, key=len)
        is_bundled = bool(bundled_name(lexicon))
        self.index = WordIndex(words, frozenset(), is_bundled)
        self.cells = [word.encode().translate(_CELL_NUMBERS) for word in words]
        self._lookups = _lookups_by_route_length(self.cells)

    def scores(
        self, grids: Sequence[int], gains_of: Gains, weights: Sequence[int] | None
    ) -> Sequence[int]:
        """Return each word's sum of gains, given the classes along the route.

        `weights` may give a factor for each grid. The score of a word that laps or
        doesn't fit means nothing.
        """
        total = 0
        for place, lookup in enumerate(self._lookups[len(grids)]):
            lanes = lookup.translate(gains_of[grids[place]])
            gains = int.from_bytes(lanes, sys.byteorder)
            if weights:
                gains *= min(weights[place], _MOST_WEIGHT)
            total += gains
        lanes_of_total = total.to_bytes(_LANE_BYTES * len(self.cells), sys.byteorder)
        return memoryview(lanes_of_total).cast("H")


@functools.lru_cache(maxsize=4)
def vectors_for(lexicon: Lexicon) -> WordVectors:
    """Return a lexicon's `WordVectors`, which are cached as they are slow to build."""
    return WordVectors(lexicon)
