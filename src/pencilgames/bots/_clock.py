"""What a bot can learn about its clock, and about the game that it is playing in."""

import math
import time

from pencilgames._core.clock import GameInProgress, running_clock


def game_in_progress() -> GameInProgress | None:
    clock = running_clock()
    return clock.game if clock else None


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
    clock = running_clock()
    if clock is None or clock.deadline == math.inf:
        return None
    return max(0.0, clock.deadline - time.perf_counter())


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
