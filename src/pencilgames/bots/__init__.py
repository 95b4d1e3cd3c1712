"""Opponents to beat and to learn from. They play any game that meets the protocol.

Each is frozen, keeps nothing between moves, and draws randomness only from the
generator that it is given. Each argument is also an attribute.
"""

from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._simple import PerfectBot, RandomBot

__all__ = ["AlphaBetaBot", "MCTSBot", "PerfectBot", "RandomBot"]
