"""A folder of students' bots, some of them careless."""

import os
from pathlib import Path

import pytest

from pencilgames.records import read_records

pytestmark = pytest.mark.processes

FIRST = "def bot(game, state, rng):\n    return game.legal_moves(state)[0]\n"
LAZY = """
def bot(game, state, rng):
    from helpers import choice
    return game.legal_moves(state)[choice.INDEX]
"""
HONEST = {
    "ann/bot.py": LAZY,
    "ann/helpers/choice.py": "INDEX = 0",
    "bo/bot.py": LAZY,
    "bo/helpers/choice.py": "INDEX = int(open('index.txt').read())",
    "bo/index.txt": "-1",
    "moves.py": f"import os\nos.chdir('..')\n{FIRST}",
    "queue.py": f"print('hello', 'world')\n{FIRST}",
    "pooled.py": """
import queue
from concurrent.futures import ThreadPoolExecutor
class Bot:
    def __init__(self):
        self.pool = ThreadPoolExecutor(1)
        self.pool.submit(queue.Queue).result()
    def __call__(self, game, state, rng):
        return self.pool.submit(game.legal_moves, state).result()[0]
bot = Bot()
""",
}
BROKEN = {
    "exits": ("import os\nos._exit(3)", "crash", "code 3"),
    "loops": ("print('looping')\nwhile True: pass", "timeout", "within 3 seconds"),
    "syntax": ("def bot(:", "error", "SyntaxError"),
    "empty": ("", "error", "nothing called bot"),
    "raises": ("class bot:\n    def __init__(self): 1 / 0", "error", "ZeroDivision"),
    "hangs": ("class bot:\n    def __init__(self):\n        while 1: 0", "timeout", ""),
    "asks": ("input('name?')", "error", "EOFError"),
}


def write(files):
    for name, text in files.items():
        path = Path("class", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


@pytest.mark.slow
def test_broken_entrants_forfeit_and_the_rest_play(run):
    write(HONEST | {f"{name}.py": text for name, (text, _, _) in BROKEN.items()})
    write({"_shared.py": "", "notes.txt": "", "cy/main.py": ""})
    flags = "--games 2 --opening-plies 0 --workers 2 --load-seconds 3"
    out = run(f"tournament tictactoe class {flags} --logs logs --out games")
    assert "132 of 132 games" in out
    assert "cy has no bot.py" in out
    assert "hello" not in out
    records = {record.players: record for record in read_records("games")}
    assert records["ann", "bo"].moves == ("1", "9", "2", "8", "3")
    for players, record in records.items():
        if broken := [name for name in players if name in BROKEN]:
            _, reason, text = BROKEN[broken[0]]
            assert players[record.forfeited.player == "O"] == broken[0]
            assert (record.forfeited.reason, text in record.forfeited.error) == (
                reason,
                True,
            )
        else:
            assert record.forfeited is None
    assert len(os.listdir("logs")) == 12
    assert "hello world" in Path("logs/queue.log").read_text()
    assert "looping" in Path("logs/loops.log").read_text()


def test_a_bot_is_imported_once_for_all_its_games(run):
    counted = f"open('../loads', 'a').write('.')\n{FIRST}"
    write({f"{name}.py": counted for name in "abcd"})
    assert "24 of 24" in run("tournament tictactoe class --games 4")
    assert Path("loads").read_text() == "...."


def test_output_is_dropped_with_a_hint(run):
    write({"queue.py": HONEST["queue.py"]})
    out = run("tournament tictactoe class Zoë=mcts:simulations=2 --games 2")
    assert ("hello" in out, "Zoë" in out, "use --logs" in out) == (False, True, True)


def test_names(run):
    write({"a=b.py": FIRST, "x.py": FIRST})
    out = run(
        "tournament tictactoe x=random class class/a=b.py:bot --games 1 --out games"
    )
    assert "two bots are called x" in out
    names = {name for record in read_records("games") for name in record.players}
    assert names == {"x", "x #2", "a=b", "class/a=b.py:bot"}
    Path("none").mkdir()
    assert "no NAME.py" in run("tournament tictactoe none", fails=True)


def test_a_bot_at_the_terminal_has_its_own_process_and_follows_an_undo(run):
    Path("mine.py").write_text(f"""
import os
from pencilgames.bots import moves_played
def bot(game, state, rng):
    assert os.getpid() != {os.getpid()}
    return str(int(moves_played()[-1]) + 1)
""")
    run("play tictactoe --o Bo=mine.py:bot --save game", "1\n4\nundo\n7\n")
    [record] = read_records("game")
    assert (record.players[1], record.moves) == ("Bo", ("1", "2", "7", "8"))
