"""Set a Pigpen puzzle, or solve one from a file of clues."""

import itertools
import random
from collections.abc import Sequence

import attrs

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError, PencilGamesError
from pencilgames._text.decoding import read_small_text
from pencilgames._text.display import printable
from pencilgames.cli import _flags
from pencilgames.cli._inputs import from_arguments
from pencilgames.cli._inputs.clues import read_puzzle
from pencilgames.cli._parser import Arguments, Parser
from pencilgames.cli._terminal import warn
from pencilgames.pigpen import Pigpen
from pencilgames.puzzles import make_puzzle, solve_puzzle
from pencilgames.puzzles._clues import bundled_scorer
from pencilgames.puzzles._solve import games_without_warning, why_nothing_fits
from pencilgames.records import Record

EPILOG = """\
A FILE has a numbered clue for each turn, and a line such as "Lengths: 2, 3, 5".
Leave a clue blank if you don't know it.

examples:
  pencilgames puzzle --seed 7
  pencilgames puzzle --seed 7 --answer
  pencilgames puzzle clues.txt"""

# A seed that we choose is below this, so that it is easy to type again.
_SEED_LIMIT = 1_000_000
_WHAT_TO_CHECK = (
    "Check the lengths and the order of the clues, and use --allow for a missing word."
)


def add_arguments(parser: Parser) -> None:
    parser.add("file FILE", "the puzzle to solve", nargs="?")
    parser.section("setting a puzzle")
    parser.add("--seed N", "set the same puzzle again", type=int)
    parser.add("--twist", "the scoring must change the winner")
    parser.add("--answer", "show the answer too")
    parser.section("solving a puzzle")
    parser.add("--limit N", "show N answers (default: 1)", type=int)
    _flags.add_lexicon_options(parser)


def run(args: Arguments) -> None:
    lexicon = from_arguments.read_words(args)
    game = Pigpen(lexicon=lexicon or "standard")
    if args.file is None:
        if args.lexicon or args.allow:
            why = "since added words have no clues"
            raise ArgumentError(f"--lexicon and --allow go with a FILE to solve, {why}")
        if args.limit is not None:
            raise ArgumentError("--limit goes with a FILE to solve")
        _set_puzzle(args.seed, args.twist, args.answer)
    elif args.seed is not None or args.twist:
        raise ArgumentError("--seed and --twist set a puzzle, and don't go with FILE")
    else:
        limit = 1 if args.limit is None else args.limit
        check_count("--limit", limit)
        _solve_file(args.file, game, limit)


def _set_puzzle(seed: int | None, twist: bool, show_answer: bool) -> None:
    """Print a new puzzle, and either its answer or the command that gives it."""
    if seed is None:
        seed = random.randrange(_SEED_LIMIT)
    puzzle = make_puzzle(seed=seed, twist=twist)
    print("Find the game of Pigpen. Does the scoring change who wins?\n")
    for number, clue in enumerate(puzzle.clues, 1):
        print(f"{number:2}. {clue}")
    print(f"\nLengths: {', '.join(map(str, puzzle.lengths))}\n")
    if show_answer:
        print(f"Answer: {' '.join(puzzle.answer)}\n{_results(Pigpen(), puzzle.answer)}")
    else:
        flags = f"--seed {seed} --twist" if twist else f"--seed {seed}"
        print(f"For the answer, run: pencilgames puzzle {flags} --answer")


def _solve_file(path: str, game: Pigpen, limit: int) -> None:
    """Solve the puzzle in a file, and print up to `limit` answers, likeliest first."""
    text = read_small_text(path)
    try:
        clues, lengths = read_puzzle(text)
        answers = solve_puzzle(clues, lengths, game=game)
    except (ArgumentError, NotationError) as error:
        raise NotationError(f"{path}: {error}") from None
    games = list(itertools.islice(games_without_warning(answers), limit))
    if not games:
        raise PencilGamesError(why_nothing_fits(answers))
    if not answers.is_exact:
        warn("the clues leave too many games to try, so a likelier one may exist")

    best, *others = games
    _print_answer(game, best, clues, answers.is_exact)
    for words in others:
        print(f"Less likely: {' '.join(words)}")


def _print_answer(
    game: Pigpen, words: Sequence[str], clues: Sequence[str], is_exact: bool
) -> None:
    """Print each word beside its clue, marking any doubtful one, and then the result.

    `is_exact` is whether the search made sure that no other answer is likelier.
    """
    width = max(map(len, words)) + len("?")
    doubtful = []
    for number, (word, clue) in enumerate(zip(words, clues), 1):
        shown = word
        if clue and not bundled_scorer().supports(clue, word):
            doubtful.append(word)
            shown += "?"
        print(f"{number:2}. {shown:{width}} {printable(clue)}".rstrip())
    label = "Answer" if is_exact and not doubtful else "Best guess"
    print(f"\n{label}: {' '.join(words)}\n{_results(game, words)}")
    if doubtful:
        print(f"Nothing in its clue supports a word marked ?: {', '.join(doubtful)}.")
        print(_WHAT_TO_CHECK)


def _results(game: Pigpen, words: Sequence[str]) -> str:
    """Return the line that gives the outcome of these words under each scoring."""
    basic = Record(attrs.evolve(game, scoring="basic"), words).outcome
    advanced = Record(attrs.evolve(game, scoring="advanced"), words).outcome
    return f"Basic scoring: {basic}. Advanced scoring: {advanced}."
