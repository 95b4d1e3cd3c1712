"""ExpertBot's errors in the opening, beside those of release 0.2.0."""

import itertools

import pencilgames as pg
from pencilgames.analysis import solved_positions
from scripts.benchmarks.released import Interpreter

REPEATS = 3
WORK = """
from random import Random
import pencilgames as pg
from pencilgames.bots import ExpertBot
from pencilgames.records import Record

def move(options, moves):
    game = pg.Pigpen(**options)
    return ExpertBot(seconds=0.05)(game, Record(game, moves).state, Random(0))
"""


def rows():
    sides = [Interpreter(WORK, released=each) for each in (False, True)]
    totals = [0, 0]
    for lexicon, scoring in itertools.product(
        ("standard", "common"), ("basic", "advanced")
    ):
        options, errors = {"lexicon": lexicon, "scoring": scoring}, [0, 0]
        early = [p for p in solved_positions(pg.Pigpen(**options)) if len(p.moves) <= 6]
        for side in sides:
            side.call("move", options, early[0].moves)  # This loads its tables.
        for position, at in itertools.product(early * REPEATS, (0, 1)):
            errors[at] += (
                sides[at].call("move", options, position.moves)
                not in position.right_moves
            )
        totals = [a + b for a, b in zip(totals, errors)]
        new, old = (each / REPEATS for each in errors)
        yield (
            f"{lexicon}, {scoring}",
            f"{new:.1f} errors in {len(early)}",
            f"0.2.0: {old:.1f}",
        )
    yield "All four variants", f"{totals[0] / totals[1]:.2f}x the errors of 0.2.0"
