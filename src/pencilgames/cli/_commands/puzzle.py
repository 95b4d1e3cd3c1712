"""Set a Pigpen puzzle, or solve one from a file of clues."""

import itertools
import random
from collections.abc import Sequence

import attrs

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError, PencilGamesError
from pencilgames._text.decoding import read_small_text
from pencilgames._text.display import printable
from pencilgames.cli._inputs import game_options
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
    game_options.add_lexicon_options(parser)


def run(args: Arguments) -> None:
    game = Pigpen(lexicon=game_options.read_words(args) or "standard")
    if args.file is None:
        if args.lexicon or args.allow:
            why = "since added words have no clues"
            raise ArgumentError(f"--lexicon and --allow go with a FILE to solve, {why}")
        if args.limit is not None:
            raise ArgumentError("--limit goes with a FILE to solve")
        _set(args.seed, args.twist, args.answer)
    elif args.seed is not None or args.twist:
        raise ArgumentError("--seed and --twist set a puzzle, and don't go with FILE")
    else:
        _solve(args.file, game, 1 if args.limit is None else args.limit)


def _set(seed: int | None, twist: bool, show_answer: bool) -> None:
    seed = random.randrange(1_000_000) if seed is None else seed
    puzzle = make_puzzle(seed=seed, twist=twist)
    print("Find the game of Pigpen. Does the scoring change who wins?\n")
    for number, clue in enumerate(puzzle.clues, 1):
        print(f"{number:2}. {clue}")
    print(f"\nLengths: {', '.join(map(str, puzzle.lengths))}\n")
    if show_answer:
        print(f"Answer: {' '.join(puzzle.answer)}\n{_results(Pigpen(), puzzle.answer)}")
    else:
        flags = f"--seed {seed}{' --twist' * twist} --answer"
        print(f"For the answer, run: pencilgames puzzle {flags}")


def _solve(path: str, game: Pigpen, limit: int) -> None:
    check_count("--limit", limit)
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
    width = max(map(len, best))
    doubtful = []
    for number, (word, clue) in enumerate(zip(best, clues), 1):
        is_doubtful = bool(clue) and not bundled_scorer().supports(clue, word)
        if is_doubtful:
            doubtful.append(word)
        mark = "?" if is_doubtful else " "
        print(f"{number:2}. {word + mark:{width + 1}} {printable(clue)}".rstrip())
    label = "Best guess" if doubtful or not answers.is_exact else "Answer"
    print(f"\n{label}: {' '.join(best)}\n{_results(game, best)}")
    if doubtful:
        print(f"Nothing in its clue supports a word marked ?: {', '.join(doubtful)}.")
        print(_WHAT_TO_CHECK)
    for words in others:
        print(f"Less likely: {' '.join(words)}")


def _results(game: Pigpen, words: Sequence[str]) -> str:
    basic = Record(attrs.evolve(game, scoring="basic"), words).outcome
    advanced = Record(attrs.evolve(game, scoring="advanced"), words).outcome
    return f"Basic scoring: {basic}. Advanced scoring: {advanced}."
