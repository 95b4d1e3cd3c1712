"""The bundled clues, and how likely each word is to be the answer to a clue.

A "bank" maps each word to its entry of clues. The first lines of `data/clues.txt`
describe the format of the bundled one. A clue is compared with an entry by their
"stems", which are their words without endings such as "-ing".
"""

import functools
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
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
# The present tense of each irregular verb, by its past tense.
_PRESENT = dict(pair.split(":") for pair in _IRREGULAR_VERBS.split())
# These rules take off a word's ending. Only the first that fits is used, and each
# leaves at least three letters.
_ENDINGS = [
    (re.compile(f"(?<=...){ending}$"), replacement)
    for ending, replacement in (
        ("(ies|ied|ily|iness)", "y"),
        ("(ingly|edly|ings|ing|ers|er|(?<!e)ed|ness|ments?|ly|ful|(?<![su])s)", ""),
    )
]
# These rules are all applied next, so that variants such as "colour" and "color" agree.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        ("(?<=...)our$", "or"),
        ("(?<=...)iz(?=e?$)", "is"),
        ("(?<=...)(e|ion)$", ""),
        (r"(?<=..)(.)\1$", r"\1"),
    )
]

# The groups are an entry's word, its base word, its clues and its related words.
_ENTRY = re.compile(r"^([A-I]+)(?: \(([A-I]+)\))?: (.+)(?:\n  (.+))?", re.MULTILINE)
# A stem in one of an entry's clues has a weight of 1. It has these weights if it is
# only among the related words, or only in the entry of another form of the same word.
_AS_RELATED = 0.85
_IN_ANOTHER_FORM = 0.85
# The evidence that is added if a clue has just the same stems as one of the entry's.
_SAME_CLUE = 4.0
# These factors lower a word's chance, because the people who set puzzles choose words
# that are well known, and seldom use the answer in its clue.
_UNCOMMON = 0.12
_IN_ITS_OWN_CLUE = 0.02
# The chance that a clue's wording points the wrong way altogether.
_MISLEADING = 0.05
# An entry counts as having this many more clues in each tense, so neither is ruled out.
_TENSE_SMOOTHING = 0.3
_SHARE_IN_PAST_IF_UNKNOWN = 0.5
# A word's evidence counts as no further than this below the best, lest its chance be 0.
_MOST_SHORTFALL = 200


def words_in(text: str) -> list[str]:
    """Split a text into its lower-case words, without any punctuation."""
    return re.findall(r"[^\W_]+", plain_characters(text).lower())


def stems_in(text: str) -> frozenset[str]:
    """Return the stems of a text's words, less small words such as "the".

    A text that has only small words keeps them.
    """
    words = words_in(text)
    telling = [word for word in words if word not in _IGNORED]
    return frozenset(map(_stem, telling or words))


def _stem(word: str) -> str:
    """Reduce a word to a stem that its other forms and spellings share."""
    word = _PRESENT.get(word, word)
    for ending, replacement in _ENDINGS:
        word, was_found = ending.subn(replacement, word)
        if was_found:
            break
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


def is_past(clue: str) -> bool:
    """Return whether a clue starts with a past tense, as "Gently scolded" does."""
    words = [word for word in words_in(clue) if not word.endswith("ly")]
    first = words[0] if words else ""
    return first in _PRESENT or bool(re.fullmatch(r".+[^e]ed|agreed|freed", first))


class Entry(NamedTuple):
    """What a bank knows of one word.

    Attributes:
        clues: The word's clues.
        related: Other words that a clue for it might use, with spaces between.
        base: The word that it is a form of, such as "AAH" for "AAHED", if any.
    """

    clues: tuple[str, ...]
    related: str = ""
    base: str = ""


@functools.cache
def bundled_bank() -> Mapping[str, Entry]:
    """Load the bundled clues, as a map from each word to its entry."""
    lines = read_data("pencilgames.puzzles", "clues.txt").decode().splitlines()
    # Joining the lines again drops any carriage returns, which `_ENTRY` would keep.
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
    """Finds how likely each word is to answer a clue, by the word's entry in a bank.

    Each stem that the clue shares with the entry counts, and a rare stem counts most.
    """

    def __init__(self, bank: Mapping[str, Entry]) -> None:
        self._stems_of_clues = {
            word: [stems_in(clue) for clue in entry.clues]
            for word, entry in bank.items()
        }
        self._share_in_past = {
            word: _share_in_past(entry.clues) for word, entry in bank.items()
        }
        self._weights = _weights_by_stem(bank)
        # A stem's rarity is its inverse document frequency. All the forms of one word
        # count as one document.
        self._rarity = {}
        for stem, words in self._weights.items():
            families = {bank[word].base or word for word in words}
            self._rarity[stem] = math.log(1 + len(bank) / len(families))

    def chances(self, clue: str, words: Iterable[str]) -> dict[str, float]:
        """Return each word's chance of being a clue's answer. The chances sum to 1."""
        evidence = self._evidence(stems_in(clue))
        best_evidence = max(evidence.values(), default=0)
        clue_is_past = is_past(clue)
        words_of_clue = set(words_in(clue))
        priors = usual_chances(words)
        weights = {}
        for word, prior in priors.items():
            in_past = self._share_in_past.get(word, _SHARE_IN_PAST_IF_UNKNOWN)
            chance_of_tense = in_past if clue_is_past else 1 - in_past
            weight = prior * chance_of_tense
            if word.lower() in words_of_clue:
                weight *= _IN_ITS_OWN_CLUE
            shortfall = min(_MOST_SHORTFALL, best_evidence - evidence.get(word, 0))
            weights[word] = weight * math.exp(-shortfall)
        total = sum(weights.values())
        return {
            word: (1 - _MISLEADING) * weights[word] / total + _MISLEADING * prior
            for word, prior in priors.items()
        }

    def supports(self, clue: str, word: str) -> bool:
        """Return whether a clue shares any stem with a word's entry."""
        return word in self._evidence(stems_in(clue))

    def _evidence(self, stems: frozenset[str]) -> dict[str, float]:
        """Score each word whose entry has any of a clue's stems, by how well it fits.

        A score is the logarithm of the factor by which the word's chance grows.
        """
        evidence: dict[str, float] = defaultdict(float)
        # The stems are sorted so that the sums are rounded alike in every run.
        for stem in sorted(stems & self._weights.keys()):
            for word, weight in self._weights[stem].items():
                evidence[word] += weight * self._rarity[stem]
        for word in evidence:
            overlaps = [
                len(stems & theirs) / len(stems | theirs)
                for theirs in self._stems_of_clues[word]
            ]
            evidence[word] += _SAME_CLUE * max(overlaps, default=0) ** 2
        return evidence


def _share_in_past(clues: Sequence[str]) -> float:
    """Estimate how often a word's clue is in the past tense, from its known clues."""
    in_past = sum(map(is_past, clues))
    return (in_past + _TENSE_SMOOTHING) / (len(clues) + 2 * _TENSE_SMOOTHING)


def _weights_by_stem(bank: Mapping[str, Entry]) -> dict[str, dict[str, float]]:
    """Build an inverted index from each stem to the words it suggests, with weights."""
    # A family is all the forms of one base word.
    families = defaultdict(list)
    for word, entry in bank.items():
        families[entry.base or word].append(word)
    weights: dict[str, dict[str, float]] = defaultdict(dict)
    for word, entry in bank.items():
        family = families[entry.base or word]
        for stem, weight in _weights_in(entry).items():
            for form in family:
                share = weight if form == word else weight * _IN_ANOTHER_FORM
                weights[stem][form] = max(share, weights[stem].get(form, 0))
    return dict(weights)


def _weights_in(entry: Entry) -> dict[str, float]:
    """Map each stem in one entry to its weight, which is highest if a clue has it."""
    related = stems_in(f"{entry.related} {entry.base}")
    weights = dict.fromkeys(related, _AS_RELATED)
    for clue in entry.clues:
        weights.update(dict.fromkeys(stems_in(clue), 1.0))
    return weights


def usual_chances(words: Iterable[str]) -> dict[str, float]:
    """Return each word's chance of being the answer when there is no clue.

    A word of the `common` lexicon is likelier than any other. The chances sum to 1.
    """
    common = Lexicon.bundled("common")
    weights = {word: 1 if word in common else _UNCOMMON for word in words}
    total = sum(weights.values())
    return {word: weight / total for word, weight in weights.items()}


@functools.cache
def bundled_scorer() -> BankScorer:
    """Return the scorer for the bundled clues, which is built on first use."""
    return BankScorer(bundled_bank())
