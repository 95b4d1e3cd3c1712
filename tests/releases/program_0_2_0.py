"""A program written against 0.2.0. Run it in an empty folder. Only add to it."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pencilgames as pg
from pencilgames.analysis import exam, level_openings, review
from pencilgames.arena import compare, tournament
from pencilgames.bots import AlphaBetaBot, ExpertBot, RandomBot, moves_played, time_left
from pencilgames.pigpen import Lexicon
from pencilgames.puzzles import make_puzzle, solve_puzzle
from pencilgames.records import Record, read_records
from pencilgames.solver import decide

GAME = pg.TicTacToe()


def watchful(game, state, rng):
    assert Record(game, moves_played()).state == state
    print("clock", time_left() is not None)
    return game.legal_moves(state)[0]


def crashing(game, state, rng):
    os._exit(1)


def command(line, typed="", code=0):
    words = [sys.executable, "-P", "-m", "pencilgames", *line.split()]
    done = subprocess.run(words, input=typed, capture_output=True, text=True)
    assert done.returncode == code, done.stdout + done.stderr
    return done.stdout + done.stderr


def analysis():
    game = pg.make_game("Pig Pen")
    start = game.initial_state()
    assert decide(game, start).move == "CABBAGEHEAD"
    assert (ExpertBot().seconds, time_left()) == (1, None)
    assert AlphaBetaBot().search(GAME, GAME.initial_state(), Random(1)).depth == 3
    result = exam(lambda game, state, rng: max(game.legal_moves(state), key=len), game)
    # The positions are not promised, so neither is a bot's number of errors.
    assert 0 < result.errors < result.total == 250
    for miss in result.missed:
        assert miss.played == max(game.legal_moves(miss.state), key=len)
        assert miss.played not in miss.right_moves
    assert {len(opening) for opening in level_openings(game)} == {4}
    notes = review(Record(GAME, ["5", "2"]))
    assert [note.is_blunder for note in notes] == [False, True]
    puzzle = make_puzzle(seed=1)
    assert next(solve_puzzle(puzzle.clues, puzzle.lengths)) == puzzle.answer


def files():
    Path("words.csv").write_text("english,french\ncage,cage\nbee,abeille\n")
    assert list(Lexicon.from_file("words.csv", column="french")) == ["CAGE"]
    record = Record(GAME, [GAME.parse_move("(5)")], tags={"event": "Week 3"})
    data = json.loads(record.to_json())
    assert (data["format"], data["tags"]) == (1, {"event": "Week 3"})
    Path("array.json").write_text(json.dumps([data, data], indent=2))
    assert list(read_records("array.json")) == [record, record]
    assert record.to_svg().startswith("<svg")
    try:
        record.apply_move("5")
    except pg.IllegalMoveError as error:
        reason = error.reason
    assert reason == "cell-taken"


def tournaments():
    result = compare(pg.OXLayers(), AlphaBetaBot(), AlphaBetaBot(depth=1), seed=1)
    assert (result.verdict, len(result.records)) == ("stronger", 46)
    assert str(result).startswith("new is stronger than old: +176 Elo (95%: +87 to")

    bots = {"a": watchful, "b": RandomBot(), "c": crashing}
    options = {"games": 2, "gauntlet": "a", "openings": [["5"]], "move_seconds": 60}
    result = tournament(GAME, bots, seed=1, logs="logs", **options)
    assert [record.moves[0] for record in result.records] == ["5"] * 4
    assert [r.forfeited.reason for r in result.records if r.forfeited] == ["crash"] * 2
    assert result.standing("a").seconds_per_move is None
    assert result.ratings["a"].elo > result.ratings["c"].elo
    assert "clock True" in Path("logs/a.log").read_text()
    assert tournament(GAME, bots, resume=result.records[:3], **options) == result


def commands():
    Path("class").mkdir()
    Path("class/bo.py").write_text("import forgotten\n")
    Path("class/ann.py").write_text(
        "from pencilgames.bots import time_left\n"
        "def bot(game, state, rng):\n"
        "    assert time_left() <= 10\n"
        "    return game.legal_moves(state)[0]\n"
    )
    line = "tournament tictactoe class base=random --games 2 --seed 1 --out games.jsonl"
    printed = command(line)
    assert "First forfeit by bo: ModuleNotFoundError" in printed
    assert "forfeit by ann" not in printed
    whole = Path("games.jsonl").read_bytes()
    Path("games.jsonl").write_bytes(whole[:-40])
    command(line + " --resume")
    assert Path("games.jsonl").read_bytes() == whole
    assert "6 games" in command("standings games.jsonl --csv table.csv")
    assert "ann" in Path("table.csv").read_text()
    command("compare tictactoe perfect random --games 2 --seed 1", code=4)
    typed = "ugi\nposition startpos moves 1 4 2 5\ngo depth 1\n"
    assert "bestmove 3" in command("engine tictactoe alphabeta", typed)


if __name__ == "__main__":
    analysis()
    files()
    tournaments()
    commands()
    print("All is as it was.")
