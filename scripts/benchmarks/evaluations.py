"""GridEvaluation beside the same evaluation as a plain function."""

import functools
import random

import pencilgames as pg
from pencilgames.analysis import level_openings
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot
from pencilgames.lines import winning_lines
from pencilgames.pigpen import GridEvaluation
from scripts.benchmarks.timing import times_row

GAME, LINES = pg.Pigpen(), winning_lines((3, 3), 3)


@functools.cache
def worth(grid):
    """The guide's evaluation, with a worth for threats that needs no rounding."""
    lines = ["".join(sorted(grid[cell] for cell in line)) for line in LINES]
    if "XXX" in lines or "OOO" in lines:
        return 1 if "XXX" in lines else -1
    return 0.375 * ((".XX" in lines) - (".OO" in lines))


def plain(state):
    total = sum(map(worth, state.grids))
    return total if state.turn == "X" else -total


def positions(count):
    """Positions that are three to five random plies in."""
    rng = random.Random(0)
    for number in range(count):
        state = GAME.initial_state()
        for _ in range(3 + number % 3):
            state = GAME.apply_move(state, rng.choice(GAME.legal_moves(state)))
        yield state


def one_by_one(state):
    return {m: -plain(GAME.apply_move(state, m)) for m in GAME.legal_moves(state)}


def scores(depth, evaluate, states):
    bot = AlphaBetaBot(depth=depth, evaluate=evaluate)
    return [bot.search(GAME, state, random.Random(0)).score for state in states]


def rows():
    fast, states = GridEvaluation(worth), list(positions(300))
    ways = [
        functools.partial(lambda f: list(map(f, states)), f)
        for f in (one_by_one, fast.of_moves)
    ]
    assert ways[0]() == ways[1]()
    yield times_row("One by one v of_moves", *ways, 11)
    for depth, count in (3, 12), (4, 6):
        ways = [
            functools.partial(scores, depth, f, states[:count]) for f in (plain, fast)
        ]
        assert ways[0]() == ways[1]()
        yield times_row(f"Plain v GridEvaluation, depth {depth}", *ways, 3)
    field = {
        f.__class__.__name__: AlphaBetaBot(seconds=0.05, evaluate=f)
        for f in (fast, plain)
    }
    result = tournament(
        GAME, field, games=480, seed=1, openings=level_openings(GAME), workers=2
    )
    ours = result.standing("GridEvaluation")
    low, high = ours.elo_interval
    yield "At 0.05 s a move", f"{ours.elo:+.0f} Elo ({low:+.0f} to {high:+.0f})"
