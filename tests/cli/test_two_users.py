"""One user's run keeps out another user's, and only while it lasts."""

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from subprocess import PIPE

import pytest

from pencilgames.records import read_records
from tests.support.processes import python

pytestmark = [
    pytest.mark.processes,
    pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="needs root"),
]

ANN = 61001
BO = 61002
# Python may be installed where only root can read it, so a first game imports it all.
AS_USER = """
import contextlib, io, os, sys, tempfile
from pencilgames.cli import main
user, umask, *flags = sys.argv[1:]
with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
    main(f"play tictactoe --x random --o random --save {folder}/g".split())
os.setgroups([])
os.setgid(int(user))
os.setuid(int(user))
os.umask(int(umask))
sys.stderr = sys.stdout
print(main(["play", "tictactoe", "--o", "human", "--save", "g", *flags]))
"""


@pytest.fixture(params=[0o777, 0o1777, 0o755], ids=["open", "sticky", "closed"])
def folder(request):
    """A folder with a file that anyone may write. Pytest's folders are private."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        os.chmod(name, request.param)
        Path(name, "g").touch()
        Path(name, "g").chmod(0o666)
        yield Path(name)


@contextlib.contextmanager
def playing(folder, user, umask):
    command = [sys.executable, "-u", "-c", AS_USER, str(user), str(umask), "--force"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, cwd=folder) as process:
        process.stdin.write(b"5\n")
        process.stdin.flush()
        assert any(line.startswith(b"O to move") for line in process.stdout)
        yield process
        process.communicate()


def play(folder, user, flag):
    return python("-c", AS_USER, user, 0o022, flag, cwd=folder, input="1\n")


def moves_in(folder):
    return [record.moves for record in read_records(folder / "g")]


@pytest.mark.parametrize("umask", [0o022, 0o077], ids=oct)
def test_a_second_user_is_refused_until_the_first_is_killed(folder, umask):
    with playing(folder, ANN, umask) as first:
        for flag in ("--force", "--append"):
            assert "another run is saving" in play(folder, BO, flag)
        first.kill()
    assert play(folder, BO, "--append").endswith("\n0\n")
    assert moves_in(folder) == [("5",), ("1",)]
    assert play(folder, ANN, "--append").endswith("\n0\n")


@pytest.mark.parametrize("mode", [0o644, 0o600], ids=oct)
def test_a_lock_file_that_is_left_private_neither_blocks_nor_unlocks(folder, mode):
    (folder / ".g.lock").touch()
    (folder / ".g.lock").chmod(mode)
    with playing(folder, ANN, 0o077):
        for user in (BO, 0):
            assert "another run is saving" in play(folder, user, "--force")
    assert moves_in(folder) == [("5",)]


@pytest.mark.parametrize("folder", [0o777], indirect=True)
def test_the_lock_beside_the_file_is_enough_as_it_is_for_another_machine(folder):
    elsewhere = "from pencilgames._system import locks; locks._SHARED_FOLDER = 'no'"
    with playing(folder, ANN, 0o077):
        out = python("-c", elsewhere + AS_USER, BO, 0, "--force", cwd=folder, input="")
    assert "another run is saving" in out
