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
        (
            "tictactoe --position \u201cX.O\u2026\u2026 X\u201d",
            "tictactoe --position 'X.O...... X'",
        ),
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


def test_a_column_and_the_refusal_that_asks_for_one(run):
    Path("words").write_text("ace,fig\nbead,egg\n")
    assert "--column" in run("replay pigpen --lexicon words", fails=True)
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


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        ("3. 7.", "3 7"),
        ("5 1. 9", "5 1 9"),
        ("5. 1. 9.", "5 1 9"),
        ("1. 2. 3.", "1 2 3"),
        ("1. 5 2. 3", "5 3"),
        ("1. 5. 2. 3.", "5 3"),
        ("1. 5 1 2. 9", "5 1 9"),
        ("1. 5 1... 3 2. 9", "5 3 9"),
        ("1. 5. 9.", "1 5 9"),
        ("1. 5 2. 3.", "5 3"),
        ("3. 5 4. 3", "5 3"),
    ],
)
def test_no_move_is_taken_for_a_move_number(run, text, moves):
    for command in ("replay", "review"):
        assert run(f"{command} tictactoe '{text}'") == run(
            f"{command} tictactoe {moves}"
        )
    Path("openings").write_text(text)
    run("tournament tictactoe random random --games 1 --openings openings --out games")
    assert " ".join(next(read_records("games")).moves).startswith(moves)


@pytest.mark.parametrize("text", ["3. 7", "2. 5 3. 9"])
def test_moves_that_can_be_read_in_two_ways_are_refused(run, text):
    assert "or with move numbers" in run(f"replay tictactoe {text}", fails=True)


@pytest.mark.parametrize(
    "name", ["山田\u3000太郎", "Ann\xa0Lee", "a\u200db", "a\u200cb"]
)
def test_a_name_keeps_its_spaces_and_joiners(run, name):
    out = run(f"tournament tictactoe '{name}=random' random --out g --csv c --html h")
    texts = [
        out,
        run("replay --file g"),
        *(Path(each).read_text("utf-8") for each in "ch"),
    ]
    texts.append(run("tournament tictactoe random mcts --resume g", fails=True))
    assert len(texts) == 5
    for text in texts:
        assert name in text


@pytest.mark.parametrize("code", "\x1b\x9b\r\u202e\u2066\u200f\u2028")
def test_a_name_cannot_control_a_terminal_or_reorder_text(run, code):
    assert code not in run(f"tournament tictactoe 'a{code}b=random' random --games 2")


def test_a_word_list_in_a_named_encoding(run):
    Path("words").write_bytes("bača\ndąb".encode("iso8859-2"))
    assert run("reconstruct any --lexicon words --encoding iso8859-2") == "BACA\nDAB\n"
    assert "goes with --lexicon" in run("reconstruct any --encoding ascii", fails=True)
    bot = "random:vocabulary=words,encoding=iso8859-2"
    assert "X plays DAB" in run(f"play pigpen --lexicon common --x {bot} --o human")
