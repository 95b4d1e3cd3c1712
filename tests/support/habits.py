"""Equally strong bots that repeat themselves, and matches between two of them."""

import hashlib
import random

import attrs

import pencilgames as pg
from pencilgames.arena import compare, tournament
from pencilgames.bots import moves_played

GAME = pg.OXLayers()
# The chance that a bot plays a random move in place of its usual one.
VARIES = {"never": 0, "seldom": 1 / 200, "often": 1 / 10, "always": 1}


@attrs.frozen
class Habitual:
    """Has an arbitrary usual move for each position, which its seed decides."""

    seed: str
    varies: float

    def __call__(self, game, state, rng):
        moves = game.legal_moves(state)
        if rng.random() < self.varies:
            return rng.choice(moves)
        key = f"{self.seed} {moves_played()}".encode()
        number = int.from_bytes(hashlib.blake2b(key, digest_size=4).digest())
        return moves[number % len(moves)]


def random_openings(count, seed):
    """Different openings of four plies, which is too few for anyone to win."""
    rng = random.Random(seed)
    openings = set()
    while len(openings) < count:
        state = GAME.initial_state()
        moves = []
        for _ in range(4):
            moves.append(rng.choice(GAME.legal_moves(state)))
            state = GAME.apply_move(state, moves[-1])
        openings.add(tuple(moves))
    return sorted(openings)


def equal_bots(varies, seed):
    return {name: Habitual(f"{name} {seed}", VARIES[varies]) for name in ("new", "old")}


def tournament_is_wrong(varies, openings, seed, games=600):
    """Whether a match between equal bots calls one of them stronger."""
    listed = random_openings(openings, seed)
    bots = equal_bots(varies, seed)
    result = tournament(GAME, bots, games=games, openings=listed, seed=seed)
    low, high = result.standing("new").elo_interval
    return not low <= 0 <= high


def verdict_on_equal_bots(varies, openings, seed):
    listed = random_openings(openings, seed)
    new, old = equal_bots(varies, seed).values()
    return compare(GAME, new, old, openings=listed, seed=seed).verdict
