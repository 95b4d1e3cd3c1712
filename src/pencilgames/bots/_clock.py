"""What a bot can learn about the game that it is playing in."""

import math
import time
from contextvars import ContextVar
from typing import Any, Protocol


class GameInProgress(Protocol):
    """The part of the arena's match that a bot may look at."""

    start: Any
    state: Any
    moves: list[str]
    # When the move that is being chosen is due, on the `perf_counter` clock.
    deadline: float | None


playing: ContextVar[GameInProgress | None] = ContextVar("playing", default=None)
# A thread doesn't inherit `playing`. Where a bot has a process to itself, its threads
# find the game here.
only_game: GameInProgress | None = None


def game_in_progress() -> GameInProgress | None:
    return playing.get() or only_game


def time_left() -> float | None:
    """Find out, inside a bot's move, how soon the move is due.

    Returns:
        The seconds that are left, or `None` if there is no limit. Leave some of them
            unused, because a move that is late by any amount forfeits.

    Examples:
        >>> from pencilgames.bots import time_left
        >>> seconds = time_left()
        >>> print("no limit" if seconds is None else f"{seconds:.1f} s left")
        no limit
    """
    game = game_in_progress()
    if game is None or game.deadline is None:
        return None
    return max(0.0, game.deadline - time.perf_counter())


def moves_played() -> tuple[str, ...]:
    """Find out, inside a bot's move, how the game has gone so far.

    Returns:
        Both players' moves from the start, the opening included. There are none if
            the bot was not called by the arena.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.arena import play
        >>> from pencilgames.bots import moves_played
        >>> def counter(game: object, state: object, rng: object) -> str:
        ...     return str(len(moves_played()) + 1)
        >>> play(TicTacToe(), counter, counter).moves
        ('1', '2', '3', '4', '5', '6', '7')
    """
    game = game_in_progress()
    return () if game is None else tuple(game.moves)


def thinking_time(seconds: float | None) -> float:
    """How long a built-in bot may think, given its own budget and the arena's clock."""
    left = time_left()
    # The margin covers a pause for garbage collection, and freeing the search's tables.
    usable = math.inf if left is None else max(left / 2, 0.85 * left - 0.02)
    return min(usable, seconds or math.inf)


def deadline_after(seconds: float | None) -> float:
    """When a built-in bot must stop thinking, on the `perf_counter` clock."""
    return time.perf_counter() + thinking_time(seconds)
