import gc
import pickle
import random
import subprocess
import sys
from unittest import mock

import pytest

import pencilgames as pg
from pencilgames.arena import play, tournament
from pencilgames.bots import RandomBot, UGIBot, clock
from tests.support import bots
from tests.support.games import Nim, after
from tests.support.processes import eventually, has_ended, posix_only

pytestmark = pytest.mark.processes

ENGINE = """
import os, sys, time
log, habit = sys.argv[1:]
def say(text):
    sys.stdout.buffer.write(text.encode() + b"\\r\\n")
    sys.stdout.flush()
for line in sys.stdin:
    with open(log, "a") as file:
        print(os.getpid(), line, end="", file=file)
    command, *words = line.split()
    if command == "ugi" and habit != "mute":
        say("id name test\\r\\noption name hash type spin default 1\\r\\n\\r\\nugiok")
    elif command == "isready":
        say("readyok")
    elif command == "go" and habit == "exits":
        sys.exit(4)
    elif command == "go" and habit != "silent":
        print("chatter " * 10_000, file=sys.stderr)
        say("info depth 1 pv bestmove\\r\\nmy own note")
        say("bestmove " + ("nonsense" if habit == "wrong" else words[-1] + " ponder x"))
"""
GAME = pg.OXLayers()


@pytest.fixture
def engine(tmp_path):
    (tmp_path / "my engine.py").write_text(ENGINE)

    def make(habit="good", **settings):
        command = [sys.executable, tmp_path / "my engine.py", tmp_path / "log", habit]
        return UGIBot(command, **settings)

    def heard():
        lines = (tmp_path / "log").read_text().splitlines()
        return [line.split(" ", 1) for line in lines]

    make.heard = heard
    return make


def test_the_dialogue(engine):
    game = pg.TicTacToe()
    bot = engine(seconds=0.25, options={"hash": 8, "wild": True})
    play(game, bots.first, bot, start=after(game, "1 9"))
    assert [line for _, line in engine.heard()][:8] == [
        "ugi",
        "setoption name hash value 8",
        "setoption name wild value true",
        "isready",
        "uginewgame",
        "isready",
        "position fen X.......O X moves 2",
        "go movetime 250 searchmoves 3 4 5 6 7 8",
    ]


@pytest.mark.parametrize(
    "game", [pg.Pigpen(passing="free"), Nim()], ids=["pigpen", "own"]
)
@pytest.mark.parametrize("workers", [None, 1])
def test_one_engine_plays_every_game(engine, game, workers):
    options = {"games": 4, "seed": 1, "workers": workers}
    result = tournament(game, {"a": engine(), "b": RandomBot()}, **options)
    assert result == tournament(game, {"a": bots.last, "b": RandomBot()}, **options)
    assert len({pid for pid, _ in engine.heard()}) == 1


@posix_only
@pytest.mark.parametrize("workers", [None, 1])
def test_no_engine_outlives_its_tournament(engine, workers):
    bot = engine()
    tournament(GAME, {"a": bot, "b": bots.first}, games=1, workers=workers)
    gc.collect()
    assert eventually(lambda: has_ended(engine.heard()[0][0]))


@pytest.mark.parametrize(
    ("habit", "options", "reason"),
    [
        ("wrong", {}, "illegal-move"),
        ("wrong", {"workers": 1}, "illegal-move"),
        ("exits", {}, "crash"),
        ("exits", {"workers": 1}, "crash"),
        ("silent", {}, "timeout"),
        ("silent", {"move_seconds": 0.3}, "timeout"),
        ("mute", {}, "timeout"),
        ("mute", {"workers": 1}, "timeout"),
    ],
)
def test_an_engines_faults(engine, habit, options, reason, monkeypatch):
    monkeypatch.setattr("pencilgames.bots._ugi._PATIENCE", 0.1)
    bot = engine(habit, seconds=0.1, start_seconds=0.3 if habit == "mute" else 60)
    result = tournament(GAME, {"engine": bot, "b": bots.first}, games=2, **options)
    assert [record.outcome.reason for record in result.records] == [reason] * 2
    assert result.standing("engine").forfeits == 2


def test_the_time_offered_is_less_than_the_clocks(engine, tmp_path):
    field = {"engine": engine(), "b": bots.raises}
    tournament(GAME, field, games=1, move_seconds=100, logs=tmp_path)
    [go] = [line for _, line in engine.heard() if line.startswith("go")]
    assert 50_000 < int(go.split()[2]) < 100_000
    assert "my own note" in (tmp_path / "engine.log").read_text()


def test_outside_the_arena_it_is_sent_the_position(engine):
    assert engine()(GAME, after(GAME, "T5"), random.Random()) == "M9"
    assert engine.heard()[2][1] == "position fen ....X..../....#..../......... O M"
    with pytest.raises(pg.ArgumentError, match="format_state"):
        engine()(Nim(), (3, pg.Player.X), random.Random())


def test_a_missing_program():
    with pytest.raises(pg.PencilGamesError, match="can't run no-such-engine"):
        play(GAME, UGIBot(["no-such-engine"]), bots.first)


def test_it_prints_and_pickles():
    bot = UGIBot(["./engine", "--fast"], seconds=2)
    assert repr(bot) == "UGIBot(['./engine', '--fast'], seconds=2)"
    assert {pickle.loads(pickle.dumps(bot))} == {bot}


@pytest.mark.parametrize(
    "settings",
    [
        {"command": "./engine --fast"},
        {"command": []},
        {"command": [1]},
        {"seconds": 0},
        {"options": {"a": "1\nquit"}},
    ],
)
def test_bad_arguments(settings):
    with pytest.raises(pg.ArgumentError):
        UGIBot(**{"command": ["x"]} | settings)


def test_an_engine_that_is_slow_to_start_plays_under_a_short_clock(engine, tmp_path):
    (tmp_path / "my engine.py").write_text(f"import time; time.sleep(0.6){ENGINE}")
    bot = engine()
    with mock.patch("pencilgames.bots._ugi_process._SECONDS_TO_STOP", 60):
        for _ in range(2):
            with clock(seconds=0.3):
                assert bot(GAME, GAME.initial_state(), random.Random()) == "B9"
    assert len({pid for pid, _ in engine.heard()}) == 1


@posix_only
@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_an_engine_behind_a_wrapper_script_ends_with_us(engine, tmp_path, ending):
    (tmp_path / "my engine.py").write_text(f"{ENGINE}time.sleep(300)")
    wrapper = ["sh", "-c", '"$@"; true', "sh", *engine().command]
    script = f"""
import os, pencilgames as pg
from pencilgames import arena, bots
bot = bots.UGIBot({wrapper})
arena.play(pg.TicTacToe(), bot, bots.RandomBot())
{ending}
"""
    subprocess.run([sys.executable, "-c", script], stderr=subprocess.DEVNULL)
    assert eventually(lambda: has_ended(engine.heard()[0][0]))
