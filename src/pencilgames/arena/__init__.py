"""Bots against bots: one game, or a whole tournament."""

from pencilgames.arena._play import play
from pencilgames.arena._standings import Standing, TournamentResult
from pencilgames.arena._tournament import tournament

__all__ = ["Standing", "TournamentResult", "play", "tournament"]
