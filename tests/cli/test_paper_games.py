"""Games as people bring them from paper, and learn them at the terminal."""

import re
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.analysis import level_openings
from pencilgames.records import read_records
from tests.support.games import FORCED_PASS, PUZZLE, after
from tests.support.processes import ROOT

UNLISTED = "BIGHEADED FEEDBAG DECAFFED"
CLUES = re.search(
    r'(?s)title="puzzle.txt"\n(.*?)```',
    (ROOT / "docs/guides/puzzle.md").read_text("utf-8"),
)[1]


@pytest.mark.parametrize("command", ["replay pigpen", "reconstruct"])
def test_an_unlisted_word_names_the_flag_that_allows_it(run, command):
    assert "--allow" in run(f"{command} {UNLISTED}", fails=True)
    assert run(f"{command} {UNLISTED} --allow 'aaa, décaffed' --allow bbb")


def test_lexicons_are_joined(run):
    Path("a").write_text("abc\n")
    Path("b").write_text("cba\n")
    assert run("reconstruct any --lexicon a --lexicon b --allow hi") == "ABC\nCBA\nHI\n"
    assert "'ZOO' can't be played" in run("reconstruct any --allow zoo", fails=True)
    assert "has no --lexicon or --allow" in run(
        "replay tictactoe --allow ab", fails=True
    )


def test_an_unfinished_game_has_a_result_as_it_stands_and_a_word_that_fits(run):
    out = run(f"replay pigpen {PUZZLE.removesuffix(' HE')}")
    assert re.search(r"Basic: O wins 4-3 as it stands\nAdvanced: O wins .* stands", out)
    assert re.search(r"\b[A-I]+ still fits for X", out)
    word = re.search(r"(\w+) still fits for X", run(f"replay pigpen {FORCED_PASS}"))[1]
    assert after(pg.Pigpen(), f"{FORCED_PASS} -- {word}")


@pytest.mark.parametrize("command", ["replay", "review"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_of_moves(run, command, encoding):
    Path("game").write_text("# Tuesday\r\n1. T1 T4\r\n2. m1, T7\r\n3. B7\r\n", encoding)
    assert run(f"{command} ox-layers --file game") == run(
        f"{command} ox-layers T1 T4 M1 T7 B7"
    )
    assert "name the GAME" in run(f"{command} --file game", fails=True)


def test_a_review_names_a_much_better_way_to_the_same_result(run):
    *_, allows, misses, _ = run("review ox-layers T1 T4 M1 T7 B7").splitlines()
    assert re.search(
        r"T7 leaves a win for X \(proved\), but T\d holds out \d+ plies", allows
    )
    assert misses.endswith("but B1 wins at once.")


def test_a_puzzles_word_that_no_clue_supports_is_marked(run):
    Path("p").write_text(CLUES.replace("3, 3, 3, 4", "3, 3, 4, 4"))
    out = run("puzzle p")
    assert "BIGG?" in out
    assert "Best guess:" in out
    assert "Answer" not in out
    Path("p").write_text(CLUES.replace("A try for the lot", ""))
    out = run("puzzle p")
    assert "?" not in out
    assert "Answer:" in out


def test_a_puzzle_is_solved_with_added_words_but_not_set_with_them(run):
    Path("p").write_text(CLUES)
    assert PUZZLE not in run("puzzle p --lexicon common --allow ab")
    assert PUZZLE in run("puzzle p --lexicon common --allow bigheaded,feedbag")
    assert "no clues" in run("puzzle --allow abc", fails=True)


def test_the_prompt_explains_the_game(run):
    out = run("play pigpen", "rules\n")
    assert "more grids wins" in out.splitlines()[2]
    assert "retired" in out
    assert "--" not in run("play pigpen").partition("+- 1")[0]
    assert "-- to pass" in run("play pigpen --passing free")
    assert "slantwise" in run("play ox-layers", "rules\n")


def test_a_number_is_a_cell_where_the_layer_is_forced(run):
    run("play ox-layers --o human --save g", "4\nT4\n4\n5\n9\n")
    assert next(read_records("g")).moves == ("T4", "M4", "M9")


def test_a_game_starts_from_a_level_opening(run):
    for seed in (1, 2):
        run(f"play pigpen --o human --openings level --seed {seed} --append --save g")
    first, second = (record.moves for record in read_records("g"))
    assert first != second
    assert {first, second} <= set(level_openings(pg.Pigpen()))
    assert "--resume" in run("play --resume g --openings level", fails=True)


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("replay pigpen --file plain.txt", "put # before a title"),
        ("review game.txt", "as in pigpen --file game.txt"),
        ("replay game.txt", "put --file before it"),
        ("review pigpen game.txt", "put --file before it"),
        ("play pigpen --openings fair", "--openings level"),
        ("pigpen", "play pigpen"),
    ],
)
def test_a_newcomers_guess_is_answered_with_what_to_type(run, command, advice):
    Path("game.txt").write_text("Friday night\n1. BAD\n")
    Path("plain.txt").write_text("Friday night\nBAD\n")
    assert advice in run(command, fails=True)


def test_a_review_of_an_unfinished_game_says_who_leads(run):
    position = pg.Pigpen().format_state(after(pg.Pigpen(), PUZZLE[: -len(" BID HE")]))
    out = run(f"review pigpen --position '{position}' BID")
    assert out.endswith("Result: unfinished\nO wins 4-3 as it stands\n")
