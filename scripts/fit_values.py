"""Fit Pigpen's evaluation to games that it plays against itself.

Each round plays games with the tables so far, and then fits the tables by ridge
regression to each position's TD(lambda) return: a blend of the later positions' values
and the final lead.
"""

import itertools
import random
from typing import Any, TypedDict

import numpy as np

import pencilgames as pg
from pencilgames.pigpen._board import mini_grid
from pencilgames.pigpen._evaluate import chances
from pencilgames.pigpen._rules import Rules
from pencilgames.pigpen._search import classes, values
from pencilgames.pigpen._search.tree import Tree

ROUNDS = (6_000, 10_000, 20_000, 44_000)
LAMBDA = 0.6
RANDOM_MOVES = 0.08
# How strongly each kind of weight is pulled towards zero. The last is for the weights
# of one class at one distance, of which most are seldom seen.
PULLS = (1.0, 5.0, 25.0, 60.0)


def self_play(tree: Tree, start: Any, games: int, rng: random.Random) -> list[Any]:
    """Return each position's grids, its word count and the lead still to come."""
    samples = []
    for _ in range(games):
        node, random_plies, path = start, rng.randrange(1, 5), []
        words = tree.words(node)
        while best := next(options := tree.options(node, words, 4), None):
            chosen = best
            if len(path) < random_plies or rng.random() < RANDOM_MOVES:
                # The tables must also value the positions that poor words lead to.
                skipped = rng.randrange(words.bit_count() + 1)
                chosen = next(itertools.islice(options, skipped, None), best)
            path.append((node, words, best[0], chosen is best))
            _, _, node, words = chosen
        result = float(tree.lead(node))
        for node, words, guess, was_best in reversed(path):
            result = (1 - LAMBDA) * guess - LAMBDA * result if was_best else guess
            samples.append((node[0], words.bit_count(), result - tree.lead(node)))
    return samples


def cell_kinds() -> Any:
    """For each class and cell: taken, free, or a win for either player or both."""
    kinds = np.zeros((classes.COUNT, 9), int)
    for grid in range(classes.FIRST_ACTIVE, classes.COUNT):
        theirs = classes.AFTER[classes.FLIPPED[grid]]
        for cell, mine in enumerate(classes.AFTER[grid]):
            if mine is not None:
                kinds[grid, cell] = (
                    1 + (mine == classes.WON) + 2 * (theirs[cell] == classes.WON)
                )
    return kinds


class StoredValues(TypedDict):
    """The arguments of `values.Values`, as the data files hold them."""

    by_distance: list[list[int]]
    by_words: list[int]


MOST_UNITS = 127


def unfitted() -> StoredValues:
    """The tables that fitting starts from, which follow `Pigpen.evaluate`."""
    leads = (chances(mini_grid(*marks)) for marks in classes.EXAMPLE)
    row = [round(values.UNITS * (mine - theirs)) for mine, theirs in leads]
    return {"by_distance": [row] * 9, "by_words": [0] * (values.MOST_BITS + 1)}


def fit(samples: list[Any]) -> StoredValues:
    prior = np.array(unfitted()["by_distance"]) / values.UNITS
    size = classes.COUNT
    grids = np.array([(*each, *[0] * (9 - len(each))) for each, _, _ in samples])
    slots = grids + size * np.arange(9)
    counts = np.array([count for _, count, _ in samples])
    shares = (grids > 0) * values.weight_of_future(counts)[:, None]  # type: ignore[arg-type, index]
    groups = np.array([min(int(n).bit_length(), values.MOST_BITS) for n in counts])
    targets = np.array([target for _, _, target in samples])
    targets -= (prior.ravel()[slots] * shares).sum(1)
    features = np.eye(5)[cell_kinds()].reshape(size, 45)
    features = np.hstack([features, prior[0][:, None]])
    sizes = (values.MOST_BITS + 1, 9 * 46, size, 9 * size)
    pulls = np.repeat(PULLS, sizes)

    def tables(weights: Any) -> tuple[Any, Any]:
        by_words, by_cell, by_class, by_both = np.split(weights, np.cumsum(sizes)[:-1])
        return by_cell.reshape(9, 46) @ features.T + by_class + by_both.reshape(
            9, size
        ), by_words

    def gradient(errors: Any) -> Any:
        flat = np.bincount(slots.ravel(), (shares * errors[:, None]).ravel(), 9 * size)
        table = flat.reshape(9, size)
        by_words = np.bincount(groups, errors, sizes[0])
        return np.concatenate(
            [by_words, (table @ features).ravel(), table.sum(0), flat]
        )

    def normal_product(weights: Any) -> Any:
        table, by_words = tables(weights)
        predicted = (table.ravel()[slots] * shares).sum(1) + by_words[groups]
        return gradient(predicted) + pulls * weights

    scale = np.abs(gradient(np.ones(len(samples)))) + pulls
    table, by_words = tables(
        conjugate_gradients(normal_product, gradient(targets), scale)
    )
    units = np.rint((table + prior) * values.UNITS).clip(-MOST_UNITS, MOST_UNITS)
    return {
        "by_distance": units.astype(int).tolist(),
        "by_words": np.rint(by_words * values.UNITS).astype(int).tolist(),
    }


def conjugate_gradients(product: Any, wanted: Any, scale: Any, steps: int = 60) -> Any:
    """Solve `product(x) == wanted`, given a rough size for each diagonal entry."""
    solution, residual = np.zeros_like(wanted), wanted
    direction = residual / scale
    size = residual @ direction
    for _ in range(steps):
        change = product(direction)
        step = size / (direction @ change)
        solution, residual = solution + step * direction, residual - step * change
        size, before = residual @ (residual / scale), size
        direction = residual / scale + size / before * direction
    return solution


def fit_values(
    lexicon: str, seed: int, rounds: tuple[int, ...] = ROUNDS
) -> StoredValues:
    game = pg.Pigpen(lexicon=lexicon)
    rules = Rules(game.lexicon, game.scoring, game.lapping, game.passing)
    rng, tables = random.Random(f"{seed} values"), unfitted()
    samples: list[Any] = []
    for games in rounds:
        tree = Tree(rules, values.Values(**tables))
        fresh = self_play(tree, tree.node_of(game.initial_state()), games, rng)
        samples = samples[-len(fresh) // 2 :] + fresh
        tables = fit(samples)
    return tables
