"""How often the interval of a rating holds the truth, by simulation."""

import itertools
from concurrent.futures import ProcessPoolExecutor

from tests.support.events import FIELDS, PAIRS, coverage_and_width

SIZES = (2, 3, 5, 10, 30)
GAMES = (2, 4, 10, 30, 100)
SHAPES = [
    *(("evenly spread", gap) for gap in (0, 300, 600, 1000)),
    ("one far ahead", 1000),
    ("two camps", 1000),
]


def coverage(case):
    pair, size, games, (field, gap) = case
    return coverage_and_width(FIELDS[field](size, gap), games, PAIRS[pair], 1000)[0]


def rows():
    with ProcessPoolExecutor() as executor:
        for pair in PAIRS:
            cases = list(itertools.product([pair], SIZES, GAMES, SHAPES))
            found = sorted(zip(executor.map(coverage, cases), cases))
            worst, (_, size, games, (field, gap)) = found[0]
            yield (
                f"Coverage in {len(cases)} kinds of event, {pair} games",
                f"median {found[len(found) // 2][0]:.1%}",
                f"{sum(each < 0.92 for each, _ in found)} under 92%",
                f"worst {worst:.1%}: {size} bots {field} over {gap} Elo, {games} games",
            )
