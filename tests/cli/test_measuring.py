from pathlib import Path

import pytest

from pencilgames.cli import main
from pencilgames.records import read_records

pytestmark = pytest.mark.processes

FIELD = "tournament ox-layers a=random b=mcts:simulations=3 c=random --games 4"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("perfect random", 0),
        ("random perfect", 3),
        ("random random --games 2", 4),
        ("random random --elo 5", 2),
    ],
)
def test_compare_has_an_exit_code_for_each_verdict(arguments, code, tmp_path):
    assert main(["compare", "tictactoe", *arguments.split(), "--seed", "1"]) == code


def test_standings_are_those_of_the_tournament(run):
    out = run(f"{FIELD} --seed 1 --times --out games --csv a.csv --html a.html")
    again = run("standings games --csv b.csv --html b.html")
    assert out.partition("\n")[2] == again.partition("\n")[2]
    assert "ms a move" in again
    for kind in ("csv", "html"):
        assert Path(f"a.{kind}").read_text() == Path(f"b.{kind}").read_text()
    assert "12 of the games repeat" in run("standings games games")
    assert "would write over games" in run("standings games --csv games", fails=True)
    run("tournament tictactoe random random --games 1 --out other")
    assert "ox-layers and tictactoe" in run("standings games other", fails=True)


@pytest.mark.parametrize("flags", ["--out games --resume", "--resume games"])
def test_resuming_a_file_that_was_cut_short(run, flags):
    out = run(f"{FIELD} --tag event=Week=3 --out games")
    whole = Path("games").read_text()
    lines = whole.splitlines(keepends=True)
    Path("games").write_text("".join(lines[7:9] + lines[:3]) + lines[4][:50])
    assert (
        run(f"{FIELD} --tag event=Week=3 {flags}")
        == f"Reused 5 games from games\n{out}"
    )
    assert Path("games").read_text() == whole
    assert next(read_records("games")).tags == {"event": "Week=3"}
    assert "not 5" in run(f"{FIELD} {flags} --seed 5", fails=True)
    assert Path("games").read_text() == whole


def test_resuming_never_replaces_some_other_file(run):
    Path("notes").write_text("my notes")
    assert "can't resume from notes" in run(f"{FIELD} --resume notes", fails=True)


def test_openings_from_a_file_and_level_ones(run):
    Path("mine").write_text("# Mine\r\n1. t5, m9\r\n\r\nB1 # short\r\n", "utf-16")
    run(f"{FIELD} --gauntlet b --openings mine --out games")
    assert [r.moves[0] for r in read_records("games")] == ["T5"] * 4 + ["B1"] * 4
    assert "12 of 12" in run(f"{FIELD} --openings level")
    Path("mine").write_text("T5\nT5 T1")
    assert "mine: line 2: move 2" in run(f"{FIELD} --openings mine", fails=True)


def test_a_comparison_is_resumed_from_a_file_that_was_cut_short(run):
    command = "compare ox-layers mcts:simulations=12 random --out games"
    out = run(f"{command} --seed 5")
    whole = Path("games").read_text()
    Path("games").write_text(whole[: len(whole) // 3])
    for reused in whole[: len(whole) // 3].count("\n"), whole.count("\n"):
        assert run(f"{command} --resume") == f"Reused {reused} games from games\n{out}"
    assert Path("games").read_text() == whole


def test_a_win_by_forfeits_is_undecided(capsys):
    assert main(["compare", "tictactoe", "random", "tests.support.bots:raises"]) == 4
    assert "don't measure strength" in capsys.readouterr().out
