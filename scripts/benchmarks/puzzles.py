"""Solving puzzles in wording that the bank has not seen, and setting new ones."""

import json
import random
import statistics
from functools import partial

from pencilgames.puzzles import make_puzzle, solve_puzzle
from scripts.benchmarks.timing import seconds
from tests.support.processes import ROOT


def first_answer(clues, lengths):
    return next(solve_puzzle(clues, lengths), None)


def spread(times):
    return f"median {statistics.median(times):.2f} s", f"at most {max(times):.2f} s"


def rows():
    text = (ROOT / "tests/puzzles/trials.json").read_text("utf-8")
    trials, rng = json.loads(text)["puzzles"], random.Random(1)
    for blanks in (0, 2):
        right, times = 0, []
        for trial in trials:
            answer, clues = tuple(trial["answer"].split()), list(trial["clues"])
            for turn in rng.sample(range(len(clues)), blanks):
                clues[turn] = ""
            solve = partial(first_answer, clues, sorted(map(len, answer)))
            times.append(seconds(solve))
            right += solve() == answer
        yield f"Solving, {blanks} blank", f"{right} of {len(trials)}", *spread(times)
    for twist in (False, True):
        times = [seconds(partial(make_puzzle, seed=n, twist=twist)) for n in range(50)]
        yield f"Setting, twist={twist}", *spread(times)
