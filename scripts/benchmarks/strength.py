"""Matches of 200 games."""

import time

import numpy as np
from open_spiel.python.algorithms import mcts

import pencilgames as pg
from pencilgames.adapters.openspiel import as_bot
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot, ExpertBot, MCTSBot, RandomBot

SECONDS = 0.05


class TimedMCTS(mcts.MCTSBot):
    """OpenSpiel's Python MCTS, which counts only simulations, stopped by the clock."""

    def __init__(self, game, player, seed):
        rng = np.random.RandomState(seed)
        evaluator = mcts.RandomRolloutEvaluator(1, rng)
        super().__init__(game, 2, 10**9, evaluator, random_state=rng)

    def step(self, state):
        self.deadline = time.perf_counter() + SECONDS
        try:
            return super().step(state)
        except TimeoutError:
            return self.root.best_child().action

    def _apply_tree_policy(self, root, state):
        self.root = root
        if root.children and time.perf_counter() > self.deadline:
            raise TimeoutError
        return super()._apply_tree_policy(root, state)


def match(game, bot, name, opponent):
    result = tournament(game, {"ours": bot, name: opponent}, games=200, workers=2)
    assert not any(record.forfeited for record in result.records)
    ours = result.standing("ours")
    tally = f"+{ours.wins} ={ours.draws} -{ours.losses}"
    return f"{bot} v {name}", game.name, f"{ours.score:.1%}", tally


def rows():
    for game in pg.Pigpen(), pg.OXLayers():
        for bot in (AlphaBetaBot(), MCTSBot()):
            yield match(game, bot, "RandomBot", RandomBot())
        for kind in (ExpertBot, AlphaBetaBot, MCTSBot):
            bot = kind(seconds=SECONDS)
            yield match(game, bot, "OpenSpiel MCTS", as_bot(TimedMCTS))
