"""Learn O-X Layers by self-play, with a small network that guides a tree search."""

import itertools
import os
import sys
import time
from random import Random
from typing import Any

# More threads would only slow so small a network.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
import numpy as np

import pencilgames as pg
from pencilgames import analysis, arena, bots
from pencilgames.adapters.arrays import Encoder

GAME = pg.OXLayers()
ENCODER = Encoder(GAME)
SECONDS = float(sys.argv[1]) if sys.argv[1:] else 150
rng, numpy_rng = Random(1), np.random.default_rng(1)


class Network:
    """Two hidden layers. The last output is the value, and the rest rate moves."""

    def __init__(self) -> None:
        inputs = ENCODER.observe(GAME.initial_state()).size
        sizes = [inputs, 128, 128, len(ENCODER.moves) + 1]
        shapes = list(itertools.pairwise(sizes))
        self.weights = [
            numpy_rng.normal(0, a**-0.5, (a, b)).astype("f") for a, b in shapes
        ]
        self.biases = [np.zeros(b, "f") for _, b in shapes]
        self.momenta = [np.zeros_like(each) for each in self.weights + self.biases]

    def layers(self, planes: Any) -> list[Any]:
        found = [planes.astype("f")]
        for weights, biases in zip(self.weights[:-1], self.biases):
            found.append(np.maximum(found[-1] @ weights + biases, 0))
        return [*found, found[-1] @ self.weights[-1] + self.biases[-1]]

    def __call__(self, state: Any) -> tuple[dict[str, float], float]:
        """The guide. The search ignores the priors of illegal moves."""
        outputs = self.layers(ENCODER.observe(state).ravel())[-1]
        priors = np.exp(outputs[:-1].clip(-30, 30)).tolist()
        return dict(zip(ENCODER.moves, priors)), float(np.tanh(outputs[-1]))

    def learn(self, examples: list[tuple[Any, ...]], rate: float) -> None:
        """One step of gradient descent, towards the visits and the results."""
        planes, masks, shares, results = map(np.array, zip(*examples))
        *layers, outputs = self.layers(planes)
        priors = np.exp(outputs[:, :-1].clip(-30, 30)) * masks
        priors /= priors.sum(axis=1, keepdims=True)
        errors = np.column_stack([priors - shares, np.tanh(outputs[:, -1]) - results])
        errors = errors.astype("f") / len(examples)
        slopes: list[Any] = [None] * 6
        for at in (2, 1, 0):
            slopes[at], slopes[at + 3] = layers[at].T @ errors, errors.sum(axis=0)
            errors = errors @ self.weights[at].T * (layers[at] > 0)
        for values, momentum, slope in zip(
            self.weights + self.biases, self.momenta, slopes
        ):
            momentum[:] = 0.9 * momentum + slope + 1e-4 * values
            values -= rate * momentum


def examples_from_one_game(network: Network) -> list[tuple[Any, ...]]:
    bot = bots.MCTSBot(simulations=40, guide=network)
    state, turns = GAME.initial_state(), []
    random_moves = rng.randint(0, 8)  # They show it positions that it would not choose.
    while not (outcome := GAME.outcome(state)):
        if (random_moves := random_moves - 1) >= 0:
            state = GAME.apply_move(state, rng.choice(GAME.legal_moves(state)))
            continue
        found = bot.search(GAME, state, rng)
        # A proof ends the search early, so its visits don't show the winning move.
        turns.append((state, {found.move: 1} if found.score > 1 else found.visits))
        state = GAME.apply_move(state, found.move)
    examples = []
    for state, visits in turns:
        result = outcome.value(GAME.current_player(state))
        for image, moves in GAME.symmetries(state):
            shares = np.zeros(len(ENCODER.moves))
            for move, count in visits.items():
                shares[ENCODER.action(moves[move])] = count / sum(visits.values())
            planes = ENCODER.observe(image).ravel()
            examples.append((planes, ENCODER.mask(image), shares, result))
    return examples


def train() -> Network:
    network, end = Network(), time.monotonic() + SECONDS
    examples: list[tuple[Any, ...]] = []
    while (left := end - time.monotonic()) > 0:
        examples += examples_from_one_game(network)
        del examples[:-100_000]
        for _ in range(2 if examples else 0):
            network.learn(rng.choices(examples, k=128), 0.03 * left / SECONDS)
    return network


if __name__ == "__main__":
    learner = bots.MCTSBot(simulations=100, guide=train())
    rival = bots.AlphaBetaBot(depth=3)
    for name, bot in ("The learner", learner), ("AlphaBetaBot(depth=3)", rival):
        print(f"{name} makes {analysis.exam(bot, GAME).errors} errors in the exam.")
    names = ("learner", "rival")
    print(arena.compare(GAME, learner, rival, names=names, games=400, seed=1))
