"""A program written against 0.1.0. Run it in an empty folder. Only add to it."""

import mmap
import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pencilgames as pg
from pencilgames.arena import play, tournament
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot
from pencilgames.records import Record, RecordError, read_records, write_records
from pencilgames.solver import solve

GAME = pg.TicTacToe()


def hungry(game, state, rng):
    # The pages are private, so they count towards a limit, but they are never touched.
    with mmap.mmap(-1, 2**30, access=mmap.ACCESS_COPY):
        return game.legal_moves(state)[0]


def configured(game, state, rng):
    return game.legal_moves(state)[int(sys.argv[1])]


def broken(game, state, rng):
    return 1 / 0


def raised(kind, function, *arguments):
    try:
        function(*arguments)
    except kind as error:
        return error
    raise AssertionError(f"no {kind.__name__}")


def command(line, typed="", code=0):
    # -P keeps this folder off the path, as the installed command does.
    words = [sys.executable, "-P", "-m", "pencilgames", *line.split()]
    done = subprocess.run(words, input=typed, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def rules_and_records():
    game = pg.make_game("pigpen")
    assert (game.scoring, game.lapping, game.passing) == ("basic", True, "forced")
    assert len(game.legal_moves(game.initial_state())) == 402
    record = Record(game, ["beige"])
    for move, reason in [("EDGE", "cell-taken"), ("--", "pass-not-allowed")]:
        error = raised(pg.IllegalMoveError, game.apply_move, record.state, move)
        assert (error.move, error.reason) == (move, reason)
    raised(pg.NotationError, game.parse_state, "nonsense")
    raised(pg.ArgumentError, pg.make_game, "chess")
    assert solve(GAME, GAME.parse_state("X.O...... X")).best_moves == ("4", "7", "9")

    assert (record.moves, record.players) == (("BEIGE",), ("X", "O"))
    resigned = record.forfeit(pg.Player.O, reason="resignation")
    assert (str(resigned.outcome), resigned.undo()) == ("X wins", record)
    write_records("saved.jsonl", [resigned])
    write_records("saved.jsonl", [record])
    assert list(read_records("saved.jsonl")) == [record]
    assert record.to_json().replace(" ", "").startswith('{"format":1,')
    Path("saved.jsonl").write_text(record.to_json() + "\n" + record.to_json()[:40])
    assert raised(RecordError, list, read_records("saved.jsonl")).line == 2
    assert list(read_records("saved.jsonl", on_error="skip")) == [record]


def tournaments():
    raised(ZeroDivisionError, play, GAME, broken, RandomBot())
    result = tournament(GAME, {"a": RandomBot(), "b": broken}, seed=1)
    assert {record.forfeited.reason for record in result.records} == {"error"}
    assert [(row.name, row.wins) for row in result.standings] == [("a", 100), ("b", 0)]
    assert {len(record.moves) for record in result.records} == {2, 3}
    assert play(GAME, RandomBot(), RandomBot(), seed=1).moves == tuple("968152347")

    bots = {"ab": AlphaBetaBot(), "mcts": MCTSBot(simulations=20)}
    here = tournament(GAME, bots, games=4, seed=1)
    assert tournament(GAME, bots, games=4, seed=1, workers=2) == here

    # In a small machine, half of the memory is too little.
    if os.name != "posix" or os.sysconf("SC_PHYS_PAGES") * mmap.PAGESIZE > 3 * 2**30:
        result = tournament(GAME, {"a": hungry, "b": RandomBot()}, games=2, workers=16)
        assert not any(record.forfeited for record in result.records)

    multiprocessing.set_start_method("spawn", force=True)
    sys.argv[1:] = ["-1"]
    bots = {"a": configured, "b": configured}
    result = tournament(GAME, bots, games=1, opening_plies=0, workers=1)
    assert result.records[0].moves == tuple("9876543")


def commands():
    error = command("replay pigpen BEIGE EDGE", code=1)
    assert error == "pencilgames: move 2: EDGE needs E in grid 5, which X holds\n"
    command("replay --no-such-flag", code=2)

    Path("ask.py").write_text("def bot(game, state, rng):\n    return input()\n")
    line = "play tictactoe --o ask.py:bot --save game.jsonl"
    assert "Result: X wins" in command(line, typed="1\n4\n2\n5\n3\n")
    assert "Moves: 1 4 2 5 3" in command("replay --file game.jsonl")
    assert "--append" in command(line, code=2)

    Path("expert.py").write_text("def bot(game, state, rng):\n    return 'mine'\n")
    command("tournament tictactoe expert:bot random --games 2 --out games.jsonl")
    for record in read_records("games.jsonl"):
        assert "expert:bot" in record.players
        assert "mine" in record.forfeited.error


if __name__ == "__main__":
    rules_and_records()
    tournaments()
    commands()
    print("All is as it was.")
