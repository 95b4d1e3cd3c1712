"""What only a real process can show: signals, pipes and terminals."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

from pencilgames.records import read_records
from tests.support.processes import eventually

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


def start(command, **streams):
    return subprocess.Popen(
        [sys.executable, "-m", "pencilgames", *command.split()],
        **({"stdin": PIPE, "stdout": PIPE, "stderr": PIPE} | streams),
        # A shell's background jobs ignore Ctrl-C, and would pass that on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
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
    assert len(list(read_records(path))) - int(out.split()[0]) in (0, 1)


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
