import pytest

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
    assert f"pip install '.[{extra}]'" in python("-c", script)
