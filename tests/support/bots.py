"""Bots, most of them broken, at the top of a module so that workers can load them."""

import itertools
import os
import signal
import subprocess
import sys


def first(game, state, rng):
    return game.legal_moves(state)[0]


def last(game, state, rng):
    return game.legal_moves(state)[-1]


def raises(game, state, rng):
    raise RuntimeError("out of ideas")


def exits(game, state, rng):
    sys.exit(3)


def interrupts(game, state, rng):
    raise KeyboardInterrupt


def cheats(game, state, rng):
    return "no such move"


def returns_nothing(game, state, rng):
    return None


def misuses_the_game(game, state, rng):
    return game.legal_moves(None)[0]


def spins(game, state, rng):
    while True:
        pass


def spins_in_c(game, state, rng):
    return sum(itertools.repeat(0))


def dies(game, state, rng):
    os._exit(7)


def is_killed(game, state, rng):
    os.kill(os.getpid(), signal.SIGKILL)


class DiesLater:
    def __init__(self):
        self.calls = 0

    def __call__(self, game, state, rng):
        self.calls += 1
        return os._exit(7) if self.calls == 2 else first(game, state, rng)


class GoesStale:
    """Plays legally only if no copy of it has seen another game."""

    def __init__(self):
        self.seen = []

    def __call__(self, game, state, rng):
        assert state not in self.seen
        self.seen.append(state)
        return first(game, state, rng)


class LeavesAChild:
    def __init__(self, path):
        self.path = path

    def __call__(self, game, state, rng):
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        with open(self.path, "a") as file:
            print(child.pid, os.getpid(), file=file)
        return spins(game, state, rng)


class CannotBeLoaded:
    def __init__(self):
        self.something = 1

    def __setstate__(self, state):
        raise ImportError("no such module here")

    def __call__(self, game, state, rng):
        return first(game, state, rng)
