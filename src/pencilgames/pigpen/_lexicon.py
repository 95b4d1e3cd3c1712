"""The set of words that a game of Pigpen allows."""

import functools
import os
from collections.abc import Iterable, Iterator, Set
from typing import Any, Self

from pencilgames._core.checks import check_choice, check_type
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.knowledge import read_data
from pencilgames._grids.notation import fold_case
from pencilgames.pigpen._board import LETTERS, MAX_WORD_LENGTH
from pencilgames.pigpen._word_sets import WordIndex

BUNDLED = ("standard", "common")
# A lexicon's repr lists its words if it has no more than this many.
_MOST_WORDS_SHOWN = 6
# No file has a column with a longer number, and `int` refuses a huge one.
_MOST_COLUMN_DIGITS = 9


class Lexicon(Set[str]):
    """An immutable set of upper-case words, which iterates in alphabetical order.

    `|` and `-` take another lexicon or any collection of words, and give a new
    lexicon. Both operators ignore letter case, and so does `in`.

    Args:
        words: Words of 2 to 81 letters from A to I, in any letter case.

    Raises:
        ArgumentError: A word can't be played, or `words` is a single string.

    Examples:
        >>> from pencilgames.pigpen import Lexicon
        >>> list(Lexicon(["cab", "Bad"]) | ["ace"])
        ['ACE', 'BAD', 'CAB']
    """

    __slots__ = ("_index", "_members", "_name", "_words")

    def __init__(self, words: Iterable[str]) -> None:
        # A dict keeps the given order, and words that come sorted sort in one pass.
        unique = dict.fromkeys(map(_playable, _each_word(words)))
        self._words = tuple(sorted(unique))
        self._members = frozenset(unique)
        self._name: str | None = None
        self._index: WordIndex | None = None

    @staticmethod
    def bundled(name: str) -> "Lexicon":
        """Load a lexicon that comes with the library. Its words will never change.

        Args:
            name: `"standard"` or `"common"`.

        Returns:
            The lexicon.

        Raises:
            ArgumentError: The name is unknown.
        """
        check_choice("a bundled lexicon's name", name, BUNDLED)
        return _load_bundled(name)

    @classmethod
    def from_file(
        cls,
        path: str | os.PathLike[str],
        *,
        lowercase_only: bool = False,
        column: str | int | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read a word list, and keep the words that can be played.

        It takes plain text, JSON, CSV and Excel workbooks, also inside gzip or zip. The
        manual's page on lexicons has the rule by which it finds the words.

        Args:
            path: A file of up to 256 MiB once it is unpacked.
            lowercase_only: Also drop entries with a capital, such as proper nouns.
            column: Where the words are: a column's heading, a JSON key, a sheet's
                name, a column's number counting from 1, or `"*"` for everywhere.
            encoding: The name of a codec, such as `"cp1252"`, for a file that is not
                in UTF-8, UTF-16 or UTF-32.

        Returns:
            The lexicon.

        Raises:
            NotationError: The file is too large, is in a format that we don't read,
                lacks the column, has no playable word, or needs a `column` or an
                `encoding` to say which words it has.
            ArgumentError: `column` is not a name or a number from 1 up, or `encoding`
                names no text codec.
            OSError: The file can't be opened.
        """
        from pencilgames.pigpen._word_lists import read_word_list  # Slow to import.

        return cls(read_word_list(path, lowercase_only, column, encoding))

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and fold_case(word) in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __or__(self, other: Iterable[str]) -> "Lexicon":  # type: ignore[override]
        """Add words, as in `lexicon | ["cab"]`.

        Args:
            other: The words to add.

        Returns:
            A new lexicon.

        Raises:
            ArgumentError: A word can't be played.
        """
        return Lexicon([*self, *_each_word(other)])

    def __sub__(self, other: Iterable[str]) -> "Lexicon":
        """Remove words, as in `lexicon - ["cab"]`.

        Args:
            other: The words to remove. They need not be in the lexicon.

        Returns:
            A new lexicon.

        Raises:
            ArgumentError: `other` is not a collection of strings.
        """
        unwanted = set(_each_word(other))
        return Lexicon(word for word in self if word not in unwanted)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Lexicon):
            return self is other or self._words == other._words
        return self._members == other

    def __hash__(self) -> int:
        return hash(self._members)

    def __repr__(self) -> str:
        if self._name:
            return f"Lexicon.bundled({self._name!r})"
        if len(self) <= _MOST_WORDS_SHOWN:
            return f"Lexicon({list(self)})"
        return f"<Lexicon of {len(self)} words, {self._words[0]} to {self._words[-1]}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._name:
            return Lexicon.bundled, (self._name,)
        return type(self), (self._words,)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self


def word_index(lexicon: Lexicon) -> WordIndex:
    """Return a lexicon's index, which is built when a game first needs it."""
    # Threads that race here build equal indexes, so it doesn't matter which is kept.
    if lexicon._index is None:
        is_bundled = bool(lexicon._name)
        lexicon._index = WordIndex(lexicon._words, lexicon._members, is_bundled)
    return lexicon._index


def bundled_name(lexicon: Lexicon) -> str | None:
    """Return the name that `Lexicon.bundled` loaded a lexicon by, or else `None`."""
    return lexicon._name


def name_by_words(lexicon: Lexicon) -> str | None:
    """Return the name of the bundled lexicon that has the same words, if one has."""
    if lexicon._name:
        return lexicon._name
    for name in BUNDLED:
        if lexicon == _load_bundled(name):
            return name
    return None


def as_lexicon(value: str | Iterable[str]) -> Lexicon:
    """Convert a bundled lexicon's name, or a collection of words, to a `Lexicon`."""
    if isinstance(value, Lexicon):
        return value
    return Lexicon.bundled(value) if isinstance(value, str) else Lexicon(value)


def read_lexicon(
    name: str,
    lowercase_only: bool = False,
    column: str | None = None,
    encoding: str | None = None,
) -> Lexicon:
    """Load a bundled lexicon or a word list, from a name or path that a user typed."""
    if name in BUNDLED or (name.lower() in BUNDLED and not os.path.exists(name)):
        return Lexicon.bundled(name.lower())
    if not os.path.exists(name):
        names = ", ".join(BUNDLED)
        raise ArgumentError(f"{name} is neither a file nor a bundled lexicon ({names})")
    chosen: str | int | None = column
    if column and column.isdecimal():
        chosen = int(column[:_MOST_COLUMN_DIGITS])
    return Lexicon.from_file(
        name, lowercase_only=lowercase_only, column=chosen, encoding=encoding
    )


@functools.lru_cache(maxsize=len(BUNDLED))
def _load_bundled(name: str) -> Lexicon:
    text = read_data("pencilgames.pigpen", f"{name}.txt").decode("ascii")
    lexicon = Lexicon(text.split())
    lexicon._name = name
    return lexicon


def _each_word(words: Iterable[str]) -> Iterator[str]:
    """Yield each word in upper case, or raise if these are not a list of strings."""
    if isinstance(words, str | bytes) or not isinstance(words, Iterable):
        raise ArgumentError(
            f"expected a collection of words, such as ['bad'], not {quote(words)}; "
            "Lexicon.bundled takes a name, and Lexicon.from_file a path"
        )
    for word in words:
        check_type("a word", word, str, "a string")
        yield fold_case(word)


def _playable(word: str) -> str:
    """Return a word unchanged, or raise if its length or letters can't be played."""
    if not 2 <= len(word) <= MAX_WORD_LENGTH or word.strip(LETTERS):
        rule = f"a word has 2 to {MAX_WORD_LENGTH} letters from A to I"
        raise ArgumentError(f"{quote(word)} can't be played: {rule}")
    return word
