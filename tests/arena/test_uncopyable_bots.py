"""A loaded bot that can't be copied gets a new run of its file for each game."""

import importlib
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import MCTSBot, RandomBot, load
from pencilgames.cli import main
from pencilgames.records import read_records
from tests.support.processes import eventually

pytestmark = pytest.mark.processes

GAME = pg.TicTacToe()
# This bot forfeits if it is asked about a position that is no later than its last.
STATEFUL = """
import random
class Bot:
    def __init__(self):
        self.random = random
        self.moves_left = 10
    def __call__(self, game, state, rng):
        moves = game.legal_moves(state)
        assert len(moves) < self.moves_left
        self.moves_left = len(moves)
        return rng.choice(moves)
bot = Bot()
method = Bot().__call__
"""
NOTING = """
import os
with open("runs", "a") as file:
    print(os.getpid(), file=file)
"""
FILES = {
    "holder.py": STATEFUL,
    "holder_imported.py": "from holder import bot",
    "holder_relative.py": "from .holder import bot",
    "holder_package/__init__.py": "from .bot import bot",
    "holder_package/bot.py": STATEFUL,
    "holder_package/other.py": "from . import inner\nbot = inner.bot",
    "holder_package/inner.py": STATEFUL,
    "holder_parts/__init__.py": "import holder_parts.a\nbot = holder_parts.a.Bot()",
    "holder_parts/a.py": STATEFUL,
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    for name, text in FILES.items():
        write(name, text)
    yield
    for name in [name for name in sys.modules if name.startswith("holder")]:
        del sys.modules[name]


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def play(bot, games=6, **options):
    field = {"mine": bot, "other": RandomBot()}
    return tournament(GAME, field, games=games, seed=1, **options)


def errors(result):
    return [record.forfeited.error for record in result.records if record.forfeited]


def processes_of_the_runs():
    return Path("runs").read_text().split()


@pytest.mark.parametrize("workers", [None, 2])
@pytest.mark.parametrize(
    "name",
    [
        "holder.py:bot",
        "holder.py:method",
        "holder:bot",
        "holder_imported.py:bot",
        "holder_imported:bot",
        "holder_relative.py:bot",
        "holder_package:bot",
        "holder_package.bot:bot",
        "holder_package.other:bot",
        "holder_parts:bot",
    ],
)
def test_no_state_carries_over_wherever_the_games_run(name, workers):
    assert play(load(name, GAME), workers=workers) == play(RandomBot())


def test_an_executors_threads_each_get_a_fresh_bot():
    with ThreadPoolExecutor(4) as executor:
        result = play(load("holder:bot", GAME), games=12, executor=executor)
    assert result == play(RandomBot(), games=12)


def test_a_bot_of_a_folder_is_run_again_in_its_own_folder():
    write("class/ann/bot.py", f"{NOTING}\nos.chdir('..')\n{STATEFUL}")
    main(["tournament", "tictactoe", "class", "random", "--games=6", "--out=games"])
    assert [record.forfeited for record in read_records("games")] == [None] * 6
    # The first run only loads the bot.
    assert len(Path("class/ann/runs").read_text().split()) == 1 + 6


def test_workers_do_not_change_what_the_file_draws_from_the_global_generator():
    write("holder.py", STATEFUL.replace("rng.choice(moves)", "moves[AT % len(moves)]"))
    with Path("holder.py").open("a") as file:
        file.write("AT = random.randrange(99)")
    bot = load("holder.py:bot", GAME)
    assert play(bot, workers=1) == play(bot, workers=2)


@pytest.mark.parametrize("name", ["holder", "holder_package.inner"])
def test_a_module_that_the_user_has_imported_is_left_alone(name):
    module = importlib.import_module(name)
    users_bot = module.bot
    users_bot.moves_left = 0
    assert errors(play(load(f"{name}:bot", GAME))) == []
    assert importlib.import_module(name) is module
    assert module.bot is users_bot
    assert users_bot.moves_left == 0


def test_a_neighbour_that_the_user_has_imported_is_left_alone():
    module = importlib.import_module("holder")
    assert errors(play(load("holder_imported.py:bot", GAME))) == []
    assert sys.modules["holder"] is module


@pytest.mark.parametrize("workers", [None, 1])
def test_a_bot_that_is_the_same_object_in_every_run_forfeits(workers):
    write("holder.py", f"{STATEFUL}\nBOTS = [Bot()]")
    write("holder_listed.py", "from holder import BOTS\nbot = BOTS[0]")
    found = errors(play(load("holder_listed.py:bot", GAME), games=2, workers=workers))
    assert len(found) == 2
    for each in found:
        assert "gives the same object: name a class" in each


def test_the_modules_that_the_file_imports_are_run_once():
    write("holder_slow.py", NOTING)
    write("holder.py", f"import holder_slow\n{STATEFUL}")
    play(load("holder.py:bot", GAME))
    assert len(processes_of_the_runs()) == 1


def test_editing_the_file_does_not_change_the_bot_in_the_middle_of_a_run():
    bot = load("holder.py:bot", GAME)
    result = play(bot, on_game=lambda _: write("holder.py", "half written ("))
    assert result == play(RandomBot())


@pytest.mark.parametrize("workers", [None, 1])
def test_running_the_file_is_not_charged_to_a_move(workers):
    due = "from pencilgames.bots import time_left\nassert time_left() is None"
    write("holder.py", f"{due}\n{STATEFUL.replace('< self.moves_left', '')}")
    bot = load("holder.py:bot", GAME)
    with ThreadPoolExecutor(1) as executor:
        place = {"workers": workers} if workers else {"executor": executor}
        for player in (bot, MCTSBot(simulations=2, rollout=bot)):
            assert errors(play(player, games=2, move_seconds=100, **place)) == []


@pytest.mark.parametrize(("name", "workers"), [("holder.py", None), ("holder", 1)])
def test_the_bot_can_pickle_its_own_functions_as_a_process_pool_does(name, workers):
    pickling = STATEFUL.replace("return rng", "pickle.dumps(Bot)\n        return rng")
    write("holder.py", f"import pickle\n{pickling}")
    assert errors(play(load(f"{name}:bot", GAME), workers=workers)) == []


def test_many_games_leave_no_paths_modules_or_threads_behind():
    leaky = """
import importlib.machinery, sys
from concurrent.futures import ThreadPoolExecutor
sys.path.append("nowhere")
sys.meta_path.append(importlib.machinery.BuiltinImporter)
bot.pool = ThreadPoolExecutor(1, thread_name_prefix="holder")
bot.pool.submit(int).result()
"""

    def sizes():
        return len(sys.path), len(sys.meta_path), len(sys.modules)

    def threads():
        return [each for each in threading.enumerate() if "holder" in each.name]

    write("holder.py", STATEFUL + leaky)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "meta_path", list(sys.meta_path))
        bot = load("holder.py:bot", GAME)
        play(bot, games=2)
        before = sizes()
        play(bot, games=12)
        assert sizes() == before
    assert eventually(lambda: len(threads()) <= 2)


def test_a_worker_frees_each_bot_before_it_makes_the_next():
    alone = """
import sys, weakref
assert getattr(sys, "last_bot", lambda: None)() is None
sys.last_bot = weakref.ref(bot)
"""
    write("holder.py", NOTING + STATEFUL + alone)
    main(["tournament", "tictactoe", "holder.py:bot", "random", "--games=8", "--out=g"])
    assert [record.forfeited for record in read_records("g")] == [None] * 8
    assert len(set(processes_of_the_runs())) == 1


@pytest.mark.parametrize(
    "leak",
    [
        "import atexit\natexit.register(bot)",
        "for _ in range(12): Thread(target=Event().wait, daemon=True).start()",
    ],
    ids=["memory", "threads"],
)
def test_a_worker_in_which_the_runs_pile_up_is_replaced(leak):
    write("holder.py", f"from threading import Event, Thread{NOTING}{STATEFUL}{leak}")
    main(["tournament", "tictactoe", "holder.py:bot", "random", "--games=8", "--out=g"])
    assert [record.forfeited for record in read_records("g")] == [None] * 8
    runs = processes_of_the_runs()
    assert max(map(runs.count, runs)) <= 4
