"""The fitted evaluation: what each mini-grid, and each word, is worth to the mover."""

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
# The number of a position's words is grouped by its bit length, up to this.
MOST_BITS = 9
NO_LETTER = 9
# A proof is smaller the fewer cells are left, so it prefers words that leave few.
_PROOF_COST_OF_FREE_CELL = 12


def weight_of_future(words: int) -> float:
    """How much the open grids count. With few words left, they will stay open."""
    return words / (words + 1.5)


class Values:
    """Tables of points.

    Attributes:
        by_distance: For each distance from the start grid, the worth of each class.
        by_words: What it is worth to be the mover, for each group of word counts.
    """

    def __init__(self, by_distance: _Table, by_words: Sequence[int]) -> None:
        self.by_distance = [[units / UNITS for units in row] for row in by_distance]
        self.by_words = [units / UNITS for units in by_words]
        self.gains = Gains(by_distance, 0)
        self.gains_for_proof = Gains(by_distance, _PROOF_COST_OF_FREE_CELL)


class Gains(dict[int, bytes]):
    """For each class, a table for `bytes.translate` of what the mover gets from it.

    The index is ten times the grid's distance from the next start, plus the cell that
    is marked. Each entry has 128 added, to keep it from being negative.
    """

    def __init__(self, by_distance: _Table, cost_of_free_cell: int) -> None:
        costs = [cost_of_free_cell * free for free in FREE]
        self._gains = []
        for row in by_distance:
            worth = [0, UNITS, -UNITS, *row[FIRST_ACTIVE:]]
            self._gains.append([max(0, 128 - a - b) for a, b in zip(worth, costs)])

    def __missing__(self, grid: int) -> bytes:
        results = [FLIPPED[grid if to is None else to] for to in (*AFTER[grid], None)]
        rows = map(bytes, map(itemgetter(*results), self._gains))
        self[grid] = b"".join(rows).ljust(256, b"\0")
        return self[grid]


@functools.cache
def chance_of_a_winner(grid: int) -> float:
    return sum(chances(mini_grid(*EXAMPLE[grid])))


@functools.cache
def fitted(lexicon: str) -> Values:
    return Values(**load_json("pencilgames.pigpen", f"{lexicon}.values.json.gz"))


_CELL_NUMBERS = bytes.maketrans(LETTERS.encode(), bytes(range(9)))
# A table of gains has nothing at this index.
_ZERO = 255
_LOW_BYTE = 0 if sys.byteorder == "little" else 1


def _lookups_by_route_length(cells: Sequence[bytes]) -> list[list[bytearray]]:
    """For each place on a route of each length, each word's index into its gains."""
    lookups = [[bytearray() for _ in range(places)] for places in range(10)]
    for length, words in itertools.groupby(cells, key=len):
        rows = b"".join([word[:9].ljust(9, bytes([NO_LETTER])) for word in words])
        for active, places in enumerate(lookups):
            for place, lookup in enumerate(places):
                first = 10 * ((place + 1 - length) % active)
                indices = bytes(range(first, first + 10)).ljust(256)
                lanes = bytearray([_ZERO]) * (2 * len(rows) // 9)
                lanes[_LOW_BYTE::2] = rows[place::9].translate(indices)
                lookup += lanes
    return lookups


class WordVectors:
    """Scores every word of a lexicon at once.

    One large integer holds a 16-bit score for each word. `bytes.translate` looks up
    what one grid adds to all of them, so nine look-ups and additions score the lexicon.

    Attributes:
        index: The words with the shortest first, so a set's highest bit is its longest.
        cells: For each word, the cell that each of its letters marks.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        words = sorted(lexicon, key=len)
        self.index = WordIndex(words, frozenset(), bool(bundled_name(lexicon)))
        self.cells = [word.encode().translate(_CELL_NUMBERS) for word in words]
        self._lookups = _lookups_by_route_length(self.cells)

    def scores(
        self, grids: Sequence[int], gains_of: Gains, weights: Sequence[int] | None
    ) -> Sequence[int]:
        total, order = 0, sys.byteorder
        for place, lookup in enumerate(self._lookups[len(grids)]):
            gains = int.from_bytes(lookup.translate(gains_of[grids[place]]), order)
            total += gains * min(weights[place], 28) if weights else gains
        return memoryview(total.to_bytes(2 * len(self.cells), order)).cast("H")


vectors_for = functools.lru_cache(maxsize=4)(WordVectors)
