"""How often equal bots are called unequal, when their openings come round again."""

import functools
import itertools
from concurrent.futures import ProcessPoolExecutor

from tests.support.habits import VARIES, tournament_is_wrong, verdict_on_equal_bots

OPENINGS = (3, 20, 120)
RUNS = 200


def rows():
    seeds = range(RUNS)
    with ProcessPoolExecutor() as executor:
        for case in itertools.product(VARIES, OPENINGS):
            match = functools.partial(tournament_is_wrong, *case)
            wrong = sum(executor.map(match, seeds))
            comparison = functools.partial(verdict_on_equal_bots, *case)
            verdicts = list(executor.map(comparison, seeds))
            yield (
                "Bots that {} vary, on {} openings".format(*case),
                f"tournament wrong {wrong / RUNS:.1%}",
                f"compare wrong {verdicts.count('stronger') / RUNS:.1%}",
                f"undecided {verdicts.count('undecided') / RUNS:.1%}",
            )
