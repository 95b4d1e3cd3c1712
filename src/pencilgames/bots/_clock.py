"""What a bot can learn about its clock, and about the game that it is playing in."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator

from pencilgames._core.checks import check_seconds
from pencilgames._core.clock import Clock, GameInProgress, running_clock
from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.search import Budget

_SECONDS_BEFORE_FREEING = 0.25


def game_in_progress() -> GameInProgress | None:
    running = running_clock()
    return running.game if running else None


def clock(
    seconds: float | None = None, stop: threading.Event | None = None
) -> contextlib.AbstractContextManager[None]:
    """Limit the bots that are called inside a `with` block, in this thread.

    When the time is up or the event is set, `time_left` gives 0, the built-in bots play
    their best move so far, and the solver raises `SearchLimitError`. Your own bot has
    to call `time_left` to obey it. A clock inside another can only shorten the time.

    Args:
        seconds: The time for the whole block.
        stop: An event that another thread can set, to end the thinking at once.

    Returns:
        A context manager.

    Raises:
        ArgumentError: The time is not a number above zero, or `stop` is not an event.

    Examples:
        >>> from random import Random
        >>> from pencilgames import Pigpen, bots
        >>> game, bot = Pigpen(), bots.AlphaBetaBot(seconds=60)
        >>> with bots.clock(seconds=0.1):
        ...     move = bot(game, game.initial_state(), Random(1))
        ...
        >>> move in game.lexicon
        True
    """
    if seconds is not None:
        check_seconds("seconds", seconds)
    if stop is not None and not callable(getattr(stop, "is_set", None)):
        raise ArgumentError(f"stop must be a threading.Event, not {quote(stop)}")

    @contextlib.contextmanager
    def entered() -> Iterator[None]:
        with Clock(seconds, stop):
            yield

    return entered()


def time_left() -> float | None:
    """Find out, inside a bot's move, how soon the move is due.

    Returns:
        The seconds that are left, or `None` if there is no limit. Leave some of them
            unused, because in a tournament a move that is late by any amount forfeits.
            It is 0 once the `stop` of a `clock` is set.

    Examples:
        >>> from pencilgames.bots import time_left
        >>> seconds = time_left()
        >>> print("no limit" if seconds is None else f"{seconds:.1f} s left")
        no limit
    """
    running = running_clock()
    if running and running.is_stopped():
        return 0.0
    if running is None or running.deadline == math.inf:
        return None
    return max(0.0, running.deadline - time.perf_counter())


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
        ...
        >>> play(TicTacToe(), counter, counter).moves
        ('1', '2', '3', '4', '5', '6', '7')
    """
    game = game_in_progress()
    return () if game is None else tuple(game.moves)


def thinking_time(seconds: float | None) -> float:
    """How long a built-in bot may think, given its own budget and the clock."""
    left = time_left()
    # The margin covers a pause for garbage collection, and freeing the search's tables.
    usable = math.inf if left is None else max(left / 2, 0.85 * left - 0.02)
    return min(usable, seconds or math.inf)


def budget_for(seconds: float | None) -> Budget:
    """A built-in bot's budget for one move, given its own time and the clock."""
    running = running_clock()
    deadline = time.perf_counter() + thinking_time(seconds)
    return Budget(deadline=deadline, stops=running.stops if running else ())


def is_told_to_stop() -> bool:
    """Whether a stop is set, or a clock that the user entered has run out."""
    running = running_clock()
    if running and running.users_clock:
        return (
            running.is_stopped() or time.perf_counter() > running.users_clock.deadline
        )
    return bool(running and running.is_stopped())


def free_after_the_move(search: object) -> None:
    """Keep a stopped search for a moment, as freeing it would hold the move up."""
    running = running_clock()
    if running and running.is_stopped():
        timer = threading.Timer(_SECONDS_BEFORE_FREEING, id, [search])
        timer.daemon = True
        timer.start()
