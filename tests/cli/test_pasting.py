from pathlib import Path

import pytest

from pencilgames.cli import main
from pencilgames.records import read_records

pytestmark = pytest.mark.processes


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("Pigpen BEIGE, DEFACED", "pigpen BEIGE DEFACED"),
        ("pigpen 1. BEIGE 2.DEFACED.", "pigpen BEIGE DEFACED"),
        ("pigpen \"['BEIGE', 'DEFACED']\"", "pigpen BEIGE DEFACED"),
        ("pigpen Moves: \u201cBEIGE\u201d \u2192 façade", "pigpen BEIGE FACADE"),
        ("pigpen BEIGE \u2013 \u2014passing FREE", "pigpen BEIGE -- --passing free"),
        ("pigpen BEIGE pass --passing free", "pigpen BEIGE -- --passing free"),
        ("ox_layers T5,M9", "ox-layers T5 M9"),
        ("ox-layers 'T 5; M 9'", "ox-layers T5 M9"),
        ("ox-layers T5-M9 - B1", "ox-layers T5 M9 B1"),
        ("tic-tac-toe 1. 5 1 2. 9 3.", "tictactoe 5 1 9 3"),
        ("tictactoe 5-1,9", "tictactoe 5 1 9"),
        ("tictactoe --position \u201cX.O\u2026\u2026 X\u201d", "tictactoe 1 3"),
    ],
)
def test_a_pasted_command(run, typed, plain):
    assert run(f"replay {typed}") == run(f"replay {plain}")


def test_the_prompt(run):
    typed = "\u201cfaçade\u201d\npass\n1.5\n'undo'\n\u2014\n"
    run("play pigpen --o Human --passing free --save game", typed)
    assert next(read_records("game")).moves == ("FACADE", "--")


@pytest.mark.parametrize(
    ("command", "nearest"),
    [
        ("replay pigpin", "pigpen"),
        ("play pigpen --o alfabeta", "alphabeta"),
        ("turnament", "tournament"),
    ],
)
def test_an_unknown_name_gets_the_nearest(run, command, nearest):
    assert f"did you mean {nearest}?" in run(command, fails=True)


def test_a_bots_name_in_any_spelling(run):
    assert "2 of 2" in run("tournament tictactoe Random Alpha-Beta:depth=1 --games 2")


def test_reconstruct(run):
    assert (
        run("reconstruct Pigpen 1. BEIGE, 2. '\u201cbi?\u201d' --limit 1")
        == "BEIGE BIB\n"
    )


def test_help_groups_the_options_by_game(capsys):
    with pytest.raises(SystemExit):
        main(["play", "--help"])
    pigpen, layers = capsys.readouterr().out.split("options for ")[2:]
    assert "--lexicon" in pigpen
    assert layers.startswith("ox-layers:\n  --first-move-sends")


def test_a_column_and_its_warning(run):
    Path("words").write_text("ace,fig\nbead,egg\n")
    assert "--column 1" in run("replay pigpen --lexicon words")
    assert run("reconstruct any --lexicon words --column 2") == "EGG\nFIG\n"


@pytest.mark.parametrize(
    "command", ["--file games --svg ./games", "pigpen --lexicon words --svg words"]
)
def test_a_picture_never_replaces_an_input(run, command):
    run("play tictactoe --save games")
    Path("words").write_text("ace")
    before = Path("games").read_text(), "ace"
    assert "would write over" in run(f"replay {command}", fails=True)
    assert (Path("games").read_text(), Path("words").read_text()) == before
