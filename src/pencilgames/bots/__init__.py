"""Opponents to beat and to learn from. They play any game that meets the protocol.

Each bot is frozen, obeys the clock, and has its arguments as attributes. Apart from
`UGIBot`, each keeps nothing between moves and draws randomness only from the generator
that it is given.
"""

from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import SearchBot, SearchResult
from pencilgames.bots._clock import clock, moves_played, time_left
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._hints import hint
from pencilgames.bots._levels import LEVELS, opponent
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._names import load
from pencilgames.bots._perfect import PerfectBot
from pencilgames.bots._random import RandomBot
from pencilgames.bots._tact import moves_to_offer
from pencilgames.bots._ugi import UGIBot

__all__ = [
    "LEVELS",
    "AlphaBetaBot",
    "ExpertBot",
    "MCTSBot",
    "PerfectBot",
    "RandomBot",
    "SearchBot",
    "SearchResult",
    "UGIBot",
    "clock",
    "hint",
    "load",
    "moves_played",
    "moves_to_offer",
    "opponent",
    "time_left",
]
