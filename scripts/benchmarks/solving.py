"""The fast solver beside the general one, and ExpertBot beside AlphaBetaBot."""

import random
import statistics
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import pencilgames as pg
from pencilgames.analysis import exam, level_openings
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot, ExpertBot
from pencilgames.records import Record
from pencilgames.solver import SearchLimitError, decide, solve
from scripts.benchmarks.timing import seconds

GAME = pg.Pigpen()
BOTS = {"expert": ExpertBot(seconds=0.05), "alphabeta": AlphaBetaBot(seconds=0.05)}


def five_plies_in():
    """A level opening and one random word."""
    rng = random.Random(0)
    for opening in level_openings(GAME, count=12):
        state = Record(GAME, opening).state
        yield GAME.apply_move(state, rng.choice(GAME.legal_moves(state)))


def four_random_words(count):
    rng = random.Random(1)
    for _ in range(count):
        state = GAME.initial_state()
        for _ in range(4):
            state = GAME.apply_move(state, rng.choice(GAME.legal_moves(state)))
        yield state


def solve_or_give_up(state):
    try:
        solve(GAME, state, max_nodes=500_000)
    except SearchLimitError:
        return


def errors(name):
    return exam(BOTS[name], GAME).stages


def rows():
    decide(GAME, next(five_plies_in()))
    times = [
        (
            seconds(partial(solve_or_give_up, state)),
            seconds(partial(decide, GAME, state)),
        )
        for state in five_plies_in()
    ]
    slow, fast = map(sum, zip(*times))
    median = statistics.median(a / b for a, b in times)
    yield (
        "solve v decide",
        f"{slow:.1f} s",
        f"{fast:.2f} s",
        f"{slow / fast:.0f}x",
        f"median {median:.0f}x",
    )

    taken = [seconds(partial(decide, GAME, state)) for state in four_random_words(40)]
    yield (
        "decide after four random words",
        f"median {statistics.median(taken):.2f} s",
        f"at most {max(taken):.0f} s",
    )

    with ProcessPoolExecutor(2) as pool:
        for name, stages in zip(BOTS, pool.map(errors, BOTS)):
            yield (
                f"Errors of {BOTS[name]}",
                *(f"{n} of {of} at {at}" for at, (n, of) in stages.items()),
            )
    result = tournament(GAME, BOTS, games=600, openings=level_openings(GAME), workers=2)
    ours = result.standing("expert")
    low, high = ours.elo_interval
    yield (
        "ExpertBot v AlphaBetaBot",
        f"{ours.score:.1%}",
        f"+{ours.wins} ={ours.draws} -{ours.losses}",
        f"{ours.elo:+.0f} Elo ({low:+.0f} to {high:+.0f})",
    )
