"""Promises of the manual that no other test holds us to."""

import gzip
import json
import pickle
import shlex
import sys
import threading
from pathlib import Path
from xml.etree import ElementTree

import pytest

import pencilgames as pg
from pencilgames import bots
from pencilgames.arena import TournamentResult, compare, tournament
from pencilgames.cli import main
from pencilgames.pigpen import Lexicon
from pencilgames.records import Record, read_records, write_records
from tests.support.processes import linux_only

GAME = pg.TicTacToe()
RANDOM = bots.RandomBot()


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Run a command in an empty folder. Return its exit code and its errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    return lambda command: (main(shlex.split(command)), capsys.readouterr().err)


@pytest.mark.parametrize(
    "command", ["puzzle big.txt", "tournament pigpen random mcts --openings big.txt"]
)
def test_a_file_of_clues_or_openings_has_a_limit(run, command):
    Path("big.txt").write_text("#" * (4 * 2**20 + 1))
    code, error = run(command)
    assert code == 1
    assert "4 MiB" in error


@linux_only
@pytest.mark.processes
def test_a_folder_of_bots_has_a_clock_and_a_memory_limit_by_default(run):
    Path("class").mkdir()
    for name, size in [("modest", 1), ("greedy", 3)]:
        Path(f"class/{name}.py").write_text(
            "import mmap\n"
            "from pencilgames.bots import time_left\n"
            "def bot(game, state, rng):\n"
            "    assert time_left() <= 10\n"
            f"    mmap.mmap(-1, {size} << 30, access=mmap.ACCESS_COPY).close()\n"
            "    return game.legal_moves(state)[0]\n"
        )
    run("tournament tictactoe class --games 2 --out games.jsonl")
    result = TournamentResult(read_records("games.jsonl"))
    forfeits = {row.name: row.forfeits for row in result.standings}
    assert forfeits == {"modest": 0, "greedy": 2}


@pytest.mark.processes
def test_a_log_is_added_to(tmp_path):
    (tmp_path / "a.log").write_text("Last week\n")
    tournament(GAME, {"a": RANDOM, "b": RANDOM}, games=1, logs=tmp_path)
    first, *rest = (tmp_path / "a.log").read_text().splitlines()
    assert first == "Last week"
    assert rest


@pytest.mark.parametrize(
    ("old", "new", "encoding"),
    [("", "", "utf-16"), ("{", "My notes\n{", "utf-8"), (":1,", ":9,", "utf-8")],
    ids=["in UTF-16", "after a note", "in a newer format"],
)
def test_no_export_replaces_saved_games_of_an_unusual_form(run, old, new, encoding):
    saved = Record(GAME, ["5"]).to_json().replace(old, new, 1).encode(encoding)
    Path("games").write_bytes(saved)
    assert "saved games" in run("replay tictactoe 5 --svg games")[1]
    assert Path("games").read_bytes() == saved


@pytest.mark.parametrize("name", ["expert:bot", "ugi:bot", "x=expert.py:bot"])
def test_a_saved_name_never_means_the_users_module(run, name):
    for module in ("expert.py", "ugi.py"):
        Path(module).write_text("open('imported', 'w').close()\n")
    write_records("game.jsonl", [Record(GAME, ["5"], players=("human", name))])
    assert run("play --resume game.jsonl")[0] == 2
    assert not Path("imported").exists()


def test_a_record_cannot_name_a_file_as_its_lexicon(tmp_path):
    (tmp_path / "words.txt").write_text("bad\ncab\n")
    saved = Record(pg.Pigpen()).to_dict()
    saved["options"]["lexicon"] = str(tmp_path / "words.txt")
    with pytest.raises(pg.NotationError, match="bundled"):
        Record.from_dict(saved)


def test_an_agreed_draw_survives_a_pickle_and_is_rated_as_a_draw():
    record = pickle.loads(pickle.dumps(Record(GAME, ["5"]).agree_draw()))
    assert [row.draws for row in TournamentResult([record]).standings] == [1, 1]


def test_rules_from_a_mixin_are_saved_under_the_class_name():
    class Handicap:
        def initial_state(self):
            return GAME.parse_state("X........ O")

    class Mixed(Handicap, pg.TicTacToe):
        pass

    assert Record(Mixed()).to_dict()["game"] == "Mixed"


def test_each_cell_of_a_picture_has_its_name():
    picture = ElementTree.fromstring(Record(GAME, ["5"]).diagram().to_svg())
    names = [group.get("data-name") for group in picture.iterfind(".//*[@data-name]")]
    assert sorted(names) == list("123456789")


def test_a_clock_applies_only_to_the_thread_that_enters_it():
    seen = []
    thread = threading.Thread(target=lambda: seen.append(bots.time_left()))
    with bots.clock(seconds=60):
        thread.start()
        thread.join()
        assert bots.time_left() is not None
    assert seen == [None]


def test_the_levels_have_their_budgets_and_words():
    easy, medium, hard, expert = (bots.opponent(n, pg.Pigpen()) for n in bots.LEVELS)
    assert repr(easy) == "MCTSBot(simulations=8, vocabulary='common')"
    assert repr(medium).startswith("MCTSBot(simulations=400,")
    assert repr(medium).endswith("vocabulary='common')")
    assert (
        repr(hard) == "AlphaBetaBot(seconds=0.5, vocabulary='common', max_nodes=8000)"
    )
    assert repr(expert) == repr(bots.ExpertBot(seconds=1))


def test_forfeits_do_not_pass_a_check_for_harm():
    result = compare(GAME, RANDOM, lambda *_: "no move", elo=(-30, 0), seed=1)
    assert result.verdict == "undecided"
    assert "over half" in str(result)


def test_an_encoding_applies_inside_an_archive(tmp_path):
    text = json.dumps(["bad", "čab"], ensure_ascii=False)
    path = tmp_path / "words"
    path.write_bytes(gzip.compress(text.encode("iso8859-2")))
    assert list(Lexicon.from_file(path, encoding="iso8859-2")) == ["BAD", "CAB"]
    with pytest.raises(pg.NotationError, match="encoding="):
        Lexicon.from_file(path)
