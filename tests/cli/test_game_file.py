"""A file of games belongs to its user, so no command loses or changes a line of it."""

import contextlib
import gzip
import io
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from subprocess import PIPE
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

import pencilgames as pg
from pencilgames.cli import main
from pencilgames.records import Record, read_records, write_records
from tests.support.processes import posix_only, python

pytestmark = pytest.mark.processes

GAME = pg.TicTacToe()
RUN = "tournament tictactoe a=random b=random --seed 1 --games 4"
BEGUN = Record(GAME, ["5", "1"], players=("human", "human"))
THEIRS = {"tags": {"board": 3, "event": "Zoë's"}, "clock": [1, {"a": None}]}
THEIR_GAME = json.dumps(BEGUN.to_dict() | THEIRS, ensure_ascii=False)


def lines_of(path):
    return Path(path).read_bytes().splitlines(keepends=True)


class Typing(io.StringIO):
    """A person, who does something else to the file before typing the second line."""

    def __init__(self, text, meanwhile):
        super().__init__(text)
        self.meanwhile = [meanwhile, lambda: None]

    def readline(self):
        if self.meanwhile:
            self.meanwhile.pop()()
        return super().readline()


class OneFile(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.path = Path(self.folder.name, "games")
        self.kept = Counter()

    def teardown(self):
        self.folder.cleanup()

    def command(self, text, fails, typed=None):
        with contextlib.ExitStack() as stack:
            stack.enter_context(mock.patch("sys.stdin", typed or io.StringIO()))
            stack.enter_context(mock.patch("tempfile.tempdir", self.folder.name))
            # The games themselves are not at issue, so they need no processes.
            in_this_process = "pencilgames.arena._options.RunOptions.needs_processes"
            stack.enter_context(mock.patch(in_this_process, False))
            if fails:
                full = OSError(28, "No space left on device")
                stack.enter_context(mock.patch(fails, side_effect=full))
            return main([*text.split(), str(self.path)])

    def add(self, line):
        if self.path.exists():
            with self.path.open("ab") as file:
                file.write(line)
            self.kept[line] += 1

    failures = st.sampled_from(
        [None, None, None, "os.fsync", "pencilgames._system.writing.append_whole"]
    )
    foreign_lines = st.sampled_from(
        [f"{THEIR_GAME}\r\n".encode(), b"a note\n", b'{"format":1,"ga\n', b"\xff\n"]
    )

    @rule(
        name=st.sampled_from(["tournament", "compare"]),
        games=st.sampled_from([2, 4, 6]),
        flags=st.sampled_from(["--resume --out", "--resume --out", "--append --out"]),
        fails=failures,
    )
    def play_many(self, name, games, flags, fails):
        field = "a=random b=random --opening-plies 2 --seed 1"
        self.command(f"{name} tictactoe {field} --games {games} {flags}", fails)

    @rule(line=foreign_lines, fails=failures)
    def play_while_another_writes(self, line, fails):
        typed = Typing("5\n9\nundo\n3\n", lambda: self.add(line))
        self.command("play tictactoe --o human --append --save", fails, typed)

    @rule(fails=failures)
    def go_on_with_a_game(self, fails):
        before = Counter(lines_of(self.path)) if self.path.exists() else Counter()
        self.command("play --resume", fails, io.StringIO("resign\n"))
        if before and (gone := before - Counter(lines_of(self.path))):
            [old], [new] = gone.elements(), Counter(lines_of(self.path)) - before
            old_data, new_data = json.loads(old), json.loads(new)
            changed = {key for key in old_data if old_data[key] != new_data[key]}
            assert changed <= {"seed", "result", "forfeit"}
            self.kept -= gone

    @rule(line=foreign_lines)
    def another_program_writes(self, line):
        self.add(line)

    @invariant()
    def no_line_is_lost_or_changed(self):
        now = Counter(lines_of(self.path)) if self.path.exists() else Counter()
        assert self.kept <= now
        self.kept = now


TestOneFile = OneFile.TestCase
TestOneFile.settings = settings(stateful_step_count=12)


def test_a_resume_keeps_a_second_run_an_unfinished_game_and_a_note(run):
    run(f"{RUN} --out g")
    whole = lines_of("g")
    others = [f"{THEIR_GAME}\n".encode(), b"{a note\n"]
    Path("g").write_bytes(b"".join([whole[1], *others, whole[1], whole[2][:30]]))
    assert "Reused 1 game from g" in run(f"{RUN} --resume g")
    assert lines_of("g") == [whole[0], *others, whole[1], *whole[1:]]


@pytest.mark.parametrize("typo", [('"moves":', '"moves"'), ('"b"},', '"a",')])
def test_a_resume_keeps_a_whole_last_line_that_has_a_typo(run, typo):
    run(f"{RUN} --out g")
    whole = [line.decode() for line in lines_of("g")]
    mistyped = whole[2].replace(*typo)
    Path("g").write_bytes(f"{whole[0]}{mistyped.rstrip()}".encode())
    assert "Reused 1 game from g" in run(f"{RUN} --resume g")
    assert Path("g").read_bytes().decode() == "".join([whole[0], mistyped, *whole[1:]])


@pytest.mark.parametrize("damage", ["a note\n", '{"format":1,"ga'])
def test_play_can_skip_a_damaged_line_and_leaves_it_in_the_file(run, damage):
    Path("g").write_bytes(f"{BEGUN.to_json()}\n{damage}".encode())
    error = run("play --resume g", fails=True)
    assert "line 2" in error
    assert "--skip-damaged" in error
    assert "skipped line 2" in run("play --resume g --skip-damaged", "9\n")
    played, rest = lines_of("g")
    assert Record.from_json(played).moves == ("5", "1", "9")
    assert rest == damage.encode()


def test_play_skips_damage_only_in_a_file_of_games_that_it_resumes(run):
    assert "goes with --resume" in run("play pigpen --skip-damaged", fails=True)
    Path("moves").write_text("BEIGE")
    assert "--file" not in run("play --resume moves", fails=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("layout", ["[{0},\r\n{1}]", "{0}\r\n{1}\r\n"])
def test_play_changes_only_the_game_that_it_resumes(run, encoding, layout):
    indented = json.dumps(json.loads(THEIR_GAME), indent=2).replace("\n", "\r\n")
    other = json.dumps(BEGUN.forfeit("X").to_dict())
    Path("g").write_bytes(layout.format(indented, other).encode(encoding))
    run("play --resume g --seed 1", "9\n")
    played = Record.from_dict(json.loads(THEIR_GAME) | {"seed": 1}).apply_move("9")
    assert Path("g").read_bytes().decode(encoding) == layout.format(
        played.to_json(), other
    )
    assert played.to_dict().items() >= THEIRS.items()


def test_force_replaces_only_what_was_there_at_the_start(run, monkeypatch):
    write_records("g", [Record(GAME)])
    typed = Typing("help\n5\n", lambda: write_records("g", [BEGUN], append=True))
    monkeypatch.setattr("sys.stdin", typed)
    assert main(["play", "tictactoe", "--o", "human", "--save", "g", "--force"]) == 0
    assert [record.moves for record in read_records("g")] == [("5",), ("5", "1")]


def start_playing(*flags):
    command = [sys.executable, "-m", "pencilgames", "play", "tictactoe", *flags]
    return subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True, bufsize=1)


def test_a_killed_game_has_been_saved(run):
    with start_playing("--o", "random", "--save", "g") as process:
        print("5", file=process.stdin)
        assert any("O plays" in line for line in process.stdout)
        process.kill()
    assert [len(record.moves) for record in read_records("g")] == [2]


@posix_only
def test_people_who_start_together_each_keep_their_game(run):
    people = [start_playing("--o", "human", "--append", "--save", "g") for _ in "1234"]
    for process, cell in zip(people, "1234"):
        process.stdin.write(f"{cell}\n" + "9\nundo\n" * 30)
        process.stdin.close()
    for process in people:
        with process:
            process.stdout.read()
        assert process.returncode == 0
    assert sorted(record.moves[0] for record in read_records("g")) == list("1234")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(f"{BEGUN.to_json()}\n".encode() * 2, 0), "compressed"),
        (b"ace\nbead\n", "not a file of games"),
        (b'{"word": "ace"}\n', "not a file of games"),
        (f"[{BEGUN.to_json()}]".encode("utf-16"), "JSON array"),
    ],
    ids=["gzip", "words", "json", "array"],
)
def test_no_line_is_added_to_another_kind_of_file(run, content, cause):
    Path("g").write_bytes(content)
    for command in (
        f"{RUN} --append --out",
        f"{RUN} --resume",
        "play pigpen --append --save",
    ):
        assert cause in run(f"{command} g", fails=True)
    with pytest.raises(pg.ArgumentError, match=cause):
        write_records("g", [BEGUN], append=True)
    assert Path("g").read_bytes() == content


def test_a_read_only_file_is_refused(run):
    write_records("g", [BEGUN])
    os.chmod("g", 0o444)
    for append in (False, True):
        with pytest.raises(PermissionError, match="read-only"):
            write_records("g", [], append=append)
    assert "read-only" in run("play --resume g", fails=True)
    assert list(read_records("g")) == [BEGUN]


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="needs root")
def test_a_replaced_file_keeps_its_owner_and_group(run):
    write_records("g", [])
    os.chown("g", 1234, 5678)
    write_records("g", [BEGUN])
    assert (os.stat("g").st_uid, os.stat("g").st_gid) == (1234, 5678)


@posix_only
@pytest.mark.parametrize(
    "command",
    [
        "standings g --csv",
        "standings g --html",
        "replay --file g --svg",
        "replay --file g --html",
    ],
)
def test_an_export_is_whole_or_not_there(run, command):
    write_records("g", [BEGUN.forfeit("X")])
    Path("page").write_text("The old page")
    script = f"""
import resource
from pencilgames.cli import main
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
print(main("{command} page".split()))
"""
    assert python("-B", "-c", script).endswith("1\n")
    assert (Path("page").read_text(), len(os.listdir())) == ("The old page", 2)


def test_a_record_can_choose_only_a_bundled_vocabulary(run):
    Path("secret").write_text("bad\n")
    for vocabulary, works in (("secret", False), ("common", True)):
        players = f"random:vocabulary={vocabulary}", "human"
        write_records("g", [Record(pg.Pigpen(), players=players)])
        assert ("give --x" in run("play --resume g", fails=not works)) != works


@pytest.mark.parametrize("command", ["compare", "tournament"])
@pytest.mark.parametrize("bot", ["mine.py:bot", "mine:bot"])
def test_a_run_is_not_resumed_with_a_changed_bot(run, command, bot):
    code = "def bot(game, state, rng):\n    return game.legal_moves(state)[0]\n"
    again = f"{command} tictactoe perfect new={bot} --games 60 --seed 1 --resume g"
    Path("mine.py").write_bytes(code.encode())
    run(again)
    saved = Path("g").read_text()
    Path("mine.py").write_bytes(code.replace("\n", "\r\n").encode())
    assert f"Reused {saved.count('format')} games" in run(again)
    Path("mine.py").write_text(code.replace("0", "-1"))
    error = run(again, fails=True)
    assert "'new'" in error
    assert "a new --out" in error
    assert Path("g").read_text() == saved
    Path("g").write_text(saved.replace('"digests"', '"unknown"'))
    assert "Reused" in run(again)
