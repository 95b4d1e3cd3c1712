"""Finding all the words that fit a board at once, with sets of words as integers."""

from collections.abc import Sequence
from itertools import compress

from pencilgames.pigpen._tables import LETTERS

_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")
_NO_LETTER = " "


class WordIndex:
    """Sets of a lexicon's words, one bit a word, with the first word the highest."""

    __slots__ = ("_binary", "_fitting", "_words", "longer_than")

    def __init__(self, words: Sequence[str]) -> None:
        self._words = words
        self._binary = f"0{len(words)}b"
        # A word meets a grid for the first time within its first nine letters.
        rows = "".join([word[:10].ljust(10, _NO_LETTER) for word in words]).encode()
        columns = [rows[position::10] for position in range(10)]
        self.longer_than = [_words_with(LETTERS, column) for column in columns]
        # Indexed by letter position, then by the occupied cells. Two small tables
        # stand for one of 512 entries, which would take ten times the memory.
        self._fitting = [
            (_avoiding(LETTERS[:5], column), _avoiding(LETTERS[5:], column))
            for column in columns[:9]
        ]

    def first_lap(self, route: Sequence[int], taken: int) -> int:
        """The words whose letters find free cells on one trip along the route."""
        words = -1
        for (low, high), offset in zip(self._fitting, route, strict=False):
            occupied = taken >> offset
            words &= low[occupied & 31] & high[occupied >> 5 & 15]
        return words

    def spell_out(self, words: int) -> tuple[str, ...]:
        """The words of a set, in alphabetical order."""
        chosen = format(words, self._binary).encode().translate(_DIGIT_VALUES)
        return tuple(compress(self._words, chosen))


def _words_with(letters: str, column: bytes) -> int:
    """The words that have one of these letters in this column."""
    alphabet = LETTERS + _NO_LETTER
    digits = "".join("1" if letter in letters else "0" for letter in alphabet)
    return int(column.translate(bytes.maketrans(alphabet.encode(), digits.encode())), 2)


def _avoiding(letters: str, column: bytes) -> list[int]:
    """For each subset of these letters, the words with none of them in this column."""
    table = [(1 << len(column)) - 1]
    for letter in letters:
        others = ~_words_with(letter, column)
        table += [words & others for words in table]
    return table
