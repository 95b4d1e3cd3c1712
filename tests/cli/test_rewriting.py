"""Rewriting a file loses nothing to a kill, and keeps the file's attributes."""

import contextlib
import os
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames._system import writing
from pencilgames.records import Record, read_records, write_records
from tests.support.processes import linux_only

GAME = pg.TicTacToe()
BEGUN = Record(GAME, ["5", "1"], players=("human", "human"), seed=1)
OTHERS = [Record(GAME, [cell]).forfeit("O") for cell in "123"]


def is_open(path):
    return any(
        os.path.realpath(link) == os.path.realpath(path)
        for link in Path("/proc/self/fd").iterdir()
    )


@pytest.fixture
def windows(monkeypatch):
    """Refuse to replace a file that is open, as Windows does."""
    replace = os.replace

    def replace_unless_open(source, target):
        if is_open(source) or is_open(target):
            raise PermissionError(13, "Access is denied")
        replace(source, target)

    if os.name != "nt":
        if not os.path.isdir("/proc/self/fd"):
            pytest.skip("needs a list of the open files")
        monkeypatch.setattr("os.replace", replace_unless_open)


@pytest.fixture
def moments(monkeypatch):
    """Write a few bytes at a time, and list what a kill would leave after each."""
    seen = []

    def write_slowly(file, data):
        for start in range(0, len(data), 23):
            file.write(data[start : start + 23])
            seen.append(Path("g").read_bytes())

    monkeypatch.setattr(writing, "_write_all", write_slowly)
    return seen


def test_on_windows_a_file_is_replaced_and_not_written_over(run, windows, moments):
    write_records("g", [BEGUN, *OTHERS])
    run("play --resume g", "9\n")
    assert list(read_records("g")) == [BEGUN.apply_move("9"), *OTHERS]
    assert moments == []
    assert os.listdir() == ["g"]


def test_on_windows_what_is_added_during_a_rewrite_is_kept(run, windows):
    def change(data):
        with open("g", "ab") as file:
            file.write(b"added\n")
        return data.upper()

    Path("g").write_bytes(b"old\n")
    assert writing.rewrite("g", change)
    assert Path("g").read_bytes() == b"OLD\nadded\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be"])
@pytest.mark.parametrize(
    ("typed", "after"), [("9\n", ("5", "1", "9")), ("undo\n", ("5",))]
)
def test_a_file_that_another_program_has_open_is_written_over_with_no_loss(
    run, windows, moments, encoding, typed, after
):
    lines = [f"{record.to_json()}\n" for record in [BEGUN, *OTHERS]]
    Path("g").write_bytes("".join(lines).encode(encoding))
    with open("g", "rb"):
        run("play --resume g", typed)
    assert [record.moves for record in read_records("g")] == [after, *zip("123")]
    assert moments
    for data in moments:
        Path("killed").write_bytes(data)
        left = list(read_records("killed", on_error="skip"))
        assert set(left) >= set(OTHERS)
        assert {record.moves for record in left} & {BEGUN.moves, after}


@pytest.mark.parametrize("failing_write", [1, 2])
def test_a_failure_to_write_over_a_file_leaves_it_as_it_was(
    run, windows, monkeypatch, failing_write
):
    write_all = writing._write_all
    writes = []

    def fail_halfway(file, data):
        writes.append(data)
        if len(writes) == failing_write:
            write_all(file, data[: len(data) // 2])
            raise OSError(28, "No space left on device")
        write_all(file, data)

    write_records("g", OTHERS)
    before = Path("g").read_bytes()
    monkeypatch.setattr(writing, "_write_all", fail_halfway)
    with open("g", "rb"), pytest.raises(OSError, match="No space"):
        write_records("g", [BEGUN, *OTHERS])
    assert Path("g").read_bytes() == before


@linux_only
@pytest.mark.parametrize(
    "command",
    [
        "play --resume g",
        "play tictactoe --o human --append --save g",
        "tournament tictactoe random random --games 2 --force --out g",
    ],
)
def test_a_replaced_file_keeps_its_extended_attributes(run, command):
    write_records("g", [BEGUN])
    with contextlib.suppress(OSError):
        os.setxattr("g", "user.event", b"Week 3")
    if "user.event" not in os.listxattr("g"):
        pytest.skip("this disk has no extended attributes")
    run(command, "9\n2\n")
    assert list(read_records("g")) != [BEGUN]
    assert os.getxattr("g", "user.event") == b"Week 3"
    write_records("g", OTHERS)
    assert os.getxattr("g", "user.event") == b"Week 3"
