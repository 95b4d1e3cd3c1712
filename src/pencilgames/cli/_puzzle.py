"""Set a Pigpen puzzle, or solve one from a file of clues."""

import argparse
import itertools
import random
from collections.abc import Sequence

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError, PencilGamesError
from pencilgames._core.text import printable, read_small_text
from pencilgames.cli._arguments import Parser, warn
from pencilgames.cli._puzzle_file import read_puzzle
from pencilgames.pigpen import Pigpen
from pencilgames.puzzles import make_puzzle, solve_puzzle
from pencilgames.puzzles._solve import games_without_warning, why_nothing_fits
from pencilgames.records import Record

EPILOG = """\
A FILE has a numbered clue for each turn, and a line such as "Lengths: 2, 3, 5".
Leave a clue blank if you don't know it.

examples:
  pencilgames puzzle --seed 7
  pencilgames puzzle --seed 7 --answer
  pencilgames puzzle clues.txt"""


def add_arguments(parser: Parser) -> None:
    parser.add_argument("file", metavar="FILE", nargs="?", help="the puzzle to solve")
    add = parser.add_argument_group("setting a puzzle").add_argument
    add("--seed", type=int, metavar="N", help="set the same puzzle again")
    add("--twist", action="store_true", help="the scoring must change the winner")
    add("--answer", action="store_true", help="show the answer too")
    add = parser.add_argument_group("solving a puzzle").add_argument
    add("--limit", type=int, metavar="N", help="show N answers (default: 1)")


def run(args: argparse.Namespace) -> None:
    if args.file is None:
        if args.limit is not None:
            raise ArgumentError("--limit goes with a FILE to solve")
        _set(args.seed, args.twist, args.answer)
    elif args.seed is not None or args.twist:
        raise ArgumentError(
            "--seed and --twist set a puzzle, so they don't go with FILE"
        )
    else:
        _solve(args.file, 1 if args.limit is None else args.limit)


def _set(seed: int | None, twist: bool, show_answer: bool) -> None:
    seed = random.randrange(1_000_000) if seed is None else seed
    puzzle = make_puzzle(seed=seed, twist=twist)
    print("Find the game of Pigpen. Does the scoring change who wins?\n")
    for number, clue in enumerate(puzzle.clues, 1):
        print(f"{number:2}. {clue}")
    print(f"\nLengths: {', '.join(map(str, puzzle.lengths))}\n")
    if show_answer:
        print(f"Answer: {' '.join(puzzle.answer)}\n{_results(puzzle.answer)}")
    else:
        flags = f"--seed {seed}{' --twist' * twist} --answer"
        print(f"For the answer, run: pencilgames puzzle {flags}")


def _solve(path: str, limit: int) -> None:
    check_count("--limit", limit)
    text = read_small_text(path)
    try:
        clues, lengths = read_puzzle(text)
        answers = solve_puzzle(clues, lengths)
    except (ArgumentError, NotationError) as error:
        raise NotationError(f"{path}: {error}") from None
    games = list(itertools.islice(games_without_warning(answers), limit))
    if not games:
        raise PencilGamesError(why_nothing_fits(answers))
    if not answers.is_exact:
        warn("the clues leave too many games to try, so a likelier one may exist")

    best, *others = games
    width = max(map(len, best))
    for number, (word, clue) in enumerate(zip(best, clues), 1):
        print(f"{number:2}. {word:{width}}  {printable(clue)}".rstrip())
    print(f"\nAnswer: {' '.join(best)}\n{_results(best)}")
    for words in others:
        print(f"Less likely: {' '.join(words)}")


def _results(words: Sequence[str]) -> str:
    basic = Record(Pigpen(scoring="basic"), words).outcome
    advanced = Record(Pigpen(scoring="advanced"), words).outcome
    return f"Basic scoring: {basic}. Advanced scoring: {advanced}."
