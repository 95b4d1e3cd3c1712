import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.bots import RandomBot
from pencilgames.bots._hints import hint
from pencilgames.bots._levels import LEVELS
from pencilgames.bots._tact import TactfulBot
from pencilgames.records import Record, read_records, write_records
from tests.support.games import PUZZLE, random_plies

pytestmark = pytest.mark.processes

TYPED = PUZZLE.replace(" ", "\n") + "\n"


def test_the_last_move_shows_and_the_score_is_given_once(run):
    last = run("play pigpen --o human", TYPED + "n\n").rpartition("+- 1 ")[2]
    assert last.count("[X]") == 2
    assert "Last move: HE." in last
    assert (last.count("X 5, O 4"), last.count("5-4")) == (1, 0)
    assert "\x1b" not in last


@pytest.mark.parametrize(("no_color", "is_coloured"), [("", True), ("1", False)])
def test_colour(run, monkeypatch, no_color, is_coloured):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", no_color)
    assert ("\x1b[1;31;7m[X]" in run("play tictactoe --o human", "5\n")) == is_coloured


def test_a_review_is_offered_at_the_end(run):
    assert "O: 2 is a blunder" in run("play tictactoe --o human", "1\n2\n5\n3\n9\ny\n")


@pytest.mark.parametrize("level", LEVELS)
def test_levels_in_either_seat(run, level):
    assert "O plays" in run(f"play tictactoe --level {level}", "5\n")
    assert "X plays" in run(f"play tictactoe --o human --level {level}")


def test_the_avoided_word_is_offered_only_when_it_is_the_only_move(run):
    game, rng = pg.Pigpen(lexicon=["hebe", "aa"]), random.Random(0)
    start = game.initial_state()
    assert (
        {TactfulBot(RandomBot())(game, start, rng) for _ in range(20)}
        == {hint(game, start)}
        == {"AA"}
    )
    alone = pg.Pigpen(lexicon=["hebe"])
    assert hint(alone, alone.initial_state()) == "HEBE"
    assert "HEBE" not in run("play pigpen", "moves\n").split()


def test_a_player_with_no_common_word_is_shown_the_way_round(run):
    game, common = pg.Pigpen(), pg.pigpen.Lexicon.bundled("common")
    states = (state for seed in range(99) for state, _, _ in random_plies(game, seed))
    in_play = (state for state in states if len(game.legal_moves(state)) > 1)
    stuck = next(s for s in in_play if common.isdisjoint(game.legal_moves(s)))
    command = f"play pigpen --o human --position '{game.format_state(stuck)}'"
    assert "--passing free" in run(command)
    assert "unusual" not in run(f"{command} --passing free") + run("play pigpen")


def test_resuming_goes_on_in_the_same_file(run):
    won = Record(pg.TicTacToe(), list("14253"))
    begun = Record(pg.TicTacToe(), ["5"], players=("human", "perfect"), tags={"a": "b"})
    write_records("games", [won, begun, won])
    run("play --resume games")
    first, resumed, last = read_records("games")
    assert (first, last, len(resumed.moves), resumed.tags) == (won, won, 2, {"a": "b"})
    assert "no unfinished game of pigpen" in run(
        "play pigpen --resume games", fails=True
    )


def test_undoing_past_the_point_where_a_game_was_resumed(run):
    begun = Record(pg.TicTacToe(), ["5", "1"], players=("human", "perfect"))
    write_records("games", [begun])
    run("play --resume games", "9\nundo\nundo\n1\n")
    assert [record.moves for record in read_records("games")] == [("1", "5")]


@pytest.mark.parametrize(
    "name",
    [
        *("easy:bot", "EASY:bot", "medium:x=1", "hard:../easy.py:bot", "easy.py:bot"),
        *("random:x=easy.py:bot", "random=easy:bot", "MCTS:bot", "expert:bot"),
        "ugi:touch ran",
    ],
)
def test_a_name_in_a_file_runs_nothing(run, name):
    for module in ("easy", "EASY", "medium", "hard", "MCTS", "expert"):
        Path(f"{module}.py").write_text("open('ran', 'w')")
    write_records("games", [Record(pg.TicTacToe(), players=(name, "human"))])
    error = run("play --resume games", fails=True)
    assert "give --x" in error or "has no setting" in error
    assert "X plays" in run("play --resume games --x easy")
    assert not Path("ran").exists()


@pytest.mark.parametrize("name", ["easy", "EASY", "MCTS:simulations=5", "random"])
def test_a_name_in_a_file_can_choose_a_built_in_bot(run, name):
    write_records("games", [Record(pg.TicTacToe(), players=(name, "human"))])
    assert "X plays" in run("play --resume games")


def test_stepping_through_a_game(run):
    out = run("replay tictactoe 1 2 5 --step", "\n\nback\n3\nquit\n")
    assert [part[0] for part in out.split("Move ")[1:]] == list("01213")


def test_a_replay_as_a_page(run):
    run("replay tictactoe 1 2 --html page.html --review")
    assert "2</button> is a blunder" in Path("page.html").read_text()


def test_a_name_that_the_terminal_cannot_show_is_escaped(tmp_path):
    saved = tmp_path / "game.jsonl"
    write_records(saved, [Record(pg.TicTacToe(), ["5"], players=("Zoë", "Bo"))])
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-m", "pencilgames", "replay", "--file", saved]
    output = subprocess.check_output(command, env={**os.environ, **ascii_only})
    assert rb"Zo\xeb" in output


def test_a_closed_output_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "pencilgames", "reconstruct", "any", "any"]
    with open(writing, "wb") as output:
        ended = subprocess.run(command, stdout=output, stderr=subprocess.PIPE)
    assert (ended.returncode, ended.stderr) == (141, b"")
