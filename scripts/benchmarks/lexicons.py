"""Whether the bots keep to the clock when the lexicon is large."""

import random

import pencilgames as pg
from pencilgames import bots
from pencilgames.arena import tournament

FIELD = {
    "expert": bots.ExpertBot(),
    "alphabeta": bots.AlphaBetaBot(depth=9),
    "mcts": bots.MCTSBot(seconds=9),
    "perfect": bots.PerfectBot(),
    "random": bots.RandomBot(),
}


def made_up_words(count):
    rng, words = random.Random(0), set()
    while len(words) < count:
        words.add("".join(rng.choices("ABCDEFGHI", k=rng.randint(2, 12))))
    return words


def rows():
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
