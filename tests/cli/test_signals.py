"""What only a real process can show: signals, pipes and terminals."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from pencilgames.records import read_records
from tests.support.processes import ROOT, eventually, has_ended, python

pytestmark = [
    pytest.mark.processes,
    pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals"),
]


def restore_signals():
    # A background job ignores Ctrl-C, nohup ignores SIGHUP, and a child inherits both.
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


def start(command, **streams):
    return subprocess.Popen(
        [sys.executable, "-m", "pencilgames", *command.split()],
        **({"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams),
        preexec_fn=restore_signals,
    )


def test_ctrl_c_at_the_prompt_saves_the_game(tmp_path):
    process = start(f"play tictactoe --o human --save {tmp_path}/game")
    process.stdin.write(b"\xff\n5\n")
    process.stdin.flush()
    assert any(line.startswith(b"O to move") for line in process.stdout)
    process.send_signal(signal.SIGINT)
    process.wait()
    assert (process.communicate()[1], process.returncode) == (b"\n", 130)
    assert next(read_records(tmp_path / "game")).moves == ("5",)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_tournament_keeps_its_games_and_shows_the_standings(tmp_path, stop):
    path = tmp_path / "games"
    process = start(f"tournament pigpen random random --games 99999999 --out {path}")
    assert eventually(lambda: path.exists() and path.stat().st_size > 5000)
    process.send_signal(stop)
    out, err = process.communicate()
    assert (err, process.returncode) == (b"\n", 130)
    assert b"95% interval" in out
    assert len(list(read_records(path))) == int(out.split()[0])


@pytest.mark.parametrize(
    "command", ["reconstruct any any any", "play pigpen", "--help"]
)
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    process = start(command, stdout=writer)
    os.close(writer)
    assert process.communicate(b"moves\n")[1] == b""


def test_progress_shows_on_a_terminal():
    screen, terminal = os.openpty()
    start("tournament tictactoe random random --games 3", stderr=terminal).communicate()
    assert b"\r1 of 3 games" in os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)


@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_game_is_saved_when_the_terminal_goes(tmp_path, name):
    process = start(f"play tictactoe --o random --save {tmp_path}/game")
    process.stdin.write(b"5\n")
    process.stdin.flush()
    assert any(b"O plays" in line for line in process.stdout)
    process.send_signal(getattr(signal, name))
    process.send_signal(getattr(signal, name))
    process.communicate()
    assert len(next(read_records(tmp_path / "game")).moves) == 2


@pytest.mark.parametrize("names", [["SIGKILL"], ["SIGINT"] * 20, ["SIGHUP"]], ids=str)
def test_no_process_is_left_and_no_false_forfeit_is_saved(tmp_path, names):
    (tmp_path / "stuck.py").write_text(f"""
import itertools, os, subprocess
def bot(game, state, rng):
    with open({str(tmp_path / "pids")!r}, "a") as file:
        print(os.getpid(), subprocess.Popen(["sleep", "99"]).pid, file=file)
    return sum(itertools.repeat(0))
""")
    pids, out = tmp_path / "pids", tmp_path / "games"
    field = f"random mcts:simulations=2 {tmp_path}/stuck.py:bot"
    process = start(f"tournament ox-layers {field} --out {out}")
    assert eventually(lambda: pids.exists() and pids.read_text())
    for name in names:
        process.send_signal(getattr(signal, name))
    process.communicate(timeout=100)
    assert eventually(lambda: all(map(has_ended, pids.read_text().split())))
    assert [record.forfeited for record in read_records(out)] == [None, None]


def test_a_closed_pipe_spoils_no_game(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    field = "tests.arena.test_isolation:prints random"
    command = f"tournament ox-layers {field} --games 4 --out {tmp_path}/games"
    start(command, stdout=writer, stderr=writer, cwd=ROOT).communicate()
    os.close(writer)
    assert [record.forfeited for record in read_records(tmp_path / "games")] == [
        None
    ] * 4


def test_games_stream_into_a_named_pipe(tmp_path):
    os.mkfifo(path := tmp_path / "pipe")
    process = start(f"tournament ox-layers random random --games 5 --out {path}")
    assert len(list(read_records(path))) == 5
    assert b"5 of 5 games" in process.communicate()[0]


def test_a_named_pipe_with_no_reader_is_an_error(run, monkeypatch):
    monkeypatch.setattr(
        "pencilgames.cli._saving.game_stream._SECONDS_TO_FIND_A_READER", 0
    )
    os.mkfifo("pipe")
    command = "tournament ox-layers random random --out pipe"
    assert "nothing is reading" in run(command, fails=True)


def test_a_full_disk_hides_no_standings_and_loses_no_game(tmp_path):
    script = """
import os, sys
from pencilgames.cli import main
from pencilgames.cli._saving import game_file
append = game_file.append_lines
def fills_up(path, text):
    if os.path.exists(path) and os.path.getsize(path) > 600:
        raise OSError(28, "No space left on device")
    append(path, text)
game_file.append_lines = fills_up
sys.stderr = sys.stdout
print(main("tournament ox-layers random random --games 9 --out games".split()))
"""
    out = python("-c", script, cwd=tmp_path, env={"TMPDIR": str(tmp_path)})
    assert "9 of 9 games" in out
    *_, rescued, code = out.split()
    assert code == "1"
    assert len({*read_records(tmp_path / "games"), *read_records(rescued)}) == 9
