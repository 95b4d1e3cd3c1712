"""The bundled clues. The data file's first lines describe its format."""

import functools
import re
from collections.abc import Mapping
from importlib.resources import files
from typing import NamedTuple

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._grids.notation import fold_case

_ENTRY = re.compile(r"^([A-I]+)(?: \(([A-I]+)\))?: (.+)(?:\n  (.+))?", re.MULTILINE)


class Entry(NamedTuple):
    """A word's clues, other words that go with it, and the word it is a form of."""

    clues: tuple[str, ...]
    related: str = ""
    base: str = ""


@functools.cache
def bundled_bank() -> Mapping[str, Entry]:
    text = (files("pencilgames.puzzles") / "data/clues.txt").read_text("utf-8")
    return {
        word: Entry(tuple(re.split(r"; | \| ", clues)), related, base)
        for word, base, clues, related in _ENTRY.findall(text)
    }


def clues_for(word: str) -> tuple[str, ...]:
    """Look up the bundled clues for a word of the `standard` lexicon.

    A language model wrote the clues. None contains its answer.

    Args:
        word: A word in any letter case.

    Returns:
        Two or more clues for each of the word's senses, or none if the bank lacks it.

    Raises:
        ArgumentError: The word is not a string.

    Examples:
        >>> from pencilgames.puzzles import clues_for
        >>> clues_for("cicada")[0]
        'Shrill summer insect'
    """
    if not isinstance(word, str):
        raise ArgumentError(f"word must be a string, not {quote(word)}")
    entry = bundled_bank().get(fold_case(word))
    return entry.clues if entry else ()
