"""The games that a verdict takes, and the time that rating takes."""

import itertools
import math
import random
import statistics

import pencilgames as pg
from pencilgames.analysis import level_openings
from pencilgames.arena import TournamentResult, compare, tournament
from pencilgames.arena._statistics.elo import score_of
from pencilgames.bots import MCTSBot
from pencilgames.records import Record
from scripts.benchmarks.timing import seconds
from tests.arena.test_intervals import SHAPES, error_rate

GAME = pg.Pigpen()
NEW, OLD = MCTSBot(simulations=36), MCTSBot(simulations=10)


def fixed_match(standing):
    """The games that tell 0 from 50 Elo at 5% each way, if all are independent."""
    variance = (
        standing.score * (1 - standing.score) - standing.draws / standing.games / 4
    )
    return math.ceil(variance * (2 * 1.645 / (score_of(50) - 0.5)) ** 2)


def many_games():
    rng, game = random.Random(0), pg.TicTacToe()
    pairs = list(itertools.permutations(map(str, range(100)), 2))
    for number, players in zip(range(100_000), itertools.cycle(pairs)):
        x_wins = rng.random() < score_of(4 * (int(players[0]) - int(players[1])))
        yield Record(
            game, list("14253" if x_wins else "142596"), players=players, seed=number
        )


def rows():
    field = {"new": NEW, "old": OLD}
    for name, openings in (("random", None), ("level", level_openings(GAME))):
        result = tournament(
            GAME, field, games=600, seed=1, openings=openings, workers=2
        )
        standing = result.standing("new")
        yield (
            f"On {name} openings",
            f"{standing.elo:.0f} Elo",
            f"fixed match {fixed_match(standing)}",
        )
    runs = [compare(GAME, NEW, OLD, seed=seed, workers=2) for seed in range(20)]
    right = sum(run.verdict == "stronger" for run in runs)
    yield (
        "compare",
        f"{statistics.mean(len(r.records) for r in runs):.0f} games",
        f"{right} of 20 right",
    )
    for shape, make in SHAPES.items():
        rates = [
            error_rate(make, *case, 1000, 50)
            for case in ((0, "stronger"), (50, "not-stronger"))
        ]
        yield (
            f"Error rates where openings favour a {shape}",
            *(f"{each:.1%}" for each in rates),
        )
    records = list(many_games())
    yield (
        "Rating 100,000 games",
        f"{seconds(lambda: TournamentResult(records).ratings):.1f} s",
    )
