"""How long a large word list takes to read, and whether bots then keep to the clock."""

import random
import string
import tempfile
import time
from pathlib import Path

import pencilgames as pg
from pencilgames import bots
from pencilgames.arena import tournament
from pencilgames.pigpen import Lexicon

FIELD = {
    "expert": bots.ExpertBot(),
    "alphabeta": bots.AlphaBetaBot(depth=9),
    "mcts": bots.MCTSBot(seconds=9),
    "perfect": bots.PerfectBot(),
    "random": bots.RandomBot(),
}


def made_up_words(count):
    rng = random.Random(0)
    words = set()
    while len(words) < count:
        words.add("".join(rng.choices("ABCDEFGHI", k=rng.randint(2, 12))))
    return words


def seconds_to_read(text):
    """Return the least CPU time of three readings of a file with this text."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "words")
        path.write_text(text, "utf-8")
        times = []
        for _ in range(3):
            start = time.process_time()
            Lexicon.from_file(path)
            times.append(time.process_time() - start)
    return min(times)


def reading_row():
    """Time a list in which, as in a dictionary, few of the words can be played."""
    rng = random.Random(0)
    lengths = rng.choices(range(3, 13), k=300_000)
    words = ["".join(rng.choices(string.ascii_lowercase, k=n)) for n in lengths]
    text = "\n".join(words)
    table = "word,count\n" + "".join(f"{word},{n}\n" for n, word in enumerate(words))
    return (
        f"Reading {len(words):,} entries",
        f"as text {seconds_to_read(text):.2f} s",
        f"as CSV {seconds_to_read(table):.2f} s",
    )


def rows():
    yield reading_row()
    for count, seconds in ((400, 0.05), (1257, 0.05), (2000, 0.05), (30_000, 0.25)):
        game = pg.Pigpen(lexicon=made_up_words(count))
        options = {"gauntlet": "random", "move_seconds": seconds, "times": True}
        records = tournament(game, FIELD, games=6, seed=1, **options).records
        longest = dict.fromkeys(FIELD, 0.0)
        for record in records:
            for name, times in zip(record.players, record.seconds):
                longest[name] = max([longest[name], *times])
        yield (
            f"{count:,} words, {seconds} s a move",
            f"{sum(bool(record.forfeited) for record in records)} forfeits",
            *(f"{name} {1000 * each:.0f} ms" for name, each in longest.items()),
        )
