"""Bots against bots: one game, a comparison of two, or a whole tournament."""

from pencilgames.arena._compare import compare
from pencilgames.arena._comparison import Comparison
from pencilgames.arena._play import play
from pencilgames.arena._results import TournamentResult
from pencilgames.arena._statistics.ratings import Rating
from pencilgames.arena._statistics.standings import Standing
from pencilgames.arena._tournament import tournament

__all__ = [
    "Comparison",
    "Rating",
    "Standing",
    "TournamentResult",
    "compare",
    "play",
    "tournament",
]
