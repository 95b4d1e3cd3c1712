"""What a training loop spends its time on, beside OpenSpiel and beside 0.2.0."""

import random
from functools import partial

import numpy as np
import pyspiel

import pencilgames as pg
from pencilgames.adapters.pettingzoo import env
from scripts.benchmarks.playouts import zoo_plies
from scripts.benchmarks.released import Interpreter
from scripts.benchmarks.timing import rates_row

ULTIMATE = pyspiel.load_game("ultimate_tic_tac_toe")
choice = random.Random().choice
WORK = """
import random
import numpy as np
import pencilgames as pg
from pencilgames.adapters import openspiel, pettingzoo

rng, games, states = random.Random(0), {}, {}
for name in ("pigpen", "ox-layers", "tictactoe"):
    game, states[name] = games.setdefault(name, pg.make_game(name)), []
    while len(states[name]) < 4000:
        states[name].append(state := game.initial_state())
        while moves := game.legal_moves(state):
            states[name].append(state := game.apply_move(state, rng.choice(moves)))
environments = {name: pettingzoo.env(game) for name, game in games.items()}
loaded = {name: openspiel.load(game) for name, game in games.items()}

def observe(name):
    return sum(1 for _ in map(games[name].observe, states[name]))

def outcome(name):
    return sum(1 for _ in map(games[name].outcome, states[name] * 5))

def pettingzoo_steps(name, steps=0):
    environment = environments[name]
    while steps < 1000:
        environment.reset()
        while not (last := environment.last())[2]:
            environment.step(rng.choice(np.flatnonzero(last[0]["action_mask"])))
            steps += 1
    return steps

def openspiel_steps(name, steps=0):
    while steps < 500:
        state = loaded[name].new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.apply_action(rng.choice(state.legal_actions()))
            steps += 1
    return steps
"""


def ultimate_steps(games=30):
    """The same work as a PettingZoo step: planes and a mask as arrays, and a move."""
    steps = 0
    for _ in range(games):
        state = ULTIMATE.new_initial_state()
        while not state.is_terminal():
            np.array(state.observation_tensor(), np.int8)
            mask = np.array(state.legal_actions_mask(), np.int8)
            state.apply_action(choice(np.flatnonzero(mask)))
            steps += 1
    return steps


def ultimate_steps_as_lists(games=30):
    """The least that OpenSpiel can do: it leaves the planes and the mask as lists."""
    steps = 0
    for _ in range(games):
        state = ULTIMATE.new_initial_state()
        while not state.is_terminal():
            state.observation_tensor()
            state.legal_actions_mask()
            state.apply_action(choice(state.legal_actions()))
            steps += 1
    return steps


def rows():
    ours = partial(zoo_plies, env(pg.Pigpen()))
    for form, theirs in (
        ("arrays", ultimate_steps),
        ("lists", ultimate_steps_as_lists),
    ):
        yield rates_row(
            f"Pigpen in PettingZoo v OpenSpiel C++, {form}", "steps", ours, theirs, 41
        )
    new, old = (Interpreter(WORK, released=each) for each in (False, True))
    for work in ("observe", "outcome", "pettingzoo_steps", "openspiel_steps"):
        for game in ("pigpen", "ox-layers", "tictactoe")[
            : 1 if work == "outcome" else 3
        ]:
            sides = [partial(each.call, work, game) for each in (new, old)]
            [side() for side in sides]  # This builds their tables.
            yield rates_row(f"{work} v 0.2.0, {game}", "calls", *sides, 11)
