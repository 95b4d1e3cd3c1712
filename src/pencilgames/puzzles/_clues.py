"""The bundled clues, and how likely each word is to be the answer to a clue.

The first lines of `data/clues.txt` describe its format.
"""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pencilgames._core.checks import check_is_text
from pencilgames._core.knowledge import read_data
from pencilgames._grids.notation import fold_case
from pencilgames._text.typed import plain_characters
from pencilgames.pigpen import Lexicon

_SMALL_WORDS = """
    a an the of to in on at as for or and with by from it its s t is that this one ones
    e g eg perhaps maybe say kind sort type something someone some you your may might
    can could what who where when which has have they their be are
"""
_IRREGULAR_VERBS = """
    ate:eat beat:beat became:become began:begin bent:bend blew:blow bore:bear
    bound:bind broke:break brought:bring built:build came:come caught:catch
    chose:choose crept:creep did:do drew:draw drove:drive dug:dig dwelt:dwell fed:feed
    fell:fall felt:feel flew:fly fought:fight found:find gave:give got:get grew:grow
    had:have held:hold hid:hide hung:hang kept:keep laid:lay led:lead lent:lend
    lost:lose made:make met:meet paid:pay ran:run rode:ride rose:rise said:say
    sang:sing sank:sink sat:sit shook:shake sought:seek sped:speed spoke:speak
    spun:spin stood:stand struck:strike stuck:stick taught:teach threw:throw told:tell
    took:take was:be went:go were:be withdrew:withdraw withstood:withstand won:win
    wore:wear wrote:write
"""
_IGNORED = frozenset(_SMALL_WORDS.split())
_PRESENT = dict(pair.split(":") for pair in _IRREGULAR_VERBS.split())
# The first rule that fits is used. Each leaves at least three letters.
_ENDINGS = [
    (re.compile(f"(?<=...){ending}$"), replacement)
    for ending, replacement in (
        ("(ies|ied|ily|iness)", "y"),
        ("(ingly|edly|ings|ing|ers|er|(?<!e)ed|ness|ments?|ly|ful|(?<![su])s)", ""),
    )
]
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=...)our$", "or"),
        ("(?<=...)iz(?=e?$)", "is"),
        ("(?<=...)(e|ion)$", ""),
        (r"(?<=..)(.)\1$", r"\1"),
    )
]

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


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", plain_characters(text).lower())


def stems_in(text: str) -> frozenset[str]:
    """The words that carry a text's meaning, without their endings."""
    words = words_in(text)
    telling = [word for word in words if word not in _IGNORED]
    return frozenset(map(_stem, telling or words))


def _stem(word: str) -> str:
    word = _PRESENT.get(word, word)
    for ending, replacement in _ENDINGS:
        word, was_found = ending.subn(replacement, word)
        if was_found:
            break
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def is_past(clue: str) -> bool:
    """Whether a clue starts with a verb in the past tense, as in "Gently scolded"."""
    words = [word for word in words_in(clue) if not word.endswith("ly")]
    first = words[0] if words else ""
    return first in _PRESENT or bool(re.fullmatch(r".+[^e]ed|agreed|freed", first))


class Entry(NamedTuple):
    """A word's clues, other words that go with it, and the word it is a form of."""

    clues: tuple[str, ...]
    related: str = ""
    base: str = ""


@functools.cache
def bundled_bank() -> Mapping[str, Entry]:
    lines = read_data("pencilgames.puzzles", "clues.txt").decode().splitlines()
    text = "".join(f"{line}\n" for line in lines)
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
    check_is_text(word=word)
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

    def supports(self, clue: str, word: str) -> bool:
        """Whether anything in a clue points to a word."""
        return word in self._evidence(stems_in(clue))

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
