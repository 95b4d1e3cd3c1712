"""What a training loop spends its time on, beside OpenSpiel."""

import random
from functools import partial

import numpy as np

import pencilgames as pg
from pencilgames.adapters.arrays import Encoder
from pencilgames.adapters.pettingzoo import env
from scripts.benchmarks.playouts import ULTIMATE, zoo_plies
from scripts.benchmarks.timing import rates_row
from tests.support.games import random_plies

choice = random.Random().choice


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
    game = pg.Pigpen()
    encoder, moves = Encoder(game), game.all_moves()
    states = [state for seed in range(100) for state, _, _ in random_plies(game, seed)]

    def plain_mask(state):
        legal = game.legal_moves(state)
        return np.array([move in legal for move in moves])

    def plain_planes(state):
        return np.array(game.observe(state), np.int8)

    for name, *ways in (
        ("mask", encoder.mask, plain_mask),
        ("observe", encoder.observe, plain_planes),
    ):
        sides = [partial(lambda way: len(list(map(way, states))), way) for way in ways]
        yield rates_row(f"Encoder.{name} v a list, at Pigpen", "calls", *sides, 11)
