"""What tournaments and record files cost."""

import random
import tempfile
from functools import partial
from pathlib import Path

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import RandomBot
from pencilgames.records import write_records
from scripts.benchmarks.timing import times_row
from tests.support.games import BUILT_IN
from tests.support.processes import python

RANDOM = {"a": RandomBot(), "b": RandomBot()}


def bare_loop(game, seeds):
    """The games of a tournament with no openings, and nothing else."""
    bot, finals = RandomBot(), []
    for seed in seeds:
        rngs = {seat: random.Random(f"{seed} {seat}") for seat in "XO"}
        state = game.initial_state()
        while game.outcome(state) is None:
            move = bot(game, state, rngs[game.current_player(state)])
            state = game.apply_move(state, move)
        finals.append(state)
    return finals


def peak_while_reading(records):
    """The most memory that a fresh process holds, as Linux counts it."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "games.jsonl")
        write_records(path, records)
        script = f"""
from pencilgames.records import read_records
assert sum(1 for _ in read_records({str(path)!r})) == {len(records)}
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""
        return f"{int(python('-c', script)) / 1024:.1f} MiB"


def rows():
    for game in BUILT_IN:
        run = partial(tournament, game, RANDOM, games=2000, seed=1, opening_plies=0)
        records = run().records
        bare = partial(bare_loop, game, [record.seed for record in records])
        assert bare() == [record.state for record in records]
        yield times_row(f"Tournament v bare loop, {game.name}", run, bare, 31)

    run = partial(tournament, pg.OXLayers(), RANDOM, seed=1)
    many, few = (partial(run, games=games) for games in (20_000, 2000))
    yield times_row("20,000 games v 2,000", many, few, 7)
    records = many().records
    peaks = map(peak_while_reading, (records * 10, records))
    yield "Peak memory reading 200,000 records v 20,000", *peaks
