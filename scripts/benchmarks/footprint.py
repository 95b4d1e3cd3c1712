"""Import time, memory, and the cost of a larger lexicon."""

import random
import statistics
import tempfile
import tracemalloc
from functools import partial

import pencilgames as pg
from scripts.benchmarks.playouts import our_plies
from scripts.benchmarks.timing import side_by_side, times_row
from tests.support.games import BUILT_IN, random_plies
from tests.support.processes import python

STANDARD = list(pg.Pigpen().lexicon)

# Prints how many blocks of memory are live after a tenth of the work, and after all.
GROWTH = """
import gc, random, sys, pencilgames as pg
rng, games = random.Random(), [pg.TicTacToe(), pg.OXLayers(), pg.Pigpen()]
words = list(games[2].lexicon)
for number in range(1, {count} + 1):
    game = {game}
    state = game.initial_state()
    while moves := game.legal_moves(state):
        state = game.apply_move(state, rng.choice(moves))
    if number in ({count} // 10, {count}):
        del game, state, moves
        gc.collect()
        print(sys.getallocatedblocks())
"""


def import_times():
    """Pairs of times to import us and attrs, both from bytecode as once installed."""

    def seconds(module):
        timed = f"import time; t = time.time(); import {module}; print(time.time() - t)"
        env = {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        return float(python("-c", timed, env=env))

    with tempfile.TemporaryDirectory() as cache:
        seconds("pencilgames")
        return [(seconds("pencilgames"), seconds("attrs")) for _ in range(41)]


def bytes_a_state(game):
    list(random_plies(game, 0))
    tracemalloc.start()
    kept = [state for seed in range(300) for _, _, state in random_plies(game, seed)]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept)


def made_up_words(count):
    """Words with the letters and, while they last, the lengths of real ones."""
    letters, words = "".join(STANDARD), set()
    while len(words) < count:
        words.add("".join(random.choices(letters, k=len(random.choice(STANDARD)))))
    return list(words)


def build(words):
    game = pg.Pigpen(lexicon=words)
    game.legal_moves(game.initial_state())
    return game


def rows():
    times = import_times()
    ours, theirs = (f"{statistics.median(each) * 1000:.1f} ms" for each in zip(*times))
    ratio = statistics.median(a / b for a, b in times)
    yield "import pencilgames v import attrs", ours, theirs, f"{ratio:.2f}x"

    for game in BUILT_IN:
        yield f"A state of {game.name}", f"{bytes_a_state(game):.0f} bytes"
    for name, count, game in (
        ("games", 10**6, "games[number % 3]"),
        ("lexicons", 1000, "pg.Pigpen(lexicon=rng.sample(words, 300))"),
    ):
        early, late = python("-c", GROWTH.format(count=count, game=game)).split()
        yield f"Live blocks after {count // 10:,} and {count:,} {name}", early, late

    for size in (400, 4000):
        small, large = made_up_words(size), made_up_words(10 * size)
        sizes = f"{10 * size:,} v {size:,} words"
        builds = partial(build, large), partial(build, small)
        yield times_row(f"Building {sizes}", *builds, 15)
        plies = (partial(our_plies, build(words), 100) for words in (small, large))
        fast, slow, ratio = side_by_side(*plies, 9)
        yield (
            f"A ply with {sizes}",
            f"{1e6 / slow:.0f} us",
            f"{1e6 / fast:.0f} us",
            ratio,
        )
