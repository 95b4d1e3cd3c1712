"""Bots in processes of their own, through the library."""

import json
import os
import random
import sys
import threading
import time
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

import pencilgames as pg
from pencilgames._system import pipes
from pencilgames.arena import play, tournament
from pencilgames.bots import (
    AlphaBetaBot,
    MCTSBot,
    PerfectBot,
    RandomBot,
    UGIBot,
    moves_played,
    time_left,
)
from tests.support import bots
from tests.support.games import BUILT_IN, Nim, game_id
from tests.support.processes import eventually, linux_only, posix_only, python

pytestmark = pytest.mark.processes

GAME = pg.OXLayers()


def forfeits(result):
    """Each bot's reasons for forfeiting."""
    reasons = {}
    for record in result.records:
        if forfeit := record.forfeited:
            name = record.players[forfeit.player == "O"]
            reasons.setdefault(name, set()).add(forfeit.reason)
    return reasons


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
@pytest.mark.parametrize("options", [{"workers": 2}, {"move_seconds": 1000}], ids=str)
def test_a_seed_gives_the_same_games_in_any_process(game, options):
    field = {
        "random": RandomBot(),
        "mcts": MCTSBot(simulations=30),
        "alphabeta": AlphaBetaBot(depth=2),
    }
    result = tournament(game, field, games=3, seed=7, **options)
    assert result == tournament(game, field, games=3, seed=7)


def test_an_engine_that_does_not_start_forfeits_alike_in_any_process():
    field = {"a": bots.first, "broken": UGIBot([sys.executable, "-c", "pass"])}
    here, isolated = (
        tournament(pg.TicTacToe(), field, games=2, seed=1, opening_plies=0, **options)
        for options in ({}, {"workers": 1})
    )
    assert [record.moves for record in here.records] == [("1",), ()]
    assert [record.moves for record in isolated.records] == [("1",), ()]
    assert forfeits(here) == forfeits(isolated) == {"broken": {"crash"}}


def reports_its_pid(game, state, rng):
    raise RuntimeError(os.getpid())


def test_no_two_bots_share_a_process_and_none_is_started_for_each_game():
    field = dict.fromkeys("abcdef", reports_its_pid)
    result = tournament(GAME, field, games=4, workers=2)
    pids = {(r.players[0], r.forfeited.error.split()[-1]) for r in result.records}
    assert len({pid for _, pid in pids} - {str(os.getpid())}) == len(pids) <= 12


def forks(game, state, rng):
    os.fork()
    return bots.first(game, state, rng)


def closes_stdout(game, state, rng):
    sys.stdout.close()
    return bots.first(game, state, rng)


def prints(game, state, rng):
    print("thinking")
    return bots.last(game, state, rng)


def empties_the_list(game, state, rng):
    moves = game.legal_moves(state)
    return [moves[0], moves.clear()][0]


class SharedLists(Nim):
    LISTS = [["1", "2", "3"][:sticks] for sticks in range(11)]  # noqa: RUF012

    def legal_moves(self, state):
        return self.LISTS[state[0]]


@pytest.mark.parametrize("bot", [pytest.param(forks, marks=posix_only), closes_stdout])
def test_a_harmless_accident_changes_no_game(bot):
    field = {"careless": bot, "honest": prints}
    expected = tournament(GAME, field | {"careless": bots.first}, games=4, seed=1)
    assert tournament(GAME, field, games=4, seed=1, workers=1) == expected


def test_changing_the_list_of_moves_reaches_no_other_bot():
    field = {"careless": empties_the_list, "a": bots.first, "b": bots.last}
    result = tournament(SharedLists(), field, games=4, seed=1, workers=1)
    assert set(forfeits(result)) == {"careless"}


class LeavesAThread:
    def __init__(self, path):
        self.path = path

    def __call__(self, game, state, rng):
        def keep_writing():
            while True:
                with open(self.path, "a") as file:
                    file.write(".")

        threading.Thread(target=keep_writing).start()
        return bots.first(game, state, rng)


class WatchesTheFile(LeavesAThread):
    def __call__(self, game, state, rng):
        time.sleep(0.1)
        before = self.path.stat().st_size
        time.sleep(0.05)
        assert self.path.stat().st_size == before
        return bots.first(game, state, rng)


@posix_only
def test_a_thread_that_a_bot_leaves_is_paused_while_others_think(tmp_path):
    (path := tmp_path / "dots").touch()
    field = {"careless": LeavesAThread(path), "honest": WatchesTheFile(path)}
    assert forfeits(tournament(pg.TicTacToe(), field, games=1, workers=1)) == {}
    assert path.stat().st_size > 0


def leaves_a_timer(game, state, rng):
    threading.Timer(0.001, os._exit, [9]).start()
    time.sleep(0.05)


HOARD = []


def hoards(game, state, rng):
    while True:
        HOARD.append(bytearray(2**20))


@pytest.mark.parametrize(
    ("bot", "reason"),
    [(leaves_a_timer, "crash"), pytest.param(hoards, "error", marks=linux_only)],
)
def test_a_fatal_accident_costs_only_that_bots_games(bot, reason):
    field = {"careless": bot, "a": bots.first, "b": bots.last}
    result = tournament(GAME, field, games=2, workers=2, memory_mb=64)
    assert forfeits(result) == {"careless": {reason}}


def uses_global_generators(game, state, rng):
    numpy = sys.modules.get("numpy", random)
    moves = game.legal_moves(state)
    return moves[
        int(len(moves) * (numpy.random if numpy is not random else random).random())
    ]


@pytest.mark.parametrize("module", ["random", "numpy.random"])
def test_games_do_not_repeat_through_a_global_generator(module):
    pytest.importorskip(module).seed(1)
    field = dict.fromkeys("ab", uses_global_generators)
    result = tournament(pg.Pigpen(), field, games=12, opening_plies=0, workers=4)
    assert len({record.moves for record in result.records}) == 12


def test_a_thread_pool_in_a_bots_module_is_alive(tmp_path):
    (tmp_path / "pooled.py").write_text("""
from concurrent.futures import ThreadPoolExecutor
POOL = ThreadPoolExecutor(1)
POOL.submit(int).result()
def bot(game, state, rng):
    return POOL.submit(game.legal_moves, state).result(timeout=20)[0]
""")
    script = """
import pencilgames as pg, pooled
from pencilgames.arena import tournament
result = tournament(pg.TicTacToe(), dict.fromkeys("ab", pooled.bot), games=1, workers=1)
print(result.records[0].forfeited)
"""
    assert python("-c", script, cwd=tmp_path) == "None\n"


def test_a_bot_from_the_prompt_reaches_a_new_interpreter():
    script = """
import multiprocessing, pencilgames as pg
from pencilgames.arena import tournament
multiprocessing.set_start_method("spawn")
def mine(game, state, rng):
    return rng.choice(game.legal_moves(state))
field = {"a": mine, "b": lambda *args: mine(*args)}
game = pg.OXLayers()
results = [tournament(game, field, games=2, seed=1, workers=n) for n in (None, 1)]
print(results[0] == results[1])
"""
    assert python("-c", script) == "True\n"


def test_a_closed_stdout_makes_no_forfeit():
    script = """
import os, sys, pencilgames as pg
from pencilgames.arena import tournament
from tests.arena.test_isolation import prints
screen = os.dup(1)
reader, writer = os.pipe()
os.dup2(writer, 1)
os.close(reader)
result = tournament(pg.OXLayers(), dict.fromkeys("ab", prints), games=2, workers=1)
os.dup2(screen, 1)
print([record.forfeited for record in result.records])
"""
    assert python("-u", "-c", script) == "[None, None]\n"


class SlowToLoad:
    def __init__(self, seconds):
        self.seconds = seconds

    def __setstate__(self, state):
        time.sleep(state["seconds"])

    def __call__(self, game, state, rng):
        raise RuntimeError(time_left())


def test_loading_is_not_charged_to_a_move():
    field = {"slow": SlowToLoad(0.3), "other": bots.first}
    [record] = tournament(GAME, field, games=1, move_seconds=0.25).records
    assert 0 < float(record.forfeited.error.split()[-1]) <= 0.25


def test_loading_has_a_limit_of_its_own():
    field = {"slow": SlowToLoad(1000), "other": bots.first}
    with pytest.raises(pg.ArgumentError, match=r"'slow'.*not loaded within 1 seconds"):
        tournament(GAME, field, workers=1, load_seconds=1)


def test_a_slow_caller_makes_no_bot_late():
    field = {"a": bots.first, "b": bots.last}
    waits = [1.7]
    result = tournament(
        GAME,
        field,
        games=4,
        workers=2,
        move_seconds=1,
        on_game=lambda _: waits and time.sleep(waits.pop()),
    )
    assert forfeits(result) == {}


def reads_for_ever(game, state, rng):
    while sys.stdin.readline() != "go":
        pass


def test_a_bot_that_keeps_reading_its_input_loses_on_time():
    field = {"reader": reads_for_ever, "a": bots.first}
    result = tournament(GAME, field, games=1, move_seconds=0.1)
    assert forfeits(result)["reader"] == {"timeout"}


def test_more_workers_than_cores_is_warned_of_under_a_clock():
    field, many = {"a": bots.first, "b": bots.last}, os.cpu_count() + 1
    with pytest.warns(RuntimeWarning, match="lose on time"):
        tournament(GAME, field, games=1, workers=many, move_seconds=100)
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        tournament(GAME, field, games=1, workers=1, move_seconds=100)


def reports_its_turn(game, state, rng):
    if len(moves_played()) < 4:
        return bots.first(game, state, rng)
    raise RuntimeError(json.dumps([moves_played(), time_left()]))


@pytest.mark.parametrize("place", ["here", "process", "executor"])
def test_a_bot_can_see_the_game_so_far_and_its_clock(place):
    with ThreadPoolExecutor(1) as executor:
        options = {
            "here": {},
            "process": {"move_seconds": 500},
            "executor": {"move_seconds": 500, "executor": executor},
        }[place]
        field = dict.fromkeys("ab", reports_its_turn)
        [record] = tournament(GAME, field, games=1, **options).records
    moves, seconds = json.loads(record.forfeited.error.rpartition("Error: ")[2])
    assert tuple(moves) == record.moves
    assert len(moves) == 4
    assert seconds is None if place == "here" else 400 < seconds <= 500
    assert moves_played() == ()
    assert time_left() is None


def test_a_game_inside_a_move_leaves_the_outer_game_in_view():
    def nested(game, state, rng):
        play(game, bots.last, bots.last)
        return str(len(moves_played()) + 1)

    assert play(pg.TicTacToe(), nested, nested).moves == tuple("1234567")


@pytest.mark.parametrize(
    "bot",
    [
        MCTSBot(seconds=100),
        MCTSBot(simulations=10**9),
        AlphaBetaBot(depth=30),
        PerfectBot(),
    ],
    ids=repr,
)
def test_the_built_in_bots_obey_the_clock(bot, monkeypatch):
    class Ticking(pg.Pigpen):
        def apply_move(self, state, move):
            clock[0] += 0.01
            return super().apply_move(state, move)

    clock = [1.0]
    for name, module in list(sys.modules.items()):
        if name.startswith("pencilgames") and hasattr(module, "perf_counter"):
            monkeypatch.setattr(module, "perf_counter", lambda: clock[0])
    monkeypatch.setattr("time.perf_counter", lambda: clock[0])
    with ThreadPoolExecutor(1) as executor:
        field = {"bot": bot, "other": bots.raises}
        options = {"games": 1, "opening_plies": 0, "move_seconds": 100}
        result = tournament(Ticking(), field, executor=executor, **options)
    assert forfeits(result) == {"other": {"error"}}
    assert clock[0] > 50


def floods_then_hangs(game, state, rng):
    print("first words\x1b[2J")
    print("x" * 500_000)
    os.write(2, b"last words")
    return bots.spins(game, state, rng)


@pytest.mark.parametrize("reader", [pipes.new_reader, pipes.ThreadedReader])
def test_a_log_has_the_start_and_the_end_of_each_game(
    reader, tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(pipes, "new_reader", reader)
    field = {"../a": floods_then_hangs, "B": prints, "b": bots.dies}
    result = tournament(GAME, field, games=2, seed=1, move_seconds=1, logs=tmp_path)
    assert forfeits(result) == {"../a": {"timeout"}, "b": {"crash"}}
    assert sorted(os.listdir(tmp_path)) == ["B.log", "_a.log", "b-2.log"]
    games = (tmp_path / "_a.log").read_text().split("=== ")[1:]
    assert games[0].startswith("Game 1: ../a (X) v B (O), seed ")
    for expected in (
        "first words\\x1b[2J\n",
        "bytes left out",
        "last words\n",
        "timeout",
    ):
        assert expected in games[0]
    assert 2**16 < len(games[0]) < 2**16 + 500
    assert capfd.readouterr() == ("", "")


def test_isolation_on_an_executor(tmp_path):
    field = {"spins": bots.spins, "dies": bots.dies, "prints": prints}
    options = {"games": 2, "seed": 1, "move_seconds": 0.5}
    with ThreadPoolExecutor(2) as executor:
        result = tournament(
            GAME, field, executor=executor, isolate=True, logs=tmp_path, **options
        )
        with pytest.raises(pg.ArgumentError, match="need isolate=True"):
            tournament(GAME, field, executor=executor, logs=tmp_path)
    assert forfeits(result) == {"spins": {"timeout"}, "dies": {"crash"}}
    assert "thinking" in (tmp_path / "prints.log").read_text()


def test_a_python_with_no_processes_says_so(monkeypatch):
    field = {"a": bots.first, "b": bots.last}
    monkeypatch.setattr(sys, "platform", "emscripten")
    with pytest.raises(pg.PencilGamesError, match="can't start processes"):
        tournament(GAME, field, workers=1)


def test_a_frozen_application_is_refused_at_once(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    with pytest.raises(pg.PencilGamesError, match="frozen application"):
        tournament(GAME, {"a": bots.first, "b": bots.last}, move_seconds=1)


def reports_its_memory(game, state, rng):
    import resource

    raise RuntimeError(resource.getrlimit(resource.RLIMIT_DATA)[0] >> 20)


@linux_only
def test_the_usual_memory_limit_does_not_shrink_with_more_workers():
    field = dict.fromkeys("ab", reports_its_memory)
    results = [tournament(GAME, field, games=1, workers=n) for n in (1, 16)]
    one, many = (int(each.records[0].forfeited.error.split()[-1]) for each in results)
    assert many == pytest.approx(one, abs=100)


@pytest.mark.parametrize(
    "method", ["spawn", pytest.param("forkserver", marks=posix_only)]
)
def test_a_new_interpreter_has_the_scripts_arguments_and_flags(method, tmp_path):
    (tmp_path / "script.py").write_text("""
import multiprocessing, sys, pencilgames as pg
from pencilgames.arena import tournament
SETTINGS = sys.argv[1:]
def bot(game, state, rng):
    raise RuntimeError(f"{SETTINGS} {sys.flags.optimize}")
if __name__ == "__main__":
    multiprocessing.set_start_method(sys.argv[1])
    result = tournament(pg.TicTacToe(), {"a": bot, "b": bot}, games=1, workers=1)
    print(result.records[0].forfeited.error)
""")
    assert f"['{method}', '7'] 1" in python("-O", "script.py", method, 7, cwd=tmp_path)


class WaitsForAFile(LeavesAThread):
    def __call__(self, game, state, rng):
        assert eventually(self.path.exists)
        return bots.first(game, state, rng)


def test_runs_in_other_threads_hold_no_run_up(tmp_path):
    # The slow runs end only when all of the quick ones have.
    slow = dict.fromkeys("ab", WaitsForAFile(tmp_path / "done"))
    quick = {"a": bots.first, "b": bots.last}

    def run(field):
        return tournament(pg.TicTacToe(), field, games=1, workers=1)

    with ThreadPoolExecutor(24) as executor:
        runs = [executor.submit(run, field) for field in [quick, quick, slow] * 8]
        for future in runs[0::3] + runs[1::3]:
            future.result()
        (tmp_path / "done").touch()
    assert [forfeits(future.result()) for future in runs] == [{}] * 24


@posix_only
@pytest.mark.parametrize("highest", [100, 4096])
def test_a_field_can_be_larger_than_the_limit_on_open_files(highest):
    script = f"""
import resource, pencilgames as pg
from pencilgames import arena, bots
resource.setrlimit(resource.RLIMIT_NOFILE, (100, {highest}))
field = {{str(n): bots.RandomBot() for n in range(30)}}
result = arena.tournament(pg.TicTacToe(), field, games=2, gauntlet="0", workers=2)
print(len(result.records), sum(each.forfeits for each in result.standings))
"""
    assert python("-c", script) == "58 0\n"


def test_a_bot_that_is_defined_under_the_guard_reaches_a_new_interpreter(tmp_path):
    (tmp_path / "script.py").write_text("""
import multiprocessing, pencilgames as pg
from pencilgames import arena
if __name__ == "__main__":
    multiprocessing.set_start_method("spawn")
    def mine(game, state, rng):
        return game.legal_moves(state)[0]
    class Theirs:
        __call__ = staticmethod(mine)
    field = {"a": mine, "b": Theirs()}
    result = arena.tournament(pg.TicTacToe(), field, games=2, workers=1)
    print([record.forfeited for record in result.records])
""")
    assert python(tmp_path / "script.py") == "[None, None]\n"
