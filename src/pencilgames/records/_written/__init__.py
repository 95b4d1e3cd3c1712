"""Reading a game as people write it down.

The text is split into tokens once (`tokens`). The moves are then set apart from the
title and the notes (`outline`), and are played with each number and label checked
against the game (`checking`). Only where moves are numbers can a text be read in more
than one way, and `readings` then chooses or refuses. All that these steps know about
the game's own notation is in `spelling`.
"""

from pencilgames.records._written.readings import moves_written_in, read_written_game
from pencilgames.records._written.tokens import ARGUMENT_BREAK

__all__ = ["ARGUMENT_BREAK", "moves_written_in", "read_written_game"]
