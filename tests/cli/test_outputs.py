"""No output may destroy an input, saved games, or another run's work."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.records import Record, read_records, write_records
from tests.support.games import Nim
from tests.support.processes import eventually, posix_only

pytestmark = pytest.mark.processes

FIRST = "def bot(game, state, rng):\n    return game.legal_moves(state)[0]\n"
FILES = {
    "my.py": FIRST,
    "helper.py": "",
    "words.txt": "bad\negg\n",
    "openings.txt": "BAD\n",
    "engine.sh": "",
    "class/bo/bot.py": FIRST,
    "class/bo/weights.txt": "1",
    "logs/random.log": "bad\negg\n",
}


@pytest.fixture(autouse=True)
def files(run):
    for name, text in FILES.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text)


@pytest.mark.parametrize(
    "output",
    [
        "tournament pigpen {} random --csv {}",
        "tournament pigpen {} random --force --html ./class/../{}",
        "tournament pigpen {} random --force --out {}",
        "compare pigpen {} random --append --out {}",
        "compare pigpen {} random --resume {}",
    ],
)
@pytest.mark.parametrize(
    ("bot", "victim"),
    [
        ("my.py:bot", "my.py"),
        ("Me=my:bot", "my.py"),
        ("my.py:bot", "helper.py"),
        ("mcts:vocabulary=words.txt", "words.txt"),
        ("'ugi:sh engine.sh'", "engine.sh"),
        ("class", "class/bo/weights.txt"),
        ("random --lexicon words.txt", "words.txt"),
        ("random --openings openings.txt", "openings.txt"),
    ],
)
def test_no_output_replaces_an_input(run, output, bot, victim):
    assert "would write over" in run(output.format(bot, victim), fails=True)
    assert Path(victim).read_text() == FILES[victim]


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize(
    ("bot", "victim"),
    [("my:bot", "my.py"), ("random:vocabulary=words.txt", "words.txt")],
)
def test_nor_does_one_under_another_name(run, link, bot, victim):
    link(victim, "other")
    assert "would write over" in run(
        f"play pigpen --o {bot} --save other --force", fails=True
    )


def test_a_log_is_an_output_too(run):
    for flag in ("--lexicon", "--force --out"):
        command = f"tournament pigpen random mcts --logs logs {flag} logs/random.log"
        assert "would write over" in run(command, fails=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "command",
    [
        "tournament tictactoe random random --force --csv g",
        "replay tictactoe 5 --svg g",
        "replay tictactoe 5 --html g",
        "standings other --html g",
    ],
)
def test_no_export_replaces_saved_games(run, command, encoding):
    write_records("other", [Record(pg.TicTacToe()).forfeit("X")])
    Path("g").write_text(f"damage\n{Record(Nim()).to_json()}\n", encoding)
    assert "the saved games in g" in run(command, fails=True)


def test_an_export_replaces_an_earlier_export(run):
    for _ in range(2):
        run("tournament tictactoe class random --games 1 --csv class/a.csv")
    assert Path("class/a.csv").read_text().startswith('"bot"')


def test_a_second_run_is_refused_until_the_first_ends_in_any_way(run):
    Path("waits.py").write_text("import time\nopen('began', 'w')\ntime.sleep(100)")
    command = "-m pencilgames tournament tictactoe waits.py:bot random --out g"
    with subprocess.Popen([sys.executable, *command.split()]) as first:
        try:
            assert eventually(Path("began").exists)
            for second in (
                "tournament tictactoe random random --out ./g",
                "tournament tictactoe random random --resume g",
                "compare tictactoe random random --append --out g",
                "play tictactoe --force --save g",
                "play tictactoe --append --save g",
            ):
                assert "another run is saving" in run(second, fails=True)
        finally:
            first.kill()
    run("tournament tictactoe random random --games 3 --out g")
    assert len(list(read_records("g"))) == 3
    assert not list(Path().glob(".*"))


@posix_only
def test_two_people_can_append_to_one_file_which_no_run_may_replace_meanwhile(run):
    command = "play tictactoe --o human --append --save g"
    program = [sys.executable, "-u", "-m", "pencilgames", *command.split()]
    with subprocess.Popen(
        program, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        assert first.stdout.readline().startswith(b"Take turns")
        run(command, "5\n")
        assert "another run" in run("play --resume g", fails=True)
        first.communicate(b"1\n")
    assert [record.moves for record in read_records("g")] == [("5",), ("1",)]


@pytest.mark.parametrize(
    "command",
    [
        "replay tictactoe 5 --svg board.png",
        "replay tictactoe 5 --svg board.JPG",
        "replay tictactoe 5 --html game.pdf",
        "tournament tictactoe random random --csv results.xlsx",
    ],
)
def test_an_export_is_not_written_under_the_name_of_another_format(run, command):
    *_, flag, name = command.split()
    assert f"ends in .{flag[2:]}" in run(command, fails=True)
    assert not Path(name).exists()
