import io
import subprocess
import sys
from pathlib import Path
from subprocess import PIPE
from unittest import mock

import pytest

from pencilgames.cli import main
from pencilgames.records import read_records
from tests.support.processes import python

pytestmark = pytest.mark.processes


def answers(run, command, *lines):
    out = run(f"engine {command}", "\r\n".join(lines) + "\n")
    return [line for line in out.splitlines() if not line.startswith("info depth")]


def test_commands_are_answered_in_order_and_unknown_ones_ignored(run):
    assert answers(
        run,
        "tictactoe Ada=perfect",
        *("ugi", "setoption name hash value 1", "dance", "", "isready", "uginewgame"),
        *("position startpos moves 1 4 2", "query p1turn", "query result", "query why"),
        *("go movetime 60000", "stop", "position fen XX.OO.... X moves 3"),
        *("query gameover", "query result", "quit", "isready"),
    ) == [
        *("id name Ada", "id author pencilgames", "ugiok", "readyok"),
        *("response false", "response none", "response unknown", "bestmove 3"),
        *("response true", "response p1win"),
    ]


@pytest.mark.parametrize(
    ("go", "move"),
    [
        ("depth 1", "3"),
        ("infinite", "3"),
        ("p1time 900000 p2time 1 p1inc 0 p2inc 0", "3"),
        ("movetime soon nodes", "3"),
        ("depth 2 searchmoves 9 6 77", "6"),
    ],
)
def test_the_forms_of_go(run, go, move):
    lines = "position fen XX.OO.... X", f"go {go}"
    assert answers(run, "tictactoe alphabeta", *lines) == [f"bestmove {move}"]


@pytest.mark.parametrize(
    "position", ["startpos moves 1 1", "fen XXX", "", "fen XXXOO.... O"]
)
def test_a_position_with_no_move_is_reported(run, position):
    lines = (
        f"position {position}",
        "go",
        "position startpos moves 1 2 3 5 4 7 8 6",
        "go",
    )
    *errors, no_move, move = answers(run, "tictactoe random", *lines)
    assert errors[0].startswith("info string")
    assert (no_move, move) == ("bestmove 0000", "bestmove 9")


def test_a_bots_output_stays_out_of_the_protocol(tmp_path):
    (tmp_path / "mine.py").write_text("""
import os
from pencilgames.bots import moves_played, time_left
print("bestmove 1")
def bot(game, state, rng):
    os.write(1, b"bestmove 2\\n")
    assert 0 < time_left() <= 50
    return str(len(moves_played()) + 5)
""")
    command = "-m", "pencilgames", "engine", "tictactoe", "mine.py:bot"
    typed = "position startpos moves 1 2\ngo movetime 50000\n"
    assert python(*command, cwd=tmp_path, input=typed) == "bestmove 7\n"


def test_our_engine_plays_in_our_tournament(run):
    served = (
        f'ugi:"{Path(sys.executable).as_posix()}" -m pencilgames engine pigpen random'
    )
    run(f"tournament pigpen 'served={served}' random --games 2 --out games")
    reasons = {record.outcome.reason for record in read_records("games")}
    assert reasons <= {"no-words", "all-retired"}
    error = run("tournament pigpen ugi:no-such-engine random", fails=True)
    assert "can't load ugi:no-such-engine: can't run" in error


def test_a_search_is_reported_as_info(run):
    out = run("engine tictactoe alphabeta", "position fen XX.OO.... X\ngo depth 1\n")
    assert out == "info depth 1 score cp 1000000 nodes 5 pv 3\nbestmove 3\n"


@pytest.mark.parametrize(
    "go", ["infinite", "movetime 999000", "p1time 9999000", "nodes 999999999", ""]
)
@pytest.mark.parametrize("ending", ["stop", "quit"])
def test_a_search_answers_isready_and_can_be_stopped(run, go, ending):
    lines = f"go {go}", "query p1turn", "isready", ending
    ready, best, response = answers(run, "pigpen mcts:seconds=1000", *lines)
    assert (ready, best.split()[0], response) == (
        "readyok",
        "bestmove",
        "response true",
    )


@pytest.mark.parametrize(
    ("bot", "go"),
    [
        ("mcts:seconds=1000", "nodes 900"),
        ("alphabeta", "nodes 900"),
        ("mcts:simulations=900", ""),
    ],
)
def test_a_search_by_nodes_runs_to_its_end(run, bot, go):
    assert " nodes 900 " in run(f"engine pigpen {bot}", f"go {go}\n")


def test_a_real_engine_is_stopped_in_mid_search_and_exits_with_its_input_open():
    command = [
        sys.executable,
        "-m",
        "pencilgames",
        "engine",
        "pigpen",
        "mcts:seconds=1000",
    ]
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1
    ) as engine:
        for ending in ("stop", "quit"):
            print("go infinite\nisready", file=engine.stdin)
            assert engine.stdout.readline() == "readyok\n"
            print(ending, file=engine.stdin)
            assert [engine.stdout.readline().split()[0] for _ in "12"] == [
                "info",
                "bestmove",
            ]
        assert engine.wait(60) == 0


@pytest.mark.parametrize(
    ("moves", "result"),
    [
        ("5 0000", "p1win"),
        ("0000 5", "p2win"),
        ("5 1 5", "p2win"),
        ("1 4 2 5 3 6 7", "p1win"),
    ],
)
def test_an_illegal_move_loses_the_game(run, moves, result):
    lines = f"position startpos moves {moves}", "query gameover", "query result"
    error, *responses = answers(run, "tictactoe random", *lines)
    assert error.startswith("info string move ")
    assert responses == ["response true", f"response {result}"]


def test_every_query_is_answered_after_a_position_that_could_not_be_read(run):
    lines = "position fen XXX", "query gameover", "query result", "query p1turn"
    error, *responses = answers(run, "tictactoe random", *lines)
    assert error.startswith("info string")
    assert responses == ["response true", "response none", "response false"]


def test_go_infinite_waits_for_stop_even_when_the_search_is_over():
    command = [sys.executable, "-m", "pencilgames", "engine", "tictactoe", "random"]
    with subprocess.Popen(
        command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1
    ) as engine:
        print("go infinite", file=engine.stdin)
        for _ in range(5):
            print("isready", file=engine.stdin)
            assert engine.stdout.readline() == "readyok\n"
        assert engine.communicate()[0].startswith("bestmove")


def test_ugi_is_answered_before_the_bot_is_loaded(run, capsys):
    Path("broken.py").write_text("1 / 0")
    with mock.patch("sys.stdin", io.StringIO("ugi\nisready\n")):
        assert main(["engine", "tictactoe", "broken.py:bot"]) == 2
    assert capsys.readouterr().out.endswith("ugiok\n")


@pytest.mark.parametrize(("bot", "depth"), [("alphabeta", 9), ("alphabeta:depth=3", 3)])
def test_the_time_of_go_is_used_unless_the_name_sets_a_budget(run, bot, depth):
    assert f"info depth {depth} " in run(
        f"engine tictactoe {bot}", "go movetime 900000\n"
    )


@pytest.mark.parametrize(
    ("bot", "go"),
    [
        ("mcts", "depth 2"),
        ("random", "nodes 5"),
        ("tests.support.bots:first", "searchmoves 9"),
    ],
)
def test_a_limit_that_cannot_be_kept_is_reported(run, bot, go):
    info, move = answers(run, f"tictactoe {bot}", f"go {go}")
    assert (info.split()[:2], move.split()[0]) == (["info", "string"], "bestmove")
