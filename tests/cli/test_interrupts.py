"""Wherever Ctrl-C lands, a run reports just the games that it has saved."""

import itertools
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from pencilgames.cli import main
from pencilgames.records import read_records
from tests.support.processes import posix_only

FIELD = "tictactoe a=random b=random --seed 1 --games 3 --opening-plies 2"
# Between them, these files count each game and save it.
FILES = ("_running.py", "_game_file.py", "_game_stream.py", "_signals.py")
FILES += ("_tournament.py", "_compare.py")


@pytest.fixture(autouse=True)
def in_this_process(run, monkeypatch):
    monkeypatch.setattr("pencilgames.arena._options.RunOptions.needs_processes", False)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, usual)


class CtrlC:
    """Presses Ctrl-C at one line of a run, between its first game and its report."""

    def __init__(self, lines_to_wait):
        self.lines_to_wait = lines_to_wait
        self.is_playing = False
        self.was_pressed = False

    def trace(self, frame, event, _):
        code = frame.f_code
        if not code.co_filename.endswith(FILES):
            return None
        if code.co_name in ("run_tournament", "run_comparison"):
            self.is_playing = True
        elif code.co_name == "put_in_order" and event == "return":
            self.is_playing = False
        if self.is_playing and event == "line":
            self.lines_to_wait -= 1
            if self.lines_to_wait == 0:
                self.was_pressed = True
                signal.raise_signal(signal.SIGINT)
        return self.trace

    def run(self, command):
        usual = sys.gettrace()
        sys.settrace(self.trace)
        try:
            return main(command.split())
        finally:
            sys.settrace(usual)


def printed_count(out):
    found = re.search(r"^(\d+) of 3 games| in (\d+) games?\b", out, re.MULTILINE)
    return int(found[1] or found[2]) if found else 0


@pytest.mark.parametrize("command", ["tournament", "compare"])
@pytest.mark.parametrize(
    "output", ["new", "resumed", pytest.param("pipe", marks=posix_only)]
)
def test_the_count_that_is_printed_is_the_count_that_is_saved(command, output, capsys):
    main(f"{command} {FIELD} --out whole".split())
    first_two = b"".join(Path("whole").read_bytes().splitlines(keepends=True)[:2])
    capsys.readouterr()
    counts = set()
    for line in itertools.count(1):
        ctrl_c = CtrlC(line)
        path = Path(f"games{line}")
        path.write_bytes(first_two if output == "resumed" else b"")
        if output == "pipe":
            reader, writer = os.pipe()
            code = ctrl_c.run(f"{command} {FIELD} --out /dev/fd/{writer}")
            os.close(writer)
            with open(reader, "rb") as pipe:
                path.write_bytes(pipe.read())
        else:
            flag = "--resume" if output == "resumed" else "--force"
            code = ctrl_c.run(f"{command} {FIELD} --out {path} {flag}")
        if not ctrl_c.was_pressed:
            break
        out = capsys.readouterr().out
        saved = len(list(read_records(path)))
        # The last few lines come after the command has set out to report.
        if out or saved < 3:
            assert printed_count(out) == saved, f"at line {line}"
        assert code == 130
        counts.add(printed_count(out))
    assert counts >= {2, 3}
