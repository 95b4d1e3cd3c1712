"""Set a Pigpen puzzle, or solve one from a file of clues."""

import itertools
import random
import re
from collections.abc import Sequence

import attrs

from pencilgames._core.checks import check_count
from pencilgames._core.errors import ArgumentError, NotationError, PencilGamesError
from pencilgames._text.decoding import read_small_text
from pencilgames._text.display import printable
from pencilgames._text.typed import plain_characters
from pencilgames.cli import _games
from pencilgames.cli._arguments import Arguments, Parser, warn
from pencilgames.pigpen import Pigpen
from pencilgames.puzzles import make_puzzle, solve_puzzle
from pencilgames.puzzles._clues import bundled_scorer
from pencilgames.puzzles._solve import (
    LONGEST_CLUE,
    games_without_warning,
    why_nothing_fits,
)
from pencilgames.records import Record

EPILOG = """\
A FILE has a numbered clue for each turn, and a line such as "Lengths: 2, 3, 5".
Leave a clue blank if you don't know it.

examples:
  pencilgames puzzle --seed 7
  pencilgames puzzle --seed 7 --answer
  pencilgames puzzle clues.txt"""

_NUMBERS = r"[\[({]?\s*\d{1,3}(?:(?:[\s,;/&-]|and)+\d{1,3})+\s*[\])}]?"
_LABEL = r"[^\d:]{0,80}\b(?:lengths?|letters|sizes)\b[^\d:]{0,80}:?"
_LENGTHS = re.compile(rf"(?i)({_LABEL})?[\s*_`]*({_NUMBERS})[\s*_`.]*(?:letters\.?)?")
_CLUE = re.compile(
    r"(?i)(?:(?:clue|turn|move|word) *)?[#(\[]?(\d{1,3})"
    r"(?:\** ?[.):\]|\N{EM DASH}-]\**|,|\s|$)\s*(.*)"
)
_DECORATION = " \t>|*`\N{BULLET}-"
_LONGEST_LINE = 2000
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
    _games.add_lexicon_options(parser)


def run(args: Arguments) -> None:
    game = Pigpen(lexicon=_games.read_words(args) or "standard")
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


def read_puzzle(text: str) -> tuple[list[str], list[int]]:
    """Read numbered clues and a line of lengths. Skip a title, or a note set apart."""
    clues: list[tuple[int, str]] = []
    lengths: list[list[int]] = []
    is_in_clue = False
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > _LONGEST_LINE:
            raise NotationError(f"line {number} has over {_LONGEST_LINE:,} characters")
        line = plain_characters(raw).strip(_DECORATION)
        if _is_lengths(line, next_clue=len(clues) + 1):
            lengths.append([int(each) for each in re.findall(r"\d+", line)])
            is_in_clue = False
        elif (found := _CLUE.fullmatch(line)) and not _is_title(line, bool(clues)):
            clues.append((int(found[1]), found[2].strip(_DECORATION)))
            is_in_clue = True
        elif is_in_clue and line and not re.match(r"#|//|(?i:answer|.*length)", line):
            clues[-1] = clues[-1][0], f"{clues[-1][1]} {line}".strip()
            if len(clues[-1][1]) > LONGEST_CLUE:
                limit = f"{LONGEST_CLUE:,} characters"
                raise NotationError(f"line {number}: a clue has over {limit}")
        else:
            is_in_clue = False

    if not clues:
        raise NotationError("there are no numbered clues, such as '1. A tree'")
    if len(lengths) != 1:
        raise NotationError(
            f"there must be one line of lengths, such as 'Lengths: 2, 3, 5', "
            f"but there are {len(lengths)}"
        )
    if (count := len(lengths[0])) != len(clues):
        raise NotationError(f"there are {len(clues)} clues, but {count} lengths")
    return _in_order(clues), lengths[0]


def _is_lengths(line: str, next_clue: int) -> bool:
    found = _LENGTHS.fullmatch(line)
    if not found:
        return False
    # "4 - 10" is the fourth clue, which happens to be a number.
    numbers = re.findall(r"\d+", line)
    return bool(found[1]) or len(numbers) > 2 or int(numbers[0]) != next_clue


def _is_title(line: str, has_begun: bool) -> bool:
    """Whether a line only happens to start with a number, as "11 clues" does."""
    return not has_begun and bool(re.match(r"(?!1\s)\d+\s+\w", line))


def _in_order(clues: list[tuple[int, str]]) -> list[str]:
    numbers = [number for number, _ in clues]
    # Markdown lets every item of a list be numbered 1.
    if set(numbers) != {1}:
        for wanted in range(1, len(clues) + 1):
            if numbers.count(wanted) != 1:
                count = numbers.count(wanted) or "no"
                raise NotationError(f"there are {count} clues numbered {wanted}")
        clues = sorted(clues)
    return ["" if not clue.strip("?_. ") else clue for _, clue in clues]
