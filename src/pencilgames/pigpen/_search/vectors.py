"""Scoring every word of a lexicon at once.

One large integer holds a 16-bit score for each word. `bytes.translate` looks up what
one grid adds to all of them, so nine look-ups and nine additions score the lexicon.
"""

import functools
import sys
from collections.abc import Sequence

from pencilgames.pigpen._board import LETTERS
from pencilgames.pigpen._lexicon import Lexicon, bundled_name
from pencilgames.pigpen._search.values import NO_LETTER, Gains
from pencilgames.pigpen._word_index import WordIndex

_CELL_NUMBERS = bytes.maketrans(LETTERS.encode(), bytes(range(9)))
# A table of gains has nothing at this index.
_ZERO = 255
_LOW_BYTE = 0 if sys.byteorder == "little" else 1


class WordVectors:
    """A lexicon's words in the form that the search needs.

    Attributes:
        index: The words with the shortest first, so a set's highest bit is its longest.
        cells: For each word, the cell that each of its letters marks.
    """

    def __init__(self, lexicon: Lexicon) -> None:
        words = sorted(lexicon, key=len)
        self.index = WordIndex(words, frozenset(), bool(bundled_name(lexicon)))
        self.cells = [word.encode().translate(_CELL_NUMBERS) for word in words]
        self._lookups = functools.cache(self._make_lookups)

    def _make_lookups(self, active: int) -> list[bytearray]:
        """For each place on the route, each word's index into a table of gains."""
        lookups = []
        for place in range(active):
            lookup = bytearray([_ZERO]) * (2 * len(self.cells))
            lookup[_LOW_BYTE::2] = bytes(
                10 * ((place + 1 - len(word)) % active)
                + (word[place] if place < len(word) else NO_LETTER)
                for word in self.cells
            )
            lookups.append(lookup)
        return lookups

    def scores(
        self, grids: Sequence[int], gains_of: Gains, weights: Sequence[int] | None
    ) -> Sequence[int]:
        total, order = 0, sys.byteorder
        for place, lookup in enumerate(self._lookups(len(grids))):
            gains = int.from_bytes(lookup.translate(gains_of[grids[place]]), order)
            total += gains * min(weights[place], 28) if weights else gains
        return memoryview(total.to_bytes(2 * len(self.cells), order)).cast("H")


vectors_for = functools.lru_cache(maxsize=4)(WordVectors)
