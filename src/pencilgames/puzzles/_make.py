"""Making a new puzzle: a random game, and clues that fit no other game as well."""

from random import Random

import attrs

from pencilgames._core.checks import check_choice, check_seed
from pencilgames._core.protocol import Player
from pencilgames.pigpen import Lexicon, Pigpen
from pencilgames.pigpen._reconstruct import Words
from pencilgames.puzzles._clues import bundled_scorer, clues_for
from pencilgames.puzzles._search import Search, cost_of
from pencilgames.puzzles._solve import MAX_NODES, word_costs
from pencilgames.records import Record

# How many words a puzzle's answer may have.
_TURNS = range(11, 15)
# No other game may be more likely than this share of the answer's likelihood.
_NEAREST_RIVAL = 0.1


@attrs.frozen
class Puzzle:
    """A puzzle with its answer. Each argument is also an attribute.

    Args:
        clues: A clue for each turn, in order.
        lengths: The lengths of the words, sorted.
        answer: The words, in order.

    Examples:
        >>> from pencilgames.puzzles import make_puzzle
        >>> puzzle = make_puzzle(seed=1)
        >>> puzzle.lengths == tuple(sorted(map(len, puzzle.answer)))
        True
    """

    clues: tuple[str, ...]
    lengths: tuple[int, ...]
    answer: tuple[str, ...]


def make_puzzle(*, seed: int | None = None, twist: bool = False) -> Puzzle:
    """Set a puzzle whose answer is a finished game of `Pigpen()`.

    The answer has 11 to 14 different words, all in the `common` lexicon, and no pass.
    It is unique in this sense: `solve_puzzle` rates it over ten times as likely as any
    other finished game with the same lengths, and its search for one missed nothing. A
    person may still read a clue in a way that the bank doesn't know.

    Args:
        seed: Gives the same puzzle each time, within one release of the library.
        twist: Whether one player must win under Basic scoring, and the other under
            Advanced.

    Returns:
        The puzzle.

    Raises:
        ArgumentError: The seed is not a whole number, or `twist` is not a `bool`.

    Examples:
        >>> from pencilgames.puzzles import make_puzzle
        >>> puzzle = make_puzzle(seed=1, twist=True)
        >>> puzzle.clues[0], puzzle.answer[0]
        ('Seaside', 'BEACH')
    """
    check_seed(seed)
    check_choice("twist", twist, (False, True))
    game = Pigpen()
    rng = Random(None if seed is None else f"{seed} puzzle")
    while True:
        answer = _random_game(game, rng)
        if len(answer) in _TURNS and (not twist or _has_twist(answer)):
            clues = tuple(rng.choice(clues_for(word)) for word in answer)
            lengths = tuple(sorted(map(len, answer)))
            puzzle = Puzzle(clues, lengths, answer)
            if _has_no_rival(game, puzzle):
                return puzzle


def _random_game(game: Pigpen, rng: Random) -> Words:
    """Play a random game of common words, none of them twice, and return its words.

    Return no words if at some turn none of the unused ones fits.
    """
    unused = set(Lexicon.bundled("common"))
    state = game.initial_state()
    words = []
    while legal := game.legal_moves(state):
        choices = [word for word in legal if word in unused]
        if not choices:
            return ()
        # Long words make better clues, and keep the game short.
        weights = [len(choice) ** 2 for choice in choices]
        word = rng.choices(choices, weights)[0]
        unused.remove(word)
        words.append(word)
        state = game.apply_move(state, word)
    return tuple(words)


def _has_twist(words: Words) -> bool:
    """Return whether Basic and Advanced scoring give a game to opposite players."""
    games = (Pigpen(scoring="basic"), Pigpen(scoring="advanced"))
    outcomes = [Record(game, words).outcome for game in games]
    winners = {outcome.winner for outcome in outcomes if outcome}
    return winners == set(Player)


def _has_no_rival(game: Pigpen, puzzle: Puzzle) -> bool:
    """Return whether the solver proves that no game comes near a puzzle's answer."""
    chances = bundled_scorer().chances
    costs = [word_costs(clue, game.lexicon, chances) for clue in puzzle.clues]
    answers_cost = sum(turn[word] for turn, word in zip(costs, puzzle.answer))
    search = Search(game, costs, puzzle.lengths, MAX_NODES)
    found = list(search.games(answers_cost + cost_of(_NEAREST_RIVAL)))
    return found == [puzzle.answer] and search.is_exact
