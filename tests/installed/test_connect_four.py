"""The example game, installed as a plug-in."""

import base64
import re
import subprocess
import sys

import pytest

import pencilgames as pg
from pencilgames import analysis, testing
from pencilgames.records import read_records


@pytest.fixture
def run(tmp_path):
    def run(command, typed=""):
        program = [sys.executable, "-m", "pencilgames", *command.split()]
        return subprocess.check_output(program, input=typed, text=True, cwd=tmp_path)

    return run


def test_it_keeps_the_promises_of_a_game():
    game = pg.make_game("connect-four")
    testing.check_game(game)
    # A column is full after six moves, so seven sequences of seven moves are lost.
    assert testing.perft(game, 7) == 7**7 - 7


@pytest.mark.parametrize("rows", [3, 10, 5.0, "5", None])
def test_it_checks_its_options(rows):
    with pytest.raises(pg.ArgumentError, match="connect-four: rows and columns must"):
        pg.make_game("connect-four", rows=rows)


def test_a_person_plays_it_and_the_record_reopens_by_itself(run, tmp_path):
    out = run(
        "play connect-four --o human --save game", "1\n2\n9\n" + "1\n2\n" * 2 + "1\n"
    )
    assert "'9' is not a column" in out
    assert "|  [X] .  .  .  .  .  .   |" in out
    assert str(next(read_records(tmp_path / "game")).outcome) == "X wins"
    assert "O plays" in run("play connect-four --level easy", "4\n")


def test_a_tournament_a_review_and_a_replay(run, tmp_path):
    options = "--option rows=4 --option columns=4 --games 4 --workers 2 --seed 1"
    assert "4 of 4" in run(
        f"tournament connect-four alphabeta random {options} --out g"
    )
    assert "(proved)" in run("review g --number 1")
    run("replay --file g --number 1 --html page.html")
    last = re.findall(r"base64,([^\"]+)", (tmp_path / "page.html").read_text())[-1]
    assert (
        base64.b64decode(last).decode() == next(read_records(tmp_path / "g")).to_svg()
    )


def test_it_is_too_large_for_level_openings():
    with pytest.raises(pg.ArgumentError, match="budget"):
        analysis.level_openings(pg.make_game("connect-four"))
