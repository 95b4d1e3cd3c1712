"""A run is resumed only with the bots that played it, however they are spelt."""

import shutil
import sys
from pathlib import Path

import attrs
import pytest

import pencilgames as pg
from pencilgames.arena import compare, tournament
from pencilgames.bots import (
    AlphaBetaBot,
    ExpertBot,
    MCTSBot,
    PerfectBot,
    RandomBot,
    UGIBot,
    load,
    opponent,
)
from pencilgames.bots._digests import digest_of
from pencilgames.bots._names import parse_bot_name
from pencilgames.cli import main
from pencilgames.pigpen import Lexicon
from pencilgames.records import read_records
from tests.support.bots import first, last
from tests.support.processes import python

GAME = pg.Pigpen()
PYTHON = Path(sys.executable).as_posix()
TWO = """\
def good(game, state, rng):
    return game.legal_moves(state)[0]

def poor(game, state, rng):
    return game.legal_moves(state)[-1]

bot = good
"""
ENGINE = """\
import sys
answers = {"ugi": "ugiok", "isready": "readyok"}
for line in sys.stdin:
    command, *words = line.split()
    answer = f"bestmove {words[-1]}" if command == "go" else answers.get(command, "")
    print(answer, flush=True)
"""
FILES = {
    "two.py": TWO,
    "class/ann.py": TWO,
    "engine.py": ENGINE,
    "words.txt": "bad\ncab\nface\n",
    "first_package/__init__.py": "from .inner import bot",
    "second_package/__init__.py": "from .inner import bot",
}
# Version 0.4.0 saved these games, in a folder that held `FILES`.
OLD_RUN = Path(__file__).with_name("saved-by-0.4.0.jsonl")
OLD_RUN_IN_PYTHON = Path(__file__).with_name("saved-by-0.4.0-in-python.jsonl")
OLD_FIELD = ["file=two.py:good", "words=random:vocabulary=words.txt", "class", "easy"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    for name, text in FILES.items():
        path = tmp_path / "here" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr(sys, "path", list(sys.path))


def made(bot):
    """The bot that a name stands for. None of its code is run."""
    if isinstance(bot, str):
        name = bot.format(here=Path.cwd().as_posix(), python=f'"{PYTHON}"')
        return parse_bot_name(name).make(GAME)
    return bot


def digest(bot):
    return str(digest_of(made(bot), GAME))


def engine(*arguments, **settings):
    return UGIBot([PYTHON, "engine.py", *arguments], **settings)


@attrs.frozen(kw_only=True)
class OwnSearch(AlphaBetaBot):
    """A user's subclass."""


# The bots of each row are one bot, and those of two rows never are.
SPELLINGS = [
    ["random", "RandomBot", RandomBot()],
    ["alphabeta", "Alpha-Beta:depth=3", AlphaBetaBot(), AlphaBetaBot(depth=3)],
    ["alphabeta:depth=1", "alphabeta:depth=01", AlphaBetaBot(depth=1)],
    ["alphabeta:max_nodes=1"],
    ["alphabeta:seconds=1", "alphabeta:seconds=1.0", AlphaBetaBot(seconds=1)],
    ["alphabeta:seconds=1.5"],
    ["alphabeta:depth=3,seconds=1", "alphabeta:seconds=1,depth=3"],
    [AlphaBetaBot(evaluate=len), AlphaBetaBot(evaluate=abs)],
    [OwnSearch()],
    [OwnSearch(depth=1)],
    ["mcts", "MCTS:simulations=1000", MCTSBot()],
    ["mcts:seconds=1"],
    [MCTSBot(guide=len)],
    [MCTSBot(rollout=first), MCTSBot(rollout=last)],
    [MCTSBot(rollout=RandomBot())],
    [MCTSBot(rollout=ExpertBot()), MCTSBot(rollout=ExpertBot(seconds=1))],
    [MCTSBot(rollout=ExpertBot(seconds=2))],
    [MCTSBot(rollout=RandomBot(vocabulary="common"))],
    ["perfect", PerfectBot()],
    ["perfect:max_nodes=5"],
    ["expert", "expert:seconds=1", ExpertBot(seconds=1)],
    ["easy", "Easy", opponent("easy", GAME)],
    ["medium"],
    ["hard"],
    [
        "random:vocabulary=common",
        "random:vocabulary=Common",
        RandomBot(vocabulary="common"),
        RandomBot(vocabulary=Lexicon.bundled("common")),
    ],
    [RandomBot(vocabulary="standard")],
    [
        "random:vocabulary=words.txt",
        "random:vocabulary={here}/words.txt,encoding=ascii",
        RandomBot(vocabulary=["face", "CAB", "bad", "bad"]),
        RandomBot(vocabulary=frozenset(["bad", "cab", "face"])),
    ],
    [first, last],
    ["two.py:good", "./two.py:good", "{here}/two.py:good", "two:good"],
    ["two.py:poor", "two:poor"],
    ["first_package:bot"],
    ["second_package:bot"],
    ["no_such_module:bot"],
    ["nor_this_one:bot"],
    ["ugi:{python} engine.py", "ugi:{python}  {here}/engine.py", engine()],
    ["ugi:{python} engine.py 1", engine("1")],
    ["ugi:{python} engine.py 2"],
    ["ugi:{python} engine.py words.txt", "ugi:{python} ./engine.py {here}/words.txt"],
    ["ugi:{python} engine.py --net=a/net", "ugi:{python} engine.py --net={here}/a/net"],
    ["ugi:{python} engine.py --net=b/net"],
    [engine(seconds=1), engine(seconds=1.0)],
    [engine(options={"a": 1, "b": True}), engine(options={"b": "true", "a": "1"})],
    [engine(options={"a": 2, "b": True})],
]


@pytest.mark.parametrize("spellings", SPELLINGS, ids=range(len(SPELLINGS)))
def test_the_spelling_of_a_bot_makes_no_difference(spellings):
    assert len(set(map(digest, spellings))) == 1


def test_different_bots_have_different_digests():
    assert len({digest(spellings[0]) for spellings in SPELLINGS}) == len(SPELLINGS)


def test_moving_the_folder_changes_no_digest(monkeypatch):
    before = [digest(spellings[-1]) for spellings in SPELLINGS]
    monkeypatch.chdir(shutil.copytree(".", "../elsewhere"))
    assert [digest(spellings[-1]) for spellings in SPELLINGS] == before


def test_an_engine_is_the_same_once_it_has_written_its_log():
    before = digest(engine("logs.txt"))
    Path("logs.txt").write_text("go")
    assert digest(engine("logs.txt")) == before


@pytest.mark.parametrize(
    ("bot", "saved"),
    [
        (
            "alphabeta:seconds=1,vocabulary=words.txt",
            "alphabeta:1e9306ba229c3282:650c0a8cfca67b73",
        ),
        ("two.py:good", "loaded:8273901e3102e229:8e62532887ff30ad"),
        (first, "own::"),
    ],
)
def test_a_digest_never_changes_since_saved_runs_hold_it(bot, saved):
    assert digest(bot) == saved


@pytest.mark.processes
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_gives_the_same_digests(hash_seed):
    script = """
from tests.arena.test_digests import SPELLINGS, digest
print(*(digest(spellings[-1]) for spellings in SPELLINGS))
"""
    printed = python("-c", script, env={"PYTHONHASHSEED": hash_seed})
    assert printed.split() == [digest(spellings[-1]) for spellings in SPELLINGS]


def play(bot, **options):
    return tournament(GAME, {"new": made(bot), "old": first}, games=2, **options)


@pytest.mark.processes
@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [
        (
            "alphabeta:depth=1",
            "random",
            "its kind ('alphabeta' then, and 'random' now)",
        ),
        ("random", last, "its kind ('random' then, and a function or object of your"),
        (last, "random", "its kind (a function or object of your own then, and 'ran"),
        ("two.py:good", "easy", "its kind (a bot loaded from a file then, and a level"),
        ("alphabeta:depth=1", "alphabeta:depth=2", "its arguments:"),
        ("easy", "medium", "its level:"),
        ("two.py:good", "two.py:poor", "the name in its file, or its module's name:"),
        ("random", "random:vocabulary=common", "its vocabulary:"),
        ("easy", engine(), "its kind (a level then, and a UGI program now)"),
        (engine("1"), engine("2"), "its command or its arguments:"),
    ],
)
def test_another_bot_is_refused_with_what_differs(before, after, cause):
    earlier = play(before)
    assert play(before, resume=earlier.records[:1]) == earlier
    with pytest.raises(pg.ArgumentError) as caught:
        play(after, resume=earlier.records[:1])
    assert f"another bot called 'new', which differs in {cause}" in str(caught.value)


@pytest.mark.processes
@pytest.mark.parametrize(
    ("bot", "file"), [("two.py:good", "two.py"), (engine(), "engine.py")]
)
def test_a_changed_file_is_refused_as_such(bot, file):
    earlier = play(bot)
    Path(file).write_text(f"{FILES[file]}# It has changed.\n")
    with pytest.raises(pg.ArgumentError, match="differs in its file's contents:"):
        play(bot, resume=earlier.records)


def test_a_comparison_refuses_another_bot():
    game = pg.OXLayers()
    old = AlphaBetaBot(depth=1)
    earlier = compare(game, AlphaBetaBot(depth=3), old, games=4)
    with pytest.raises(pg.ArgumentError, match="'new', which differs in its kind"):
        compare(game, RandomBot(), old, games=4, resume=earlier.records)


def resume_the_old_run():
    shutil.copy(OLD_RUN, "games")
    return main(["tournament", "pigpen", *OLD_FIELD, "--games=2", "--resume=games"])


@pytest.mark.processes
def test_a_run_that_an_earlier_version_saved_is_resumed(capsys):
    assert resume_the_old_run() == 0
    assert "Reused 6 games" in capsys.readouterr().out
    assert len(list(read_records("games"))) == 12


@pytest.mark.parametrize(
    ("file", "name"),
    [("two.py", "file"), ("words.txt", "words"), ("class/ann.py", "ann")],
)
def test_a_changed_file_is_refused_for_that_run_too(file, name, capsys):
    Path(file).write_text(f"{FILES[file]}dad\n")
    assert resume_the_old_run() != 0
    assert f"'{name}', which differs in its file or" in capsys.readouterr().err


def test_a_run_that_an_earlier_version_saved_in_python_is_resumed():
    earlier = list(read_records(OLD_RUN_IN_PYTHON))
    field = {
        "list": RandomBot(vocabulary=["cab", "bad"]),
        "name": RandomBot(vocabulary="common"),
        "file": load("two.py:good", GAME),
    }
    assert list(tournament(GAME, field, games=1, resume=earlier).records) == earlier
    field["list"] = RandomBot(vocabulary=["cab"])
    with pytest.raises(pg.ArgumentError, match="'list', which differs in its file or"):
        tournament(GAME, field, games=1, resume=earlier)
