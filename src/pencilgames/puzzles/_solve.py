"""Solving a puzzle: checking its clues and lengths, and finding the likeliest games."""

import functools
import math
import numbers
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice

import attrs

from pencilgames._core.checks import (
    check_count,
    check_is_callable,
    check_is_list,
    check_that,
    check_type,
)
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._grids.notation import fold_case
from pencilgames.pigpen import PASS, Pigpen
from pencilgames.pigpen._reconstruct import read_lengths
from pencilgames.puzzles._clues import (
    BankScorer,
    Entry,
    bundled_bank,
    bundled_scorer,
    usual_chances,
    words_in,
)
from pencilgames.puzzles._search import Search, cost_of

MAX_NODES = 200_000
_CELLS = 81
_MOST_CLUES = 81
LONGEST_CLUE = 1000
# A function from a clue and some words to each word's chance of being the answer.
_Chances = Callable[[str, Iterable[str]], Mapping[str, float]]


@attrs.define(eq=False, repr=False, match_args=False)
class Answers(Iterator[tuple[str, ...]]):
    """The games that `solve_puzzle` finds, one at a time. The constructor is private.

    Examples:
        >>> from pencilgames.puzzles import make_puzzle, solve_puzzle
        >>> puzzle = make_puzzle(seed=1)
        >>> answers = solve_puzzle(puzzle.clues, puzzle.lengths)
        >>> next(answers) == puzzle.answer, answers.is_exact
        (True, True)
    """

    _search: Search
    _lengths: tuple[int, ...]
    _games: Iterator[tuple[str, ...]]
    _is_new: bool = True

    @property
    def furthest(self) -> tuple[str, ...]:
        """The likeliest of the longest legal starts that the search has reached."""
        return self._search.furthest

    @property
    def is_exact(self) -> bool:
        """Whether the budget has sufficed so far, so that no game has been missed."""
        return self._search.is_exact

    def __next__(self) -> tuple[str, ...]:
        found = next(self._games, None)
        is_first = self._is_new
        self._is_new = False
        if found:
            return found
        if is_first:
            warnings.warn(why_nothing_fits(self), stacklevel=2)
        raise StopIteration


def games_without_warning(answers: Answers) -> Iterator[tuple[str, ...]]:
    """Return an iterator of the remaining games that doesn't warn if there are none.

    It is for a caller that reports `why_nothing_fits` itself.
    """
    return answers._games


def why_nothing_fits(answers: Answers) -> str:
    """Return a message that says why a search found no game, and how far it got."""
    turns = len(answers._lengths)
    letters = sum(answers._lengths)
    if letters > _CELLS:
        return f"no game fits: the lengths need more than the {_CELLS} cells"
    if answers._search.least_cost(answers._lengths) == math.inf:
        return "no game fits: the possible words don't have these lengths"
    verdict = "no game fits" if answers.is_exact else "no game was found in the budget"
    reached = f"it got as far as word {len(answers.furthest)} of {turns}"
    if len(answers.furthest) == turns:
        reached += ", but the game is not over there"
    return f"{verdict}: {reached}: {' '.join(answers.furthest)}"


def solve_puzzle(
    clues: Iterable[str | None],
    lengths: Iterable[int],
    *,
    game: Pigpen | None = None,
    bank: Mapping[str, Iterable[str]] | None = None,
    scorer: Callable[[str, str], float] | None = None,
    max_nodes: int = MAX_NODES,
) -> Answers:
    """Find the finished games that fit a puzzle, with the likeliest first.

    Every word gets a score for each clue, and a game's likelihood is the product of its
    words' scores. The bundled scorer rules no word out, so a clue that it can't read
    counts as unknown. If nothing fits, a warning says how far the search got.

    Args:
        clues: One clue for each turn, in order and in any wording. A blank clue or
            `None` means that the word is unknown. There may be 81 clues of up to 1,000
            characters.
        lengths: One word length for each turn, in any order. A pass has length 0 and
            a blank clue.
        game: The rules and the lexicon. The default is `Pigpen()`.
        bank: More clues for some words, to use along with the bundled ones.
        scorer: Replaces the banks. `scorer(clue, word)` gives a number that grows in
            proportion to the word's chance. Zero rules the word out.
        max_nodes: How many moves the search may try. If that is too few, it drops the
            least likely branches, and may miss a game.

    Returns:
        An iterator of games, each a tuple of words.

    Raises:
        ArgumentError: An argument can't be used, or the scorer gave a score that is
            not a finite number from zero up.

    Examples:
        >>> from pencilgames.puzzles import solve_puzzle
        >>> clues = [
        ...     "Vain", "A horse eats from it", "An insect", "Stranded", "Concert",
        ...     "Boss", "Large", "Husks", "Notion", "Offer", "",
        ... ]
        >>> print(*next(solve_puzzle(clues, [2, 3, 3, 3, 4, 5, 5, 6, 7, 7, 9])))
        BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID HE
    """
    game = Pigpen() if game is None else game
    check_type("game", game, Pigpen, "a Pigpen game")
    check_count("max_nodes", max_nodes)
    texts = _read_clues(clues)
    sizes = read_lengths(lengths, len(texts))
    chances = _choose_chances(bank, scorer)
    costs = [word_costs(clue, game.lexicon, chances) for clue in texts]
    search = Search(game, costs, sizes, max_nodes)
    games = search.games() if sum(sizes) <= _CELLS else iter(())
    return Answers(search, sizes, games)


def word_costs(clue: str, words: Iterable[str], chances: _Chances) -> dict[str, int]:
    """Map each word that may answer a clue to its cost, which is lower if likelier.

    A blank clue may stand for any word, or for a pass, which costs nothing.
    """
    shares = chances(clue, words) if clue else {**usual_chances(words), PASS: 1}
    return {word: cost_of(share) for word, share in shares.items() if share}


def _read_clues(clues: Iterable[str | None]) -> list[str]:
    """Check the clues, and return them with "" for each that is blank or `None`."""
    check_is_list("clues", clues, "clues")
    texts = ["" if clue is None else clue for clue in islice(clues, _MOST_CLUES + 1)]
    if not 1 <= len(texts) <= _MOST_CLUES:
        raise ArgumentError(f"a puzzle has from 1 to {_MOST_CLUES} clues")
    for number, clue in enumerate(texts, 1):
        is_right = isinstance(clue, str) and len(clue) <= LONGEST_CLUE
        what = f"a string of at most {LONGEST_CLUE:,} characters"
        check_that(f"clue {number}", clue, is_right, what)
    return [clue if clue.strip() else "" for clue in texts]


def _choose_chances(
    bank: Mapping[str, Iterable[str]] | None, scorer: Callable[[str, str], float] | None
) -> _Chances:
    """Return the function that scores words, given `solve_puzzle`'s two options."""
    if scorer is None:
        bank_scorer = bundled_scorer() if bank is None else _scorer_with(bank)
        return bank_scorer.chances
    if bank is not None:
        raise ArgumentError("give a bank or a scorer, not both")
    check_is_callable("scorer", scorer)
    return functools.partial(_ask_scorer, scorer)


def _scorer_with(bank: Mapping[str, Iterable[str]]) -> BankScorer:
    """Build a scorer from the bundled clues together with the user's own."""
    if not isinstance(bank, Mapping):
        raise ArgumentError(f"bank must map words to their clues, not {quote(bank)}")
    entries = dict(bundled_bank())
    for word, given in bank.items():
        is_list = isinstance(given, Iterable) and not isinstance(given, str)
        clues = tuple(given) if is_list else (given,)
        if not all(isinstance(each, str) for each in (word, *clues)):
            raise ArgumentError(f"the bank's entry for {quote(word)} must be strings")
        entry = entries.get(fold_case(word), Entry(clues=()))
        added = tuple(str(clue) for clue in clues if words_in(str(clue)))
        entries[fold_case(word)] = entry._replace(clues=entry.clues + added)
    return BankScorer(entries)


def _ask_scorer(
    scorer: Callable[[str, str], float], clue: str, words: Iterable[str]
) -> dict[str, float]:
    """Score each word for a clue with the user's scorer, and check every score."""
    scores = {word: scorer(clue, word) for word in words}
    for word, score in scores.items():
        if not isinstance(score, numbers.Real) or not 0 <= score < math.inf:
            rule = "a score must be a finite number, zero or more"
            raise ArgumentError(f"the scorer gave {quote(score)} for {word}: {rule}")
    return scores
