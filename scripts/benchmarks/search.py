"""Tree search and proof, beside the peers', and how well bots keep to their time."""

import math
import random
import threading
import time
from functools import partial

import pyspiel
from easyAI import Negamax, TranspositionTable
from open_spiel.python.algorithms import mcts

import pencilgames as pg
from pencilgames import bots
from pencilgames.bots import AlphaBetaBot, MCTSBot
from pencilgames.solver import SearchLimitError, solve
from scripts.benchmarks.easy_layers import EasyLayers
from scripts.benchmarks.playouts import SPIEL
from scripts.benchmarks.timing import once, rate, rates_row, times_row

SIMULATIONS = 1000


def our_mcts():
    # The opening is a draw, so no proof of a win or a loss can cut the search short.
    game = pg.TicTacToe()
    MCTSBot(simulations=SIMULATIONS)(game, game.initial_state(), random.Random())
    return SIMULATIONS


def python_mcts():
    bot = mcts.MCTSBot(SPIEL, 2, SIMULATIONS, mcts.RandomRolloutEvaluator())
    return bot.mcts_search(SPIEL.new_initial_state()).explore_count


class NoEvaluator(mcts.Evaluator):
    """Even priors and a drawn value, which cost next to nothing."""

    def evaluate(self, state):
        return [0.0, 0.0]

    def prior(self, state):
        legal = state.legal_actions()
        return [(action, 1 / len(legal)) for action in legal]


def our_guided_mcts():
    game, answer = pg.TicTacToe(), (dict.fromkeys("123456789", 1.0), 0.0)
    bot = MCTSBot(simulations=SIMULATIONS, guide=lambda state: answer)
    return bot.search(game, game.initial_state(), random.Random()).nodes


def python_guided_mcts():
    puct = mcts.SearchNode.puct_value
    bot = mcts.MCTSBot(SPIEL, 1.5, SIMULATIONS, NoEvaluator(), child_selection_fn=puct)
    return bot.mcts_search(SPIEL.new_initial_state()).explore_count


def cpp_mcts():
    seed = random.getrandbits(31)
    evaluator = pyspiel.RandomRolloutEvaluator(1, seed)
    bot = pyspiel.MCTSBot(SPIEL, evaluator, 2, SIMULATIONS, 100, True, seed, False)
    return bot.mcts_search(SPIEL.new_initial_state()).explore_count


def our_proof():
    game = pg.OXLayers()
    solution = solve(game, game.initial_state())
    assert (solution.winner, solution.plies) == ("X", 11)


def easy_proof(win_score):
    negamax = Negamax(11, win_score=win_score, tt=TranspositionTable())
    negamax(EasyLayers())
    assert negamax.alpha == 100


def give_up_on_pigpen():
    game = pg.Pigpen(scoring="advanced")
    try:
        solve(game, game.initial_state())
    except SearchLimitError:
        return
    raise AssertionError("Pigpen was solved")


def delay_after_a_stop(bot, thinking=8):
    game, stop = pg.Pigpen(), threading.Event()
    threading.Timer(thinking, stop.set).start()
    stopped = time.perf_counter() + thinking
    with bots.clock(stop=stop):
        bot(game, game.apply_move(game.initial_state(), "BI"), random.Random(0))
    return time.perf_counter() - stopped


def rows():
    yield rates_row("MCTS v OpenSpiel Python", "sims", our_mcts, python_mcts, 31)
    yield rates_row("MCTS v OpenSpiel C++", "sims", our_mcts, cpp_mcts, 31)
    guided = our_guided_mcts, python_guided_mcts
    yield rates_row("Guided MCTS v OpenSpiel Python", "sims", *guided, 31)
    for name, win_score in (
        ("easyAI Negamax(11) v solve", math.inf),
        ("easyAI stopping at its first win v solve", 100),
    ):
        yield times_row(name, partial(easy_proof, win_score), our_proof, 7)
    yield "Giving up on Pigpen's opening", f"{1 / rate(once(give_up_on_pigpen)):.0f} s"
    game = pg.Pigpen()
    for bot in (AlphaBetaBot(seconds=0.1), MCTSBot(seconds=0.1)):
        overruns = []
        for _ in range(30):
            start = time.perf_counter()
            bot(game, game.initial_state(), random.Random())
            overruns.append(time.perf_counter() - start - bot.seconds)
        yield (
            f"{bot} at Pigpen's opening",
            f"worst overrun {max(overruns) * 1000:.1f} ms",
        )
    patient = [kind(seconds=100) for kind in (AlphaBetaBot, MCTSBot, bots.ExpertBot)]
    for bot in (*patient, bots.PerfectBot(max_nodes=10**9)):
        yield (
            f"{bot}, stopped after 8 s",
            f"{1000 * delay_after_a_stop(bot):.0f} ms later",
        )
