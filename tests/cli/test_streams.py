"""A name such as /dev/stdout is a stream, even where the shell sends it to a file."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE

import pytest

import pencilgames as pg
from pencilgames.records import Record, read_records, write_records
from tests.support.processes import eventually, linux_only, posix_only

pytestmark = [pytest.mark.processes, posix_only, pytest.mark.usefixtures("run")]

PLAY = "play tictactoe --x random --o random --seed 1"
FIELD = "tictactoe a=random b=random --seed 1 --games 4"
BEGUN = Record(pg.TicTacToe(), ["5"], players=("human", "human"))


def shell(command, program="-m pencilgames"):
    """Run a command with the shell's redirections, and return its errors."""
    line = f'"$0" {program} {command}'
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True}
    return subprocess.run(["sh", "-c", line, sys.executable], **options).stderr


def split_games_from_text(path):
    lines = Path(path).read_text().splitlines(keepends=True)
    games = [line for line in lines if line.startswith("{")]
    return "".join(games), "".join(line for line in lines if line not in games)


@pytest.mark.parametrize(
    "saving",
    [
        "/dev/stdout --append > h",
        "/dev/stdout --force >> h",
        "/dev/stderr > h 2>&1",
        "/dev/fd/3 --append 3>> h >&3",
        "link --append > h",
        pytest.param("/proc/self/fd/1 --append > h", marks=linux_only),
        pytest.param("/proc/thread-self/fd/1 > h", marks=linux_only),
    ],
)
def test_a_game_and_its_commentary_share_a_file(run, saving):
    printed = run(f"{PLAY} --save g")
    os.symlink("/dev/stdout", "other")
    os.symlink("other", "link")
    Path("h").write_text("A note\n")
    assert shell(f"{PLAY} --save {saving}") == ""
    note = "A note\n" if ">>" in saving else ""
    assert Path("h").read_text() == note + printed + Path("g").read_text()
    assert sorted(os.listdir()) == ["g", "h", "link", "other"]


@pytest.mark.parametrize("command", ["tournament", "compare"])
def test_a_run_and_its_report_share_a_file(run, command):
    shell(f"{command} {FIELD} --out g > report")
    assert shell(f"{command} {FIELD} --out /dev/stdout > h") == ""
    expected = Path("g").read_text(), Path("report").read_text()
    assert split_games_from_text("h") == expected
    assert sorted(os.listdir()) == ["g", "h", "report"]


def test_an_export_follows_what_was_printed(run):
    printed = run("replay tictactoe 5 --svg picture")
    Path("h").write_text("A note\n")
    assert shell("replay tictactoe 5 --svg /dev/stdout >> h") == ""
    assert Path("h").read_text() == f"A note\n{printed}{Path('picture').read_text()}"


@pytest.mark.parametrize("append", [False, True])
def test_write_records_adds_to_a_redirected_stream(append):
    Path("script.py").write_text(f"""
from pencilgames.records import Record, write_records
print("Before")
write_records("/dev/stdout", [Record.from_json({BEGUN.to_json()!r})], append={append})
print("After")
""")
    assert shell("> h", program="script.py") == ""
    assert Path("h").read_text() == f"Before\n{BEGUN.to_json()}\nAfter\n"


def test_a_descriptor_is_written_at_the_end_of_its_file():
    write_records("g", [BEGUN])
    with open("g", "r+b") as file:
        write_records(f"/dev/fd/{file.fileno()}", [BEGUN])
    assert list(read_records("g")) == [BEGUN, BEGUN]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (f"{PLAY} --append --save g >> g", "which is also stdout"),
        (f"tournament {FIELD} --resume g >> g", "which is also stdout"),
        (f"tournament {FIELD} --resume /dev/stdout >> g", "the file's own name"),
        ("play --resume /dev/fd/3 3<> g", "the file's own name"),
        (f"{PLAY} --force --save /dev/stdin < g", "/dev/stdin: Bad file descriptor"),
        (f"tournament {FIELD} --append --out g --csv /dev/fd/3", "/dev/fd/3: "),
    ],
)
def test_an_output_that_could_only_garble_a_file_is_refused(command, cause):
    write_records("g", [BEGUN])
    assert cause in shell(command)
    assert list(read_records("g")) == [BEGUN]
    assert os.listdir() == ["g"]


def test_a_run_whose_reader_has_stalled_can_be_stopped_and_loses_no_game(tmp_path):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    # Each record is longer than the pipe, so the run stalls in the middle of its first.
    tags = [f"--tag={name}={'x' * 100_000}" for name in "abc"]
    command = f"-m pencilgames tournament {FIELD} --out pipe".split()
    with subprocess.Popen(
        [sys.executable, *command, *tags],
        stdout=PIPE,
        stderr=PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
    ) as process:
        assert eventually(lambda: has_sent_something(reader))
        process.send_signal(signal.SIGTERM)
        out, err = process.communicate()
    os.close(reader)
    assert out.startswith(b"1 of 4 games")
    assert len(list(read_records(os.fsdecode(err.split()[-1])))) == 1


def has_sent_something(reader):
    try:
        return bool(os.read(reader, 1))
    except BlockingIOError:
        return False
