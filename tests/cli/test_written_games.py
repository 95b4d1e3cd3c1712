"""What the commands say about a written game, and about its review."""

import re
import shlex
import sys
from pathlib import Path

import pytest

from pencilgames.analysis._review import Reviewer
from pencilgames.cli import main
from pencilgames.records import read_records
from tests.support.games import PUZZLE


def test_replay_prints_the_players_and_the_moves_that_it_read(run):
    Path("game").write_text("# Tuesday {club}\n1. Ann: beige {bad}\n2. Bo: fig\n")
    out = run("replay pigpen --file game")
    assert out.startswith("Players: Ann (X) v Bo (O)\nMoves: BEIGE FIG\n")
    assert run("replay pigpen beige").startswith("Moves: BEIGE\n")


def test_an_error_names_its_line_only_in_a_file(run):
    Path("game").write_text("O: T1\n")
    in_file = run("replay ox-layers --file game", fails=True)
    assert in_file.startswith("pencilgames: game: line 1: move 1: ")
    assert run("replay ox-layers O: T1", fails=True).startswith("pencilgames: move 1: ")


@pytest.mark.parametrize(
    "command",
    [
        "replay pigpen --file game",
        "tournament pigpen random random --games 1 --openings openings",
        "replay pigpen BAD abc hih abc",
    ],
)
def test_one_flag_allows_every_missing_word(run, command):
    Path("game").write_text("Acb\n1. BAD abc (cba)\n2. hih")
    Path("openings").write_text("BAD abc\n# cba\nhih (bca)")
    [flag] = re.findall(r"--allow \S+$", run(command, fails=True))
    assert flag == "--allow ABC,HIH"
    assert run(f"{command.removesuffix(' abc')} {flag}")


def test_each_opening_is_read_alone(run):
    command = "tournament ox-layers random random --games 4 --openings mine --out g"
    Path("mine").write_text("1. T5 M9\n\nAnn: B1\n1. T5 3. M9")
    assert "mine: line 4: move 2: number 2 is due" in run(command, fails=True)
    Path("mine").write_text("T5 M9\n1. B1")
    run(command)
    assert [record.moves[0] for record in read_records("g")] == ["T5", "T5", "B1", "B1"]


def test_the_prompt_checks_a_label_before_a_bare_cell(run):
    out = run("play ox-layers --o human --save g", "top 4\nX: 4\nO: 6\n")
    assert "labelled X, but it is O's turn" in out
    assert next(read_records("g")).moves == ("T4", "M6")


def test_a_review_uses_the_players_names(run):
    out = run("review tictactoe Ann: 1 Bo: 2")
    assert "2. Bo (O): 2 is a blunder: it turns a draw into a win for Ann," in out
    assert "--max-nodes" not in out


def test_a_review_names_its_budget_below_moves_that_are_not_judged(run):
    out = run("review tictactoe 1 2 --max-nodes 5")
    assert re.search(r"not judged.*\n.* judge 2 moves.* --max-nodes above 5\.\n", out)
    assert "--max-nodes must be" in run("review tictactoe 1 --max-nodes 0", fails=True)


def test_a_review_shows_its_progress_only_on_a_terminal(run, monkeypatch):
    assert "Judging" not in run("review tictactoe 1 2")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "\rJudging move 2 of 2, 2" in run("review tictactoe 1 2")


def test_after_ctrl_c_a_review_prints_what_it_has_proved(capsys, monkeypatch):
    start_search = Reviewer._start_search

    def interrupt_at_an_early_move(self, ply, nodes):
        if ply < 6:
            raise KeyboardInterrupt
        start_search(self, ply, nodes)

    monkeypatch.setattr(Reviewer, "_start_search", interrupt_at_an_early_move)
    assert main(shlex.split(f"review pigpen {PUZZLE}")) == 130
    lines = capsys.readouterr().out.splitlines()
    assert "is not judged" in lines[2]
    assert "HE keeps a win for X (proved)" in lines[10]
    assert "was stopped" in lines[11]
