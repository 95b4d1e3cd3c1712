"""Work that must grow no faster than its job, each at two sizes."""

import contextlib
import io
import random
import tempfile
import tracemalloc
from pathlib import Path
from unittest import mock

import pencilgames as pg
from pencilgames.arena import TournamentResult
from pencilgames.cli import main
from pencilgames.drawing import Diagram
from pencilgames.records import Record, read_records, write_records
from scripts.benchmarks.lexicons import made_up_words
from scripts.benchmarks.timing import seconds
from tests.support.processes import python


def quietly(command):
    with (
        contextlib.redirect_stdout(out := io.StringIO()),
        contextlib.redirect_stderr(out),
    ):
        return main(command.split())


def with_256_open_files(bots):
    script = f"""
import resource
from pencilgames.cli import main
resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
field = ["one=random", *(f"{{n}}=random" for n in range({bots}))]
assert not main(["tournament", "tictactoe", *field, "--gauntlet=one", "--games=2"])
"""
    return f"{seconds(lambda: python('-c', script)):.2g} s"


def standings(players):
    rng, game = random.Random(0), pg.TicTacToe()
    records = [
        Record(game, players=("bot", str(n))).forfeit(rng.choice("XO"))
        for n in range(players)
    ]
    return f"{seconds(lambda: TournamentResult(records).to_text()):.2g} s"


def full_disk(games):
    command = f"tournament tictactoe random random --games {games} --out {games}.jsonl"
    full = OSError(28, "No space left on device")
    with (
        mock.patch("pencilgames.records._files.append_whole", side_effect=full),
        mock.patch("tempfile.tempdir", "."),
    ):
        return f"{seconds(lambda: quietly(command)):.2g} s"


def three_lexicons(count):
    games = [pg.Pigpen(lexicon=made_up_words(size)) for size in (1000, 1001, 1002)]
    write_records("lexicons", (Record(games[n % 3]) for n in range(count)))
    tracemalloc.start()
    records = list(read_records("lexicons"))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(records) == count
    return f"{size / 1e6:.2g} MB"


def highlights(cells):
    diagram = Diagram.from_rows(["." * 100] * (cells // 100))
    names = [(row, column) for row in range(cells // 100) for column in range(100)]
    times = [seconds(lambda: diagram.with_highlights(names)) for _ in range(3)]
    return f"{min(times):.2g} s"


def long_clue(size):
    Path("clues").write_text("Lengths: 2, 3\n1. A\n" + "tree\n" * (size // 5))
    return f"{seconds(lambda: quietly('puzzle clues')):.2g} s"


def rows():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, work, size in (
            ("Bots in a gauntlet, with 256 open files", with_256_open_files, 120),
            ("Players in to_text, who each met one bot", standings, 40),
            ("Games on a full disk", full_disk, 1000),
            ("Records that go round three lexicons", three_lexicons, 300),
            ("Highlighted cells", highlights, 1000),
            ("Bytes of one clue", long_clue, 400_000),
        ):
            yield name, *(f"{n:,}: {work(n)}" for n in (size, 10 * size))
