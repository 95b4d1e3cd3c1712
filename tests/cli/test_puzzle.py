from pathlib import Path

import pytest

from pencilgames.cli._inputs.clues import read_puzzle
from pencilgames.puzzles import make_puzzle

pytestmark = pytest.mark.processes


@pytest.mark.parametrize("flags", ["", "--twist", "--seed 3 --answer"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_puzzle_that_is_set_can_be_solved_as_it_is_printed(run, flags, encoding):
    text = run(f"puzzle {flags}")
    Path("p.txt").write_text(text, encoding)
    if "--answer" not in flags:
        assert "Answer:" not in text
        text = run(text.rpartition("run: pencilgames ")[2])
    assert run("puzzle p.txt").endswith(text[text.index("Answer:") :])


def test_more_answers_and_a_clue_that_stays_text(run):
    text = run("puzzle --seed 1").replace(" 1. ", "\x1b[31m 1. \x1b[2J ")
    Path("p.txt").write_text(text)
    printed = run("puzzle p.txt --limit 3")
    assert f"Answer: {' '.join(make_puzzle(seed=1).answer)}\n" in printed
    assert printed.count("Less likely: ") == 2
    assert "\x1b" not in printed


@pytest.mark.parametrize(
    "text",
    [
        "1. A tree\n2.\n3. 10 years\nLengths: 3, 5, 6",
        "Sunday's puzzle\n\nWord lengths (sorted): 3 5 6\n1) A tree\n2) ?\n3) 10 years",
        "1 A tree\r\n2\r\n3 10 years\r\n3,5,6\r\n",
        "1.A tree\n2.___\n3.10 years\n\n[3, 5, 6]\n\nGood luck!",
        "# Puzzle\n1. A\n   tree\n1.\n1. 10 years\n**Lengths:** 3, 5 and 6.",
        "> (1) A tree\n> (3) 10 years\n> (2)\n> The lengths are 3-5-6",
        "Clue 1: A tree\nClue 2:\nClue 3: 10 years\nLENGTHS = 3; 5; 6",
        "- 1 \N{EN DASH} A\xa0tree\n- 2 -\n- 3 \N{EM DASH} 10 years\n3 5 6 letters",
        "1\tA tree\n2\t\n3\t10 years\nlengths\t3\t5\t6",
        "1. A tree\n2.\n3. 10 years\nLengths:\n3, 5, 6\nAnswer: BEECH",
        "3 clues for Sunday\n\n1. A tree\n2.\n3. 10 years\nLengths: 3, 5, 6",
    ],
)
def test_puzzles_as_people_type_them(text):
    assert read_puzzle(text) == (["A tree", "", "10 years"], [3, 5, 6])


def test_clues_that_look_like_lengths():
    text = "1. Letters 1-9\n2 - 10\n3. Lengths of 2, 3\nLengths: 2 3 4"
    assert read_puzzle(text) == (["Letters 1-9", "10", "Lengths of 2, 3"], [2, 3, 4])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no numbered clues"),
        ("1. A tree\n2. Large", "one line of lengths"),
        ("1. A tree\n2. Large\nLengths: 3 5\nLengths: 3 6", "but there are 2"),
        ("1. A tree\n2. Large\nLengths: 3 5 6", "2 clues, but 3 lengths"),
        ("1. A tree\n3. Large\nLengths: 3 5", "no clues numbered 2"),
        ("1. A tree\n2. Large\nLengths: 3 5", "as far as word 2 of 2"),
        ("1. " + "x" * 3000, "line 1 has over"),
        ("%PDF-1.4", "not plain text"),
    ],
)
def test_a_bad_file(run, text, message):
    Path("p.txt").write_text(text)
    assert message in run("puzzle p.txt", fails=True)


@pytest.mark.parametrize(
    "flags", ["missing.txt", "--limit 2", "p.txt --seed 1", "p.txt --limit 0"]
)
def test_bad_flags(run, flags):
    assert run(f"puzzle {flags}", fails=True).startswith("pencilgames: ")


def test_reconstruct_keeps_only_finished_games(run):
    turns = "BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID"
    assert run(f"reconstruct {turns} HE --finished") == f"{turns} HE\n"
    assert "no game fits" in run(f"reconstruct {turns} --finished", fails=True)


@pytest.mark.parametrize(
    "command", ["puzzle", "tournament pigpen random mcts --openings"]
)
def test_a_typed_file_in_an_old_encoding_is_refused_by_its_line(run, command):
    Path("typed").write_bytes("# One\r\n# Zoë's\r\nBAD\r\n".encode("cp1252"))
    error = run(f"{command} typed", fails=True)
    assert "line 2 is not UTF-8: save the file as UTF-8" in error


def test_a_clue_that_runs_on_is_refused_where_it_passes_the_limit(run):
    Path("long").write_text("1. A\n" + "tree\n" * 500_000)
    assert "line 201: a clue has over 1,000" in run("puzzle long", fails=True)
