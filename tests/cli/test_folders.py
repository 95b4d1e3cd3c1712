"""A folder of students' bots, some of them careless."""

import os
from pathlib import Path

import pytest

from pencilgames.arena._options import Limits
from pencilgames.cli import main
from pencilgames.records import read_records
from tests.support.processes import python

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
            assert record.forfeited.reason == reason
            assert text in record.forfeited.error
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
    assert "hello" not in out
    assert "Zoë" in out
    assert "use --logs" in out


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


def test_a_bot_at_the_terminal_is_in_our_process_and_follows_an_undo(run):
    Path("mine.py").write_text(f"""
import os
from pencilgames.bots import moves_played
def bot(game, state, rng):
    assert os.getpid() == {os.getpid()}
    return str(int(moves_played()[-1]) + 1)
""")
    run("play tictactoe --o Bo=mine.py:bot --save game", "1\n4\nundo\n7\n")
    [record] = read_records("game")
    assert (record.players[1], record.moves) == ("Bo", ("1", "2", "7", "8"))


def test_every_entrant_can_import_the_shared_module_but_not_another_entrant(run):
    uses = f"import _shared\n{FIRST}"
    write(
        {"_shared.py": "", "ann.py": uses, "bo/bot.py": uses, "cy/bot.py": "import ann"}
    )
    out = run("tournament tictactoe class --games 2")
    assert out.count("First forfeit") == 1
    assert "by cy: ModuleNotFoundError: No module named 'ann'" in out


def test_no_entrant_is_left_out_in_silence(run):
    write(
        dict.fromkeys(
            ["Cy.Py", "di/Bot.Py", "ed.py.txt", "fi.ipynb", "gus/a.PY"], FIRST
        )
    )
    out = run("tournament tictactoe class --games 2 --out games")
    [record, _] = read_records("games")
    assert (record.players, record.forfeited) == (("Cy", "di"), None)
    assert out.count("so it is not entered") == 3


@pytest.mark.parametrize("name", ["a/b=random", "'a\\b=random'", "a/b=mine.py:bot"])
def test_a_name_cannot_have_a_slash(run, name):
    assert "can't have a slash" in run(
        f"tournament tictactoe {name} random", fails=True
    )


@pytest.mark.parametrize("module", ["expert", "ugi"])
def test_a_file_beside_the_command_never_changes_what_a_name_means(run, module):
    Path(f"{module}.py").write_text(FIRST)
    assert "X plays 1" in run(f"play tictactoe --x {module}.py:bot --o human")
    error = run(f"play tictactoe --x {module}:bot", fails=True)
    assert "has no setting 'bot'" in error or "can't run bot" in error


def test_a_bot_at_the_terminal_shares_the_persons_input(run):
    Path("asks.py").write_text("""
import sys
offset = int(input())
def bot(game, state, rng):
    line = input("Which? ")
    return sys.exit(1) if line == "crash" else str(int(line) + offset)
""")
    run(
        "play tictactoe --o asks.py:bot --save game",
        "1\n5\n0\n9\n2\n7\ncrash\n",
        fails=True,
    )
    assert next(read_records("game")).moves == ("5", "1", "9", "3", "7")


def test_a_bot_at_the_terminal_can_be_debugged(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def bot(game, state, rng):\n    move = '9'\n    breakpoint()\n    return move"
    )
    command = "-m pencilgames play tictactoe --o mine.py:bot"
    out = python(*command.split(), cwd=tmp_path, input="5\np move * 3\nc\n")
    assert "'999'" in out
    assert "O plays 9" in out


@pytest.mark.parametrize("where", ["", "    "], ids=["at the top", "in the move"])
@pytest.mark.parametrize("first", ["ann", "."])
def test_two_bots_at_the_terminal_each_have_their_own_neighbours(run, where, first):
    for folder, index in ((first, 0), ("bo", -1)):
        Path(folder).mkdir(exist_ok=True)
        Path(folder, "helpers.py").write_text(f"INDEX = {index}")
        lines = ["def bot(game, state, rng):", "    os.chdir(os.sep)"]
        lines.insert(len(lines) if where else 0, f"{where}import helpers")
        lines.append("    return game.legal_moves(state)[helpers.INDEX]")
        Path(folder, "bot.py").write_text("\n".join(["import os", *lines]))
    saved = Path("game").absolute()
    run(f"play tictactoe --x {first}/bot.py:bot --o bo/bot.py:bot --save game")
    assert next(read_records(saved)).moves == tuple("19283")


def test_a_comparison_of_two_folders_has_a_folders_limits(run, monkeypatch):
    monkeypatch.setattr("pencilgames.cli._runs.plan._FOLDER_LIMITS", Limits(0.05))
    write({"new/hangs.py": "def bot(*_):\n    while True: pass", "old/ann.py": FIRST})
    main(
        [
            "compare",
            "tictactoe",
            "class/new",
            "class/old",
            "--games",
            "1",
            "--out",
            "games",
        ]
    )
    [record] = read_records("games")
    assert (record.forfeited.player, record.forfeited.reason) == ("X", "timeout")
