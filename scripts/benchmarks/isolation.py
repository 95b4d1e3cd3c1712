"""What it costs to give each bot its own process."""

import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot, load
from scripts.benchmarks.timing import seconds, times_row
from tests.support.games import BUILT_IN

RANDOM = {"a": RandomBot(), "b": RandomBot()}
SEARCHING = {"mcts": MCTSBot(simulations=300), "alphabeta": AlphaBetaBot(depth=4)}
STUDENT = """
from pencilgames.bots import MCTSBot
open("../imports", "a").write(".")
bot = MCTSBot(simulations=20)
"""
HOLDER = """
class Bot:
    def __init__(self):
        self.held = {}
    def __call__(self, game, state, rng):
        return rng.choice(game.legal_moves(state))
bot = Bot()
"""


def added_to_a_game_by_running_the_file(workers):
    """The cost of a bot that holds a module, over one that holds only its name."""
    game = pg.TicTacToe()
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for number, held in enumerate(['__import__("random")', '"random"']):
            path = Path(folder, f"holder{number}.py")
            path.write_text(HOLDER.format(held))
            field = {"a": load(f"{path}:bot", game), "b": RandomBot()}
            runs.append(partial(tournament, game, field, games=500, workers=workers))
        rerun, copied = runs
        added = [seconds(rerun) - seconds(copied) for _ in range(5)]
    return f"{1000 * statistics.median(added) / 500:.1f} ms"


def added_to_a_move(game):
    run = partial(tournament, game, RANDOM, games=1000, seed=1, opening_plies=0)
    moves = sum(len(record.moves) for record in run().records)
    added = [seconds(partial(run, move_seconds=10)) - seconds(run) for _ in range(5)]
    return f"{1000 * statistics.median(added) / moves:.3f} ms"


def class_of_thirty():
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "class").mkdir()
        for number in range(30):
            Path(folder, f"class/student{number}.py").write_text(STUDENT)
        command = "-m pencilgames tournament pigpen class --games 2 --workers 2"
        began, peak = time.perf_counter(), 0
        run = psutil.Popen(
            [sys.executable, *command.split()], cwd=folder, stdout=subprocess.PIPE
        )
        while run.poll() is None:
            try:
                family = [run, *run.children()]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            except psutil.Error:
                pass
            time.sleep(0.5)
        assert run.stdout.read().startswith(b"870 of 870 games")
        imports = len(Path(folder, "imports").read_text())
    return (
        f"{time.perf_counter() - began:.0f} s",
        f"{peak >> 20} MiB",
        f"{imports} imports",
    )


def rows():
    for game in BUILT_IN:
        yield f"Added to a move, {game.name}", added_to_a_move(game)
    for place, workers in (("in this process", None), ("in a worker", 1)):
        added = added_to_a_game_by_running_the_file(workers)
        yield f"Added to a game by a bot that can't be copied, {place}", added
    searching = partial(tournament, pg.OXLayers(), SEARCHING, games=120, seed=1)
    one, two = (partial(searching, workers=workers) for workers in (1, 2))
    yield times_row("One worker v two, search bots", one, two, 5)
    yield "Thirty bots, 870 games", *class_of_thirty()
