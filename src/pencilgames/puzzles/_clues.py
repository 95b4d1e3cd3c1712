"""The bundled clues, and how likely each word is to be the answer to a clue.

The first lines of `data/clues.txt` describe its format.
"""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources import files
from typing import NamedTuple

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._grids.notation import fold_case
from pencilgames.pigpen import Lexicon
from pencilgames.puzzles._english import is_past, stems_in, words_in

_ENTRY = re.compile(r"^([A-I]+)(?: \(([A-I]+)\))?: (.+)(?:\n  (.+))?", re.MULTILINE)
# How much a shared word counts, by where the entry has it. In a clue it counts 1.
_AS_RELATED = 0.85
_IN_ANOTHER_FORM = 0.85
# The gain, as a logarithm, for a clue with just the same words as one of the entry's.
_SAME_CLUE = 4.0
# Setters choose words that people know, and seldom use the answer in its clue.
_UNCOMMON = 0.12
_IN_ITS_OWN_CLUE = 0.02
# The chance that a clue's wording points the wrong way altogether.
_MISLEADING = 0.05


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


class BankScorer:
    """Compares a clue with each entry of a bank. A rare word in common counts most."""

    def __init__(self, bank: Mapping[str, Entry]) -> None:
        self._clues = {
            word: [stems_in(clue) for clue in entry.clues]
            for word, entry in bank.items()
        }
        self._share_in_past = {
            word: (sum(map(is_past, entry.clues)) + 0.3) / (len(entry.clues) + 0.6)
            for word, entry in bank.items()
        }
        self._weights = _weights_by_stem(bank)
        self._rarity = {
            stem: math.log(1 + len(bank) / len({bank[w].base or w for w in weights}))
            for stem, weights in self._weights.items()
        }

    def chances(self, clue: str, words: Iterable[str]) -> dict[str, float]:
        """Share a chance of 1 among the words."""
        evidence, in_past = self._evidence(stems_in(clue)), is_past(clue)
        most, own = max(evidence.values(), default=0), set(words_in(clue))
        before, after = usual_chances(words), {}
        for word, chance in before.items():
            past = self._share_in_past.get(word, 0.5)
            chance *= past if in_past else 1 - past
            chance *= _IN_ITS_OWN_CLUE if word.lower() in own else 1
            after[word] = chance * math.exp(max(-200, evidence.get(word, 0) - most))
        total = sum(after.values())
        return {
            word: (1 - _MISLEADING) * after[word] / total + _MISLEADING * before[word]
            for word in before
        }

    def _evidence(self, stems: frozenset[str]) -> dict[str, float]:
        """For each word whose entry shares a stem, a logarithm of how well it fits."""
        evidence: dict[str, float] = defaultdict(float)
        for stem in sorted(stems & self._weights.keys()):
            for word, weight in self._weights[stem].items():
                evidence[word] += weight * self._rarity[stem]
        for word in evidence:
            overlaps = (len(stems & s) / len(stems | s) for s in self._clues[word])
            evidence[word] += _SAME_CLUE * max(overlaps, default=0) ** 2
        return evidence


def _weights_by_stem(bank: Mapping[str, Entry]) -> dict[str, dict[str, float]]:
    families = defaultdict(list)
    for word, entry in bank.items():
        families[entry.base or word].append(word)
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for word, entry in bank.items():
        own = dict.fromkeys(stems_in(f"{entry.related} {entry.base}"), _AS_RELATED)
        own |= {stem: 1.0 for clue in entry.clues for stem in stems_in(clue)}
        for stem, weight in own.items():
            for form in families[entry.base or word]:
                share = weight if form == word else weight * _IN_ANOTHER_FORM
                weights[stem][form] = max(share, weights[stem].get(form, 0))
    return dict(weights)


def usual_chances(words: Iterable[str]) -> dict[str, float]:
    """Each word's chance when nothing is known of it."""
    common = Lexicon.bundled("common")
    weights = {word: 1 if word in common else _UNCOMMON for word in words}
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


@functools.cache
def bundled_scorer() -> BankScorer:
    return BankScorer(bundled_bank())
