import io
import shlex
import sys

import pytest

from pencilgames.cli import main


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder. Return its output, or its one-line error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(command, typed="", fails=False):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        code = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert bool(code) == fails, err
        if fails:
            assert err.count("\n") == 1
        return err if fails else out + err

    return run
