"""Commands and seeded runs whose results no later release may change.

`0.2.0.txt` is what this module printed with that release installed:

    python -m tests.releases.transcript > tests/releases/0.2.0.txt

A wrong result may be corrected. Edit its lines then, and say so in the changelog.
"""

import contextlib
import io
import os
import shlex
import sys
import tempfile
from pathlib import Path
from unittest import mock

import pencilgames as pg
from pencilgames import analysis, arena, bots
from pencilgames.cli import main

FILES = {
    "mine.py": "def bot(game, state, rng):\n    return game.legal_moves(state)[-1]\n",
    "cheat.py": "def bot(game, state, rng):\n    return 'nowhere'\n",
    "words.csv": "word,meaning\nbad,not good\ncafé,a place\nbeige,a colour\n",
    "openings.txt": "T5 M1 # a comment\n1. B2 2. T3\n",
    "nothing.txt": "1. A tree\n2. An insect\nLengths: 2, 3\n",
}
PUZZLE = "BIGHEADED FEEDBAG CICADA BEACHED GIG CHIEF BIG CHAFF IDEA BID HE"
# Each entry runs in an empty folder. What follows "<" is typed, with ; for Enter.
SESSIONS = [
    [f"replay pigpen {PUZZLE}", "replay pigpen BEIGE -- --passing free"],
    ["replay ox-layers T1 T4 M1 T7 B1", "replay tictactoe 1 2 5 --step < ;b;3;;"],
    ["replay pigpen BEIGE EDGE", "replay chess", "replay", "dance", "replay --file no"],
    ["replay pigpen --lexicon words.csv cafe", "replay tictactoe --scoring basic"],
    ["analyze tictactoe 1 2", "analyze ox-layers T5 M1 --max-nodes 5"],
    ["review tictactoe 1 2 5 3 9", "review ox-layers T1 T4 M1 T7 B1"],
    ["reconstruct BEIGE 'B?G,EGG' --lengths 3,5", "reconstruct ZZ"],
    ["puzzle --seed 7 --answer", "puzzle nothing.txt"],
    [
        "play tictactoe --level easy --seed 1 --save g < 5;undo;moves;x;1;quit",
        "play --resume g < resign;y",
        "replay --file g",
        "play tictactoe --save g",
    ],
    ["play pigpen --x random --o mine.py:bot --seed 2 --save g", "play --resume g"],
    ["play pigpen --seed 1 --save g < quit", "play tictactoe --x cheat:bot --seed 1"],
    [
        "tournament ox-layers random me=mine.py:bot MCTS:simulations=5 --games 2"
        " --seed 3 --out g --tag week=3",
        "tournament ox-layers random me=mine.py:bot MCTS:simulations=5 --games 4"
        " --out g --tag week=3 --resume --workers 2",
        "tournament ox-layers random random --out g --resume",
        "review g --number 2",
    ],
    [
        "tournament ox-layers random cheat:bot --games 2 --seed 1 --out g"
        " --openings openings.txt --logs logs",
        "standings g",
    ],
    ["tournament tictactoe random", "tournament tictactoe randon mcts:depth=2"],
    ["tournament tictactoe random no.py:bot", "tournament tictactoe random random -x"],
    [
        "compare ox-layers alphabeta:depth=2 random --seed 1 --elo 0,300",
        "compare tictactoe random random --seed 1 --games 4 --out g",
        "compare tictactoe random alphabeta --seed 1 --elo 0,300",
        "compare tictactoe random random --elo 5",
    ],
    ["engine tictactoe alphabeta --seed 1 < ugi;position startpos moves 1;go depth 2"],
]


def run_command(line):
    command, _, typed = line.partition(" < ")
    output, stdin = io.StringIO(), io.StringIO(typed.replace(";", "\n") + "\n")
    with (
        mock.patch.multiple(sys, stdin=stdin, path=list(sys.path)),
        contextlib.redirect_stdout(output),
        contextlib.redirect_stderr(output),
    ):
        code = main(shlex.split(command))
    return f"$ {line}\n{output.getvalue()}[exit code {code}]\n"


def run_session(lines):
    """What the commands print, and the games that they leave in the file `g`."""
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, text in FILES.items():
            Path(name).write_text(text, "utf-8")
        text = "".join(map(run_command, lines))
        text += Path("g").read_text() if Path("g").exists() else ""
        return text.replace(os.getcwd() + os.sep, "")


def seeded_runs():
    new, old = bots.MCTSBot(simulations=6), bots.RandomBot()
    for game in pg.TicTacToe(), pg.OXLayers(), pg.Pigpen(passing="free"):
        field = {"new": new, "old": old, "search": bots.AlphaBetaBot(depth=1)}
        yield arena.play(game, new, old, seed=1)
        yield from arena.tournament(game, field, games=3, seed=2).records
        yield from arena.compare(game, new, old, games=4, seed=3).records
    opening = analysis.level_openings(pg.Pigpen())[0]
    yield arena.play(pg.Pigpen(), old, new, opening=opening, seed=4)


def records():
    return "".join(f"{record.to_json()}\n" for record in seeded_runs())


if __name__ == "__main__":
    print(*map(run_session, SESSIONS), records(), sep="====\n", end="")
