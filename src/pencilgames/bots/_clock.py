"""What a bot can learn about its clock, and about the game that it is playing in."""

import contextlib
import math
import threading
from collections.abc import Iterator
from time import perf_counter

from pencilgames._core.checks import check_given, check_seconds, check_that
from pencilgames._core.clock import Budget, Clock, game_in_progress, move_budget

# A built-in bot leaves a margin before the clock's deadline, which covers a pause for
# garbage collection and the freeing of its tables. It uses this share of the time, less
# a fixed margin, but under a short clock never less than half.
_USABLE_SHARE = 0.85
_MARGIN_SECONDS = 0.02


def clock(
    seconds: float | None = None, stop: threading.Event | None = None
) -> contextlib.AbstractContextManager[None]:
    """Limit the bots that are called inside a `with` block.

    When the time is up or the event is set, `time_left` gives 0, the built-in bots play
    their best move so far, and the solver, `review` and `level_openings` raise
    `SearchLimitError`. Your own bot has to call `time_left` to obey it. A clock inside
    another can only shorten the time.

    The clock also reaches the asyncio tasks and the calls of `asyncio.to_thread` that
    start inside the block, but no other thread. The exception is a free-threaded
    Python, where every new thread inherits the clock that it is started under. If such
    a task or thread outlasts the block, the bots that it goes on to call have no
    deadline, but are still stopped by the event.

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
    check_given(check_seconds, seconds=seconds)
    is_event = stop is None or callable(getattr(stop, "is_set", None))
    check_that("stop", stop, is_event, "a threading.Event")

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
    seconds = move_budget().seconds_left()
    return None if seconds == math.inf else seconds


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


def thinking_budget(seconds: float | None) -> Budget:
    """Return a built-in bot's budget for one move.

    The budget lasts for the bot's own `seconds`, or ends safely before the clock's
    deadline if that is sooner.
    """
    allowed = move_budget()
    now = perf_counter()
    left = allowed.deadline - now
    usable = max(left / 2, _USABLE_SHARE * left - _MARGIN_SECONDS)
    return allowed.with_deadline(now + min(usable, seconds or math.inf))


def free_later_if_stopped(search: object, budget: Budget) -> None:
    """Put off freeing a search's memory, if a stop signal has ended the search.

    A stop leaves no margin, and freeing large tables would delay the move. A reference
    cycle keeps the search alive until the garbage collector next runs.
    """
    if budget.is_stopped():
        vars(search)["cycle"] = search
