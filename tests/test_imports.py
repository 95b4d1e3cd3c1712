import shutil
from pathlib import Path

import pytest

import pencilgames as pg
from tests.support.processes import python


def test_importing_the_package_is_light_and_silent():
    script = """
import sys
opened, before = [], set(sys.modules)
sys.addaudithook(lambda event, args: event == "open" and opened.append(str(args[0])))
import pencilgames
packages = {name.partition(".")[0] for name in set(sys.modules) - before}
print(sorted(packages - sys.stdlib_module_names), "multiprocessing" in packages)
print([path for path in opened if path.endswith(".txt")])
"""
    assert python("-c", script) == "['attr', 'attrs', 'pencilgames'] False\n[]\n"


@pytest.mark.parametrize(
    ("statement", "extra"),
    [
        ("import pencilgames.adapters.pettingzoo", "pettingzoo"),
        ("import pencilgames.adapters.openspiel", "openspiel"),
        ("import pencilgames.adapters.arrays", "numpy"),
        ("testing.states(pg.TicTacToe())", "hypothesis"),
    ],
)
def test_a_missing_extra_says_what_to_install(statement, extra):
    script = f"""
import sys
sys.modules.update(dict.fromkeys(["hypothesis", "numpy", "pettingzoo", "pyspiel"]))
import pencilgames as pg
from pencilgames import testing
testing.check_game(pg.TicTacToe(), games=1)
try:
    {statement}
except ImportError as error:
    print(error)
"""
    assert f'pip install "pencilgames[{extra}]"' in python("-c", script)


def test_a_built_in_game_looks_for_no_plug_in():
    script = """
import sys, pencilgames as pg
from pencilgames.records import Record
Record.from_json(Record(pg.make_game("O-X Layers")).to_json())
print("importlib.metadata" in sys.modules)
"""
    assert python("-c", script) == "False\n"


@pytest.mark.parametrize(
    "statement",
    [
        "pg.Pigpen()",
        "solver.decide(pg.OXLayers(), pg.OXLayers().initial_state())",
        "analysis.level_openings(pg.TicTacToe())",
        "puzzles.clues_for('bad')",
    ],
)
def test_missing_data_is_an_error(statement, tmp_path):
    source, without = Path(pg.__file__).parent, shutil.ignore_patterns("data")
    shutil.copytree(source, tmp_path / "pencilgames", ignore=without)
    script = f"""
import pencilgames as pg
from pencilgames import analysis, puzzles, solver
try:
    {statement}
except pg.PencilGamesError as error:
    print(error)
"""
    assert "lacks its file pencilgames/" in python("-c", script, cwd=tmp_path)


def test_a_tools_module_is_loaded_when_it_is_first_used():
    script = """
import sys, pencilgames as pg
print("pencilgames.bots" in sys.modules, "bots" in dir(pg), hasattr(pg, "bot"))
print(pg.bots.RandomBot(), pg.records.Record.__name__)
print("pencilgames.arena" in sys.modules)
"""
    assert python("-c", script) == "False True False\nRandomBot() Record\nFalse\n"


def test_every_public_module_is_an_attribute_of_the_package():
    script = """
import pkgutil, pencilgames as pg
names = [each.name for each in pkgutil.iter_modules(pg.__path__)]
print([name for name in names if name[0] != "_" and not hasattr(pg, name)])
"""
    assert python("-c", script) == "[]\n"
