"""Sets of a lexicon's words as integers, so that one AND tests every word at once."""

from collections.abc import Sequence
from typing import Any

from pencilgames.pigpen._board import LETTERS, PASS

_NO_LETTER = " "


class WordIndex:
    """Ready-made sets of moves, in which bit `n` stands for `moves[n]`.

    Attributes:
        words: The words, as a plain set.
        moves: The words in alphabetical order, then the pass.
        pass_bit: The set that holds the pass alone.
        longer_than: For each length up to nine, the words that are longer.
        fitting: For each of the first nine letter positions and each set of
            occupied cells, the words whose letter there is free, or that are shorter.
        openings: The legal first words, with and without lapping, once known.
    """

    __slots__ = ("fitting", "longer_than", "moves", "openings", "pass_bit", "words")

    def __init__(
        self, words: Sequence[str], members: frozenset[str], is_bundled: bool
    ) -> None:
        self.words = members
        self.moves = (*words, PASS)
        self.pass_bit = 1 << len(words)
        rows = "".join([word[:10].ljust(10, _NO_LETTER) for word in reversed(words)])
        columns = [rows[position::10].encode() for position in range(10)]
        self.longer_than = [_words_with(LETTERS, column) for column in columns]
        self.fitting: list[Any] = [_Fitting(column) for column in columns[:9]]
        if is_bundled:
            # Lists are faster, but cost 180 kB even for one word, and a file of records
            # can hold thousands of lexicons.
            self.fitting = [[each[n] for n in range(512)] for each in self.fitting]
        self.openings: dict[bool, int] = {}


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
