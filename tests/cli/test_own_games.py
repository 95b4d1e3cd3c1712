"""A game of one's own, from a file, a module or an installed plug-in."""

import gc
import importlib
import sys
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.records import Record, _games, read_records, write_records
from tests.support.games import Misere

pytestmark = pytest.mark.processes

PILE = """
from dataclasses import dataclass
import pencilgames as pg

@dataclass(frozen=True)
class State:
    sticks: int
    turn: pg.Player
    def __str__(self):
        return f"{self.sticks} sticks\x1b[2J"

class Pile:
    def __init__(self, sticks=5):
        self.sticks = sticks
    def initial_state(self):
        return State(self.sticks, pg.Player.X)
    def current_player(self, state):
        return state.turn
    def legal_moves(self, state):
        return ["take one", "help"][: state.sticks]
    def apply_move(self, state, move):
        if move not in self.legal_moves(state):
            raise pg.IllegalMoveError(move, f"no such move as {move}")
        return State(state.sticks - 1 - (move == "help"), state.turn.opponent)
    def outcome(self, state):
        return None if state.sticks else pg.Outcome(state.turn.opponent)

class Named(Pile):
    name = "pile"
    @property
    def options(self):
        return {"sticks": self.sticks}
"""


@pytest.fixture(autouse=True)
def pile(run):
    Path("pile.py").write_text(PILE)
    yield
    sys.modules.pop("pile", None)
    _games._by_name.cache_clear()
    gc.collect()


def install(*entries, package="demo"):
    Path(f"{package}-1.dist-info").mkdir()
    Path(f"{package}-1.dist-info/METADATA").write_text(f"Name: {package}\nVersion: 1\n")
    lines = ["[pencilgames.games]", *entries]
    Path(f"{package}-1.dist-info/entry_points.txt").write_text("\n".join(lines))
    sys.path.append(str(Path.cwd()))
    importlib.invalidate_caches()


@pytest.mark.parametrize("game", ["pile.py:Pile", "pile:Pile"])
@pytest.mark.parametrize(
    ("command", "typed", "expected"),
    [
        ("replay {} 'take one' help --html page --svg svg", "", "2 sticks"),
        ("replay {} 'help help' --option sticks=4", "", "Result: O wins"),
        ("analyze {}", "", "X wins in 3 plies: help"),
        ("review {} 'take one'", "", "take one is a blunder"),
        ("exam {} perfect --count 2", "", "0 errors in 2"),
        ("play {} --level hard", "?\nmoves\nhint\nno\nhelp\nundo\n", "Try help."),
        ("engine {} perfect", "position startpos\ngo\n", "bestmove help"),
        ("compare {} perfect random --games 400 --opening-plies 0", "", "is stronger"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*never vary")
def test_five_methods_are_enough(run, game, command, typed, expected):
    out = run(command.format(game), typed)
    assert expected in out
    assert "\x1b" not in out


@pytest.mark.parametrize("file", ["pile.py", "random.py", "my.pile.py"])
def test_a_games_file_reaches_the_workers_whatever_its_name(run, file):
    Path("games").mkdir()
    Path("games", file).write_text(PILE)
    Path("mine.py").write_text("def bot(game, state, rng): return 'take one'")
    game = f"games/{file}:Named"
    command = f"tournament {game} mine.py:bot random --option sticks=7"
    run(f"{command} --games 2 --workers 2 --out g")
    assert "forfeits" not in run(f"replay --file g --game {game}")
    assert "4 of 4 games" in run(f"{command} --games 4 --resume g")


def test_a_bot_shares_the_classes_of_the_game_beside_it(run):
    Path("mine.py").write_text(
        "from pile import State\n"
        "def bot(game, state, rng): return isinstance(state, State) and 'take one'"
    )
    assert "forfeit by" not in run(
        "tournament pile.py:Pile mine.py:bot random --games 2"
    )


def test_a_record_of_an_unknown_game_asks_for_it_and_is_not_called_damaged(run):
    run("play pile.py:Named --option sticks=9 --o human --save g", "help\n")
    for command in ("replay --file g", "review g", "standings g", "play --resume g"):
        error = run(command, fails=True)
        assert "--game" in error
        assert "game=" in error
        assert "damaged" not in error
    assert "7 sticks" in run("replay --file g --game pile.py:Named")
    assert "7 sticks" in run("replay pile:Named --file g")
    assert (
        "blunder"
        not in run("review g --game pile:Named --option sticks=9").split("\n")[0]
    )
    assert "differs in 'sticks'" in run(
        "review g --game pile:Named --option sticks=8", fails=True
    )
    assert "damaged" not in run("review g --game pile:Pile", fails=True)
    run("play --resume g --game pile.py:Named", "resign\n")
    assert "1 games" in run("standings g --game pile.py:Named")


def test_house_rules_that_were_saved_under_the_inherited_name(run):
    Path("g").write_text(
        Record(Misere(), ["T1", "T4", "M1", "T7", "B1"])
        .to_json()
        .replace("Misere", "ox-layers")
    )
    assert "O wins.\n" in run("replay --file g --game tests.support.games:Misere")


def test_the_missing_method_is_named(run):
    assert "parse_state" in run("replay pile:Pile --position 3", fails=True)
    assert "parse_state" in run("engine pile:Pile random", "position fen 3\n")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("nothing.py:Pile", "No such file"),
        ("nothing:Pile", "No module named 'nothing'"),
        ("pile:Other", "no attribute 'Other'"),
        ("pile:State --option sticks=1 --option turn=X", "expected a game"),
        ("pile:Pile --option colour=red", "unexpected keyword argument 'colour'"),
        ("pile:Pile --option sticks", "NAME=VALUE"),
        ("pigpen --option scoring=basic --scoring basic", "twice"),
        ("tictactoe --option a=1", "has no option 'a'"),
    ],
)
def test_a_game_that_cannot_be_made(run, arguments, message):
    assert message in run(f"replay {arguments}", fails=True)


def test_an_option_is_json_if_it_parses_and_otherwise_text(run):
    options = (
        """--option 'lexicon=["ab"]' --option scoring=advanced --option lapping=false"""
    )
    run(f"play pigpen {options} --o human --save g")
    expected = pg.Pigpen(lexicon=["ab"], scoring="advanced", lapping=False)
    assert next(read_records("g")).game == expected


def test_a_file_wins_over_a_game_of_the_same_name(run):
    write_records("tictactoe", [Record(pg.OXLayers(), players=("Ann", "Bo"))])
    assert "Ann" in run("review tictactoe")


def test_an_installed_game_is_found_by_name(run):
    install("pile = pile:Named", "broken = nothing:Game")
    game = pg.make_game("Pile", sticks=3)
    assert game.options == {"sticks": 3}
    assert Record.from_json(Record(game, ["help"]).to_json()).state.sticks == 1
    run("tournament pile random perfect --games 2 --option sticks=6 --out g")
    assert "2 games" in run("standings g")
    assert "'broken', 'pile'" in run("play piles", fails=True)


def test_a_bad_plug_in_is_refused_and_harms_no_other_game(run):
    install(
        "broken = nothing:Game",
        "other = pile:Named",
        "pigpen = pile:Named",
        "two = pile:Pile",
    )
    install("two = pile:Named", "Tic-Tac-Toe = pile:Named", package="second")
    assert (pg.make_game("pigpen"), pg.make_game("Tic-Tac-Toe")) == (
        pg.Pigpen(),
        pg.TicTacToe(),
    )
    for name, message in (
        ("broken", "No module named 'nothing'"),
        ("other", "must equal game.name"),
        ("two", "two installed games"),
    ):
        with pytest.raises(pg.ArgumentError, match=message):
            pg.make_game(name)


@pytest.mark.parametrize("name", ["pile:Named", "pile.py:Named", "pile"])
def test_a_record_cannot_name_code_to_run(run, name):
    Path("pile.py").write_text("open('ran', 'w')")
    sys.path.append(str(Path.cwd()))
    Path("g").write_text(Record(pg.TicTacToe()).to_json().replace("tictactoe", name))
    assert "--game" in run("replay --file g", fails=True)
    assert not Path("ran").exists()


@pytest.mark.parametrize(
    "damage", [b"[console_scripts]\nno equals sign\n", b"\xff\xfe"]
)
def test_another_packages_damaged_metadata_hides_no_game(run, tmp_path, damage):
    entries = b"[pencilgames.games]\nencore = tests.support.games:FullEncore\n"
    for name, text in (("aaa", damage), ("encore", entries)):
        (folder := tmp_path / f"{name}-1.dist-info").mkdir()
        (folder / "METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (folder / "entry_points.txt").write_bytes(text)
    sys.path.insert(0, str(tmp_path))
    assert pg.make_game("encore").name == "encore"
    assert "unknown game" in run("replay chess", fails=True)
