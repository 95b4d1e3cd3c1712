"""Checks for your own games and bots. `states` and `records` need Hypothesis."""

from pencilgames.testing._bot_checks import check_bot
from pencilgames.testing._game_checks import check_game
from pencilgames.testing._positions import perft, records, states
from pencilgames.testing._promises import CheckError

__all__ = ["CheckError", "check_bot", "check_game", "perft", "records", "states"]
